"""Where things are: the workflow's own files, and what a run writes under its output folder."""

from pathlib import Path
from typing import Literal, TypeAlias

from regretlab.core.sources import PACKAGE

Scale: TypeAlias = Literal["smoke", "default", "paper"]

SOLE_ALGORITHM = "trial"
"""What the tables call the algorithm of an experiment that names none."""

FAILED = "failed"
"""The only metric of a run that ended for a reason of the model."""

STAGES = ("generate", "simulate", "aggregate", "judge", "plot", "report")
TRIAL_STAGES = ("generate", "simulate")
"""Those that run the code that a study names."""

RESULTS = "results"
PLAN = "results/plan.json"
LOCK = "results/.lock"
INSTANCES = "results/instances/{name}.parquet"
RUNS = "results/runs"
RUN = RUNS + "/{name}.parquet"
TABLE = "results/tables/{name}.parquet"
RECEIPT = "results/receipts/{name}.parquet"
CLAIM = "results/claims/{name}.parquet"
CURVES = "results/curves/{name}.parquet"
LOGS = "results/logs"
LOG = LOGS + "/{stage}/{name}.log"
FIGURE = "figures/{name}.png"
VERDICTS = "results/verdicts.parquet"
VERDICTS_CSV = "results/verdicts.csv"
VERDICTS_TEX = "results/verdicts.tex"
REPORT = "results/report.html"
SCOREBOARD = "figures/README.md"


def workflow_folder() -> Path:
    """The folder of the Snakefile: inside the package in a wheel, else the checkout's root."""
    packaged = PACKAGE / "pipeline" / "bundled"
    return packaged if (packaged / "Snakefile").exists() else PACKAGE.parents[1]


def family_of(name: str) -> str:
    return name.partition(".")[0]
