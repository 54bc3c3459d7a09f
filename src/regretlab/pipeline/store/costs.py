"""What a run is expected to cost."""

from collections.abc import Iterable
from typing import NamedTuple

from regretlab.pipeline.store.jobs import Job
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


def estimate_cost(jobs: Iterable[Job]) -> Cost:
    """From the `seconds` and `megabytes` of each experiment, and the count of values to store."""
    jobs = list(jobs)
    return Cost(
        sum(job.seconds for job in jobs),
        max(job.seconds for job in jobs),
        max(job.megabytes for job in jobs),
        sum(_BYTES_PER_FILE + _stored_bytes(job) for job in jobs) / 1e6,
    )


def _stored_bytes(job: Job) -> float:
    if job.stage == "aggregate":
        return sum(map(_stored_bytes, job.inputs))
    if job.stage == "generate":
        return (job.case.seeds or 1) * len(job.case.instances) * _BYTES_PER_DRAW
    if job.stage == "simulate":
        metrics = len(getattr(resolve(job.case.trial), "metrics", range(_USUAL_METRICS)))
        return len(job.seeds) * len(job.case.points) * (metrics + 1) * _BYTES_PER_VALUE
    return _BYTES_PER_FIGURE * (job.stage == "plot")
