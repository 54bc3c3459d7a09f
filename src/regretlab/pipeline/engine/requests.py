"""What each job asks of a cluster, and which jobs go there as one."""

import math

from regretlab.pipeline.store.costs import Need, declared_need, expected_need
from regretlab.pipeline.store.jobs import Job, JobGraph

# A node may be slower than the machine that timed the job, and kills one that outlasts its request.
_TIME_FACTOR = 4
_MEMORY_FACTOR = 2
_SPARE_MINUTES = 5
# A group gets the sum of its jobs' times.
_GROUPED_SPARE_MINUTES = 1
# Two Snakemake processes and srun run beside each job.
_SNAKEMAKE_MEGABYTES = 600
_GROUP_JOBS = 8
_GROUP_SECONDS = 120


class Requests:
    """They come from the saved plan alone, so a job on a node finds the same."""

    def __init__(self, graph: JobGraph) -> None:
        self._graph = graph
        self._is_small: dict[str, bool] = {}

    def of(self, job: Job) -> dict[str, int]:
        spare = _GROUPED_SPARE_MINUTES if self.group(job.name) else _SPARE_MINUTES
        return _request(_need(job), spare)

    def group(self, name: str) -> str | None:
        """A small experiment goes to a cluster as one job.

        No group spans experiments, because Snakemake discards a whole group if one job fails.
        """
        experiment = name.partition("/")[0].partition("@")[0]
        if experiment not in self._is_small:
            runs = self._graph.job("aggregate", experiment).inputs
            jobs = {job for run in runs for job in (run, *run.inputs)}
            self._is_small[experiment] = (
                len(runs) <= _GROUP_JOBS
                and sum(_need(job).seconds for job in jobs) <= _GROUP_SECONDS
            )
        return experiment if self._is_small[experiment] else None


def least_request(job: Job) -> dict[str, int]:
    """What it will ask for at least, whatever is measured."""
    return _request(declared_need(job), _GROUPED_SPARE_MINUTES)


def _need(job: Job) -> Need:
    return Need(*map(max, expected_need(job), declared_need(job)))


def _request(need: Need, spare_minutes: int) -> dict[str, int]:
    return {
        "runtime": math.ceil(_TIME_FACTOR * need.seconds / 60) + spare_minutes,
        "mem_mb": math.ceil(_MEMORY_FACTOR * need.megabytes) + _SNAKEMAKE_MEGABYTES,
    }
