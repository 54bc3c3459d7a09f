"""What a run is expected to cost."""

from collections.abc import Iterable
from typing import NamedTuple

from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.study.plan import Plan
from regretlab.pipeline.study.plugins import resolve

# Measured on the built-in studies. A report embeds each figure once more.
_BYTES_PER_VALUE = 9
_BYTES_PER_DRAW = 40
_BYTES_PER_FILE = 8_000
_BYTES_PER_FIGURE = 90_000
_USUAL_METRICS = 3


class Cost(NamedTuple):
    cpu_seconds: float
    longest_seconds: float
    largest_megabytes: float
    disk_megabytes: float


def estimate_cost(jobs: Iterable[Job], plan: Plan) -> Cost:
    """From the `seconds` and `megabytes` of each experiment, and the count of values to store."""
    jobs = list(jobs)
    return Cost(
        sum(job.seconds for job in jobs),
        max(job.seconds for job in jobs),
        max(job.megabytes for job in jobs),
        sum(_BYTES_PER_FILE + _stored_bytes(job, plan) for job in jobs) / 1e6,
    )


def _stored_bytes(job: Job, plan: Plan) -> float:
    settings = job.recipe.settings
    if "experiment" not in settings:
        return _BYTES_PER_FIGURE * (job.stage == "plot")
    experiment = plan["experiments"][settings["experiment"]]
    seeds = experiment["seeds"] or 1
    if job.stage == "generate":
        return seeds * len(experiment["instances"]) * _BYTES_PER_DRAW
    if job.stage == "simulate":
        runs = settings["last_seed"] - settings["first_seed"] + 1
    else:
        runs = seeds * len(experiment["algorithms"])
    metrics = len(getattr(resolve(experiment["trial"]), "metrics", range(_USUAL_METRICS)))
    return float(runs * len(experiment["points"]) * metrics * _BYTES_PER_VALUE)
