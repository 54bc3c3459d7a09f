"""The error rates and the speed of the verdict method; docs/verdicts.md quotes the output.

python benchmarks/verdicts.py [suite] [held-out] [fresh] [real] [one-curve] [special] [speed]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from regretlab.verdicts.calibration.cases import DESIGNS, FRESH, HELD_OUT, TUNING
from regretlab.verdicts.calibration.processes import PROCESSES
from regretlab.verdicts.calibration.special import SPECIAL, WEAK_SPOTS
from regretlab.verdicts.calibration.suite import (
    by_log_log_slope,
    by_ratio,
    distance_from_regime,
    run_processes,
    run_suite,
    score,
)
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.outcomes import PASSES


def error_rates(curves, tables, seed):
    ours = list(run_suite(curves, tables, seed))
    slopes = list(run_suite(curves, tables, seed, by_log_log_slope))
    print(f"{len(ours):,} verdicts on {len(curves)} curves")
    print("| design | false confirm | false refute | decisive | log-log: the same three |")
    for name in ["all", *(design.name for design in DESIGNS)]:
        own, usual = (
            [f"{share:.2%}" for share in score([r for r in rulings if name in ("all", r.design)])]
            for rulings in (ours, slopes)
        )
        print(f"| {name} | {' | '.join(own)} | {', '.join(usual)} |")
    print("The curves with the most mistakes:")
    scores = {curve: score([r for r in ours if r.curve == curve]) for curve in curves}
    for curve in sorted(curves, key=lambda curve: -sum(scores[curve][:2]))[:5]:
        print(f"  {curve}: {scores[curve][0]:.1%} and {scores[curve][1]:.1%}")


def real_processes(seed, folder):
    """Five tables for each design, from 2,000 runs of each process."""
    pools = {process: process.pool(folder) for process in PROCESSES}
    ours, slopes = (
        list(run_processes(pools, 5, seed, judge)) for judge in (by_ratio, by_log_log_slope)
    )
    print("| claims | verdicts | false confirm, false refute, decisive | log-log: the same |")
    for name, states in [("all", (True, False)), ("regime reached", [True]), ("rest", [False])]:
        own, usual = ([r for r in each if r.is_in_regime in states] for each in (ours, slopes))
        print(f"| {name} | {len(own):,} | {_shares(own)} | {_shares(usual)} |")
    print("| process | rate | sizes | distance | false confirm, false refute, decisive | wrong |")
    for process, pool in pools.items():
        own = [r for r in ours if r.curve == process.name]
        wrong = Counter(
            r.claim for r in own if r.verdict in (["violated"] if r.is_true else PASSES)
        )
        sizes = f"{process.sizes[0]:,.0f} to {process.sizes[-1]:,.0f}"
        distance = f"{distance_from_regime(process, pool):+z.3f}"
        print(f"| {process.name} | {process.rate} | {sizes} | {distance} |", end=" ")
        print(f"{_shares(own)} | {dict(wrong) or ''} |")


def _shares(rulings):
    return ", ".join(f"{share:.2%}" for share in score(rulings))


def one_curve(tables, seed):
    """What it costs to take a random curve for an exact one."""
    for name, reduce in [
        ("mean over seeds", lambda rows: rows.mean(0)),
        ("one seed", lambda rows: rows[0]),
    ]:

        def judge(sizes, values, claimed, kind, reduce=reduce):
            return by_ratio(sizes, reduce(values)[None], claimed, kind)

        shares = score(list(run_suite(TUNING, tables, seed, judge, DESIGNS[1:])))
        print(f"{name}: {', '.join(f'{share:.1%}' for share in shares)}")


def special_cases(seed):
    print("| case | claim is | holds | violated | neither |")
    for case in SPECIAL + WEAK_SPOTS:
        tally = case.tally(100, seed)
        holds, violated = tally["tight"] + tally["holds"] + tally["slack"], tally["violated"]
        truth = str(case.is_true).lower()
        print(f"| {case.name} | {truth} | {holds} | {violated} | {100 - holds - violated} |")


def speed(seed):
    rng = np.random.default_rng(seed)
    sizes = 64 * 2.0 ** np.arange(12)
    values = np.sqrt(sizes) * rng.lognormal(0, 0.3, (1000, 12))
    for call in ("first", "second"):
        start = time.process_time()
        judge_rate(sizes, values, np.sqrt(sizes), "O")
        print(f"12 sizes x 1,000 seeds, {call} call: {1e3 * (time.process_time() - start):.1f} ms")

    print("| table | command, CPU s | only reading it with pandas | ratio | peak GB so far |")
    shapes = [("csv", 100_000, 10), ("parquet", 100_000, 100), ("parquet", 10, 1_000_000)]
    for suffix, rounds, seeds in shapes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"runs.{suffix}")
            _write_table(path, rounds, seeds, rng)
            ours = _cpu_seconds("-m", "regretlab", "check", path, "--rate", "O(sqrt(n))")
            reading = _cpu_seconds("-c", f"import pandas; pandas.read_{suffix}({str(path)!r})")
        unit = 1e9 if sys.platform == "darwin" else 1e9 / 1024
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / unit
        name = f"{suffix}, {rounds:,} sizes x {seeds:,} seeds"
        print(f"| {name} | {ours:.1f} | {reading:.1f} | {ours / reading:.1f} | {peak:.2f} |")


def _write_table(path, rounds, seeds, rng):
    """Size by size, so that the check has to sort it by seed."""
    sizes = np.repeat(np.arange(1, rounds + 1) if rounds > 20 else 2 ** np.arange(rounds), seeds)
    values = np.sqrt(sizes) * rng.lognormal(0, 0.02, len(sizes))
    table = pa.table({"n": sizes, "seed": np.tile(np.arange(seeds), rounds), "value": values})
    (pyarrow.csv.write_csv if path.suffix == ".csv" else pq.write_table)(table, path)


def _cpu_seconds(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--tables", type=int, default=10, help="for each design and curve")
    parser.add_argument("--seed", type=int, default=4000)
    parser.add_argument("--pools", type=Path, help="a folder that keeps the real processes' runs")
    options = parser.parse_args()
    parts = {
        "suite": lambda: error_rates(TUNING, options.tables, options.seed),
        "held-out": lambda: error_rates(HELD_OUT, options.tables, options.seed),
        "fresh": lambda: error_rates(FRESH, options.tables, options.seed),
        "real": lambda: real_processes(options.seed, options.pools),
        "one-curve": lambda: one_curve(max(options.tables // 4, 1), options.seed),
        "special": lambda: special_cases(options.seed),
        "speed": lambda: speed(options.seed),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {unknown.pop()!r}; choose from {', '.join(parts)}")
    for part in options.parts or parts:
        print(f"\n## {part}")
        parts[part]()
