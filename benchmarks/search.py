"""How often the search refutes false claims and passes true ones; docs/search.md quotes the output.

python benchmarks/search.py [CLAIM ...] [--seeds 21 22 23 24 25]

All jobs run in this process, so that each policy compiles once.
"""

import argparse
import contextlib
import functools
import gc
import io
import math
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from scipy.stats import binom

from regretlab import olp
from regretlab.core.wording import readable
from regretlab.jit.timing import timed
from regretlab.pipeline.stages.entry import perform
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import read_rows
from regretlab.pipeline.store.measurements import Measurements
from regretlab.pipeline.store.work import prepare
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.plugins import resolve
from regretlab.pipeline.study.settings import read_settings
from regretlab.verdicts.outcomes import PASSES

STUDY = Path(__file__).with_name("search_claims") / "study.yaml"
SIZE = 2**14


class Result(NamedTuple):
    verdict: str
    found: float
    """The mean on fresh seeds at the envelope's largest size."""
    seconds: float
    reason: str


def run_claim(name, seed, folder):
    work = prepare(read_settings({"study": STUDY, "select": [name], "seed": seed}), folder)
    with timed() as lap, contextlib.redirect_stdout(io.StringIO()):
        for job in work.pending:
            if job.stage not in ("plot", "report"):
                perform(job, folder)
    row = read_rows(folder / layout.CLAIM.format(name=name))[0]
    table = Measurements(folder, work.graph.plan.experiments[name][0], {"policy": "policy"})
    found = np.linalg.norm(table.measure(row.value, is_vector=True)[:, -1].mean(axis=0))
    return Result(row.verdict, float(found), lap.seconds, row.reason)


def worst_of_hedge(step_at):
    """Over all sequences that move the lead by 1 or 1/2, by dynamic programming on the lead."""
    leads = np.arange(-1600, 1601) / 2
    regret = np.abs(leads) / 2
    for turn in range(SIZE, 0, -1):
        edge = (expit(step_at(turn) * leads[2:-2]) - 0.5) / 2
        moves = [regret[2 + move : len(leads) - 2 + move] - move * edge for move in (-2, -1, 1, 2)]
        regret[2:-2] = functools.reduce(np.maximum, moves)
        regret[:2] = regret[-2:] = -np.inf
    return regret[1600]


def worst_of_committing():
    """Exactly, on a grid of gaps. Ties go to the worse arm."""
    each, gaps = math.isqrt(SIZE), np.geomspace(0.005, 0.5, 200)
    wins = np.arange(each + 1)[:, None]
    errs = (binom.pmf(wins, each, (1 - gaps) / 2) * binom.cdf(wins, each, (1 + gaps) / 2)).sum(0)
    return (gaps * (each + errs * (SIZE - 2 * each))).max()


def mean_regret(trial, instance, start, seeds):
    streams = map(np.random.default_rng, range(seeds))
    runs = (resolve(trial)(instance, instance.draw(rng), start, rng, rng) for rng in streams)
    return np.mean([run["regret"] for run in runs])


@functools.cache
def worst_of_ucb():
    arms, policy = resolve("suspects.Arms"), resolve("suspects.upper_confidence")
    gaps = np.geomspace(0.02, 0.16, 7)
    return max(mean_regret("suspects.bandit_trial", arms(SIZE, gap), policy, 200) for gap in gaps)


def on_two_types(supply, **options):
    """The literature's kind of instance: at a supply of 2/3, the program is degenerate."""
    market = olp.FiniteTypes(SIZE, [1, 0.1], [[1], [1]], [2 / 3, 1 / 3], supply)
    start = functools.partial(resolve("suspects.Shares"), **options)
    return mean_regret("suspects.informed_trial", market, start, 1000)


KNOWN_WORST = {
    "false.leader": lambda: SIZE / 2,
    "false.fixed-step": lambda: worst_of_hedge(lambda turn: 0.5),
    "false.anytime": lambda: worst_of_hedge(lambda turn: math.sqrt(8 * math.log(2) / turn)),
    "false.switch": lambda: SIZE / 2,
    "false.commit": worst_of_committing,
    "false.ucb": worst_of_ucb,
    "false.resolving": lambda: on_two_types(2 / 3),
    "false.static": lambda: on_two_types(5 / 6, static=True),
    "true.hedge": lambda: worst_of_hedge(lambda turn: math.sqrt(8 * math.log(2) / SIZE)),
    "true.ucb": worst_of_ucb,
}


def report(claims, results):
    print("| claim | rate | refuted | passed | found | ÷ known worst | seconds |")
    print("|---|---|---|---|---|---|---|")
    for name, runs in results.items():
        verdicts, found, seconds, _ = zip(*runs, strict=True)
        share = f"{np.median(found) / KNOWN_WORST[name]():.2f}" if name in KNOWN_WORST else ""
        print(
            f"| {name.partition('.')[0]}: {claims[name].statement} | {claims[name].rate} "
            f"| {verdicts.count('violated')} | {sum(each in PASSES for each in verdicts)} "
            f"| {readable(np.median(found), 4)} | {share} | {np.median(seconds):.1f} |"
        )
    for kind in ("false", "true"):
        runs = [run for name in results if name.startswith(kind) for run in results[name]]
        refuted = sum(run.verdict == "violated" for run in runs)
        passed = sum(run.verdict in PASSES for run in runs)
        print(f"{kind} claims: {refuted} refuted and {passed} passed, of {len(runs)} runs")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("claims", nargs="*")
    parser.add_argument("--seeds", nargs="+", type=int, default=[21, 22, 23, 24, 25])
    options, catalogue = parser.parse_args(), Catalogue(STUDY)
    results = {name: [] for name in catalogue.select(options.claims)}
    for seed in options.seeds:
        for name, runs in results.items():
            gc.freeze()  # As the warm server does, so that a search for generators is quick.
            with tempfile.TemporaryDirectory() as folder:
                runs.append(run_claim(name, seed, Path(folder)))
            print(seed, name, *runs[-1], file=sys.stderr, flush=True)
    report(catalogue.entries, results)


if __name__ == "__main__":
    main()
