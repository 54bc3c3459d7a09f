"""The error rates and the cost of the sequential design; docs/measure.md quotes the output.

python benchmarks/sequential.py [synthetic] [real] [ucb] [design]
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

import regretlab
from regretlab.verdicts.calibration.cases import FRESH, HELD_OUT, TUNING
from regretlab.verdicts.calibration.processes import PROCESSES
from regretlab.verdicts.calibration.races import SEQUENTIAL, hand_over, race_curves, race_process
from regretlab.verdicts.calibration.suite import score
from regretlab.verdicts.outcomes import PASSES


def synthetic(repeats, seed):
    fixed = [(0, 400), (2, 100), (2, 400), (4, 100), (4, 400)]
    usual = list(race_curves(TUNING | HELD_OUT, repeats, seed, fixed))
    fresh = list(race_curves(FRESH, repeats, seed + 1, fixed))
    _report({"suite and held out": usual, "fresh": fresh, "all": usual + fresh})


def real(repeats, seed, folder):
    fixed, finishes = [(0, 200), (0, 500), (0, 1000), (0, 2000), (2, 100)], []
    for process in PROCESSES:
        finishes += race_process(process, repeats, seed, 2, fixed, process.pool(folder))
    reached = [finish for finish in finishes if finish.ruling.is_in_regime]
    _report({"regime reached": reached, "all": finishes})


def ucb(repeats, seed):
    """Through `measure` itself, with its default settings."""
    process = next(each for each in PROCESSES if each.name == "ucb_ten_arms")
    for root in range(seed, seed + repeats):
        result = regretlab.measure(process, "O(log T)", seed=root, progress=False)
        print(f"{result.verdict}, {result.ending}: to {max(result.design):,}, {result.spent:.1f} s")


def design(seed):
    curves = TUNING | HELD_OUT
    rulings = list(hand_over(curves, seed))
    print(f"{len(rulings) // 5} of {2 * len(curves)} claims got a design. On fresh seeds:", end=" ")
    print(", ".join(f"{share:.2%}" for share in score(rulings)))


def _report(groups):
    print("| claims | design | verdicts | false confirm, refute, decisive | mean cost | median |")
    for name, finishes in groups.items():
        for design in dict.fromkeys(finish.ruling.design for finish in finishes):
            rulings, costs, _ = zip(
                *(f for f in finishes if f.ruling.design == design), strict=True
            )
            shares = ", ".join(f"{share:.2%}" for share in score(rulings))
            cost = f"{np.mean(costs):.3g} | {np.median(costs):.3g}"
            print(f"| {name} | {design} | {len(rulings):,} | {shares} | {cost} |")
    own = [finish for finish in groups["all"] if finish.ruling.design == SEQUENTIAL]
    print(f"Settled: {np.mean([finish.is_settled for finish in own]):.1%}")
    flaws = Counter(
        (ruling.curve, ruling.claim, verdict)
        for ruling, _, _ in own
        if (verdict := "holds" if ruling.verdict in PASSES else ruling.verdict)
        != ("holds" if ruling.is_true else "violated")
    )
    for (curve, claim, verdict), count in sorted(flaws.items(), key=lambda flaw: flaw[0][::-1]):
        print(f"  {verdict}: {claim} on {curve}, {count} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--repeats", type=int, help="default: 8 for each curve, 6 for a process")
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--pools", type=Path, help="a folder that keeps the real processes' runs")
    options = parser.parse_args()
    parts = {
        "synthetic": lambda: synthetic(options.repeats or 8, options.seed),
        "real": lambda: real(options.repeats or 6, options.seed, options.pools),
        "ucb": lambda: ucb(options.repeats or 6, options.seed),
        "design": lambda: design(options.seed),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {unknown.pop()!r}; choose from {', '.join(parts)}")
    for part in options.parts or parts:
        print(f"\n## {part}")
        parts[part]()
