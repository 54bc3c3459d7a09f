"""A whole sweep of online LP policies, from an empty folder to a figure, beside benchopt.

benchopt runs the solvers of `sweep_peer/`, which use NumPy and warm-started HiGHS.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import harness
import numpy as np
import pandas as pd
import yaml
from harness import Comparison

SEEDS = 100
POLICIES = {
    "static": {"use": "regretlab.olp.StaticPrices", "prices": 0.350478},
    "subgradient": {"use": "regretlab.olp.Subgradient", "step": 1},
    "geometric": {"use": "regretlab.olp.Geometric"},
    "history": {"use": "regretlab.olp.ActionHistory"},
}


def comparisons() -> Iterator[Comparison]:
    for policies, smallest in (
        (("static", "geometric", "history"), 16),
        (("static", "geometric", "subgradient"), 64),
    ):
        sizes = tuple(smallest << power for power in range(9))
        work = f"{', '.join(policies)}; n to {sizes[-1]:,}"
        ours, peer = partial(regretlab, policies, sizes), partial(benchopt, policies, sizes)
        yield Comparison(work, "benchopt", ours, peer, agree, 10)
        from_nothing = partial(ours, compiles=True)
        yield Comparison(f"{work}; with compilation", "benchopt", from_nothing, peer, agree, 10)


def regretlab(policies, sizes, compiles: bool = False) -> pd.DataFrame:
    experiment = {
        "trial": "regretlab.olp.trial",
        "sweep": {"n": list(sizes)},
        "instance": {"use": "regretlab.olp.Packing", "horizon": "$n"},
        "algorithms": {name: POLICIES[name] for name in policies},
        "seeds": SEEDS,
    }
    panel = {"label": "regret", "curves": {name: f"{name}.regret" for name in policies}}
    figure = {"statement": "Regret.", "experiment": "sweep.packing", "panels": [panel]}
    study = {"experiments": {"sweep.packing": experiment}, "figures": {"sweep.regret": figure}}
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "study.yaml").write_text(yaml.safe_dump(study))
        cache = {"REGRETLAB_CACHE": f"{folder}/cache"} if compiles else {}
        command = "-m", "regretlab", "reproduce", "--study", "study.yaml", "--cores", 1
        harness.run(
            sys.executable, *command, cwd=folder, env=os.environ | cache, stderr=subprocess.STDOUT
        )
        table = pd.read_parquet(f"{folder}/results/tables/sweep.packing.parquet")
    return table[table["metric"] == "regret"].astype({"algorithm": str})


def benchopt(policies, sizes) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(Path(__file__).with_name("sweep_peer"), Path(folder) / "peer")
        solvers = f"seller[policy={list(policies)}]"
        datasets = f"packing[n={list(sizes)},seed={list(range(SEEDS))}]"
        # Its report has a plot for each data set, so it is spared the report.
        options = "--no-plot", "--no-timeout", "--output", f"{folder}/runs.parquet"
        program = Path(sys.executable).with_name("benchopt")
        harness.run(program, "run", copy, "-s", solvers, "-d", datasets, *options)
        table = pd.read_parquet(f"{folder}/runs.parquet")
    names = {"p_solver_policy": "algorithm", "p_dataset_n": "n", "objective_value": "value"}
    return table.rename(columns=names)


def agree(ours: pd.DataFrame, peers: pd.DataFrame) -> bool:
    """The seeds differ, so each mean regret may differ by four standard errors."""
    one, other = (table.groupby(["algorithm", "n"])["value"] for table in (ours, peers))
    scores = (one.mean() - other.mean()) / np.hypot(one.sem(), other.sem())
    return len(ours) == len(peers) and bool((scores.abs() < 4).all())


if __name__ == "__main__":
    harness.main(comparisons)
