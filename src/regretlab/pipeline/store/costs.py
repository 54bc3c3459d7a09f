"""What jobs are expected to cost: by what was measured, or else by what the study says."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.study.cases import continuation_of
from regretlab.pipeline.study.plan import Case, Plan, Timing
from regretlab.pipeline.study.searches import sweeps_searched

# Measured on the built-in studies. A report embeds each figure once more.
_JOB_SECONDS = 0.1
_STAGE_SECONDS = {"judge": 0.05, "plot": 0.3, "report": 0.1}
_JOINING_SECONDS = 0.01
_PROCESS_MEGABYTES = 200
_BYTES_PER_FILE = 8_000
_BYTES_PER_FIGURE = 110_000
_BYTES_PER_TRIAL = 40


class Need(NamedTuple):
    """Of one job."""

    seconds: float
    megabytes: float


class Cost(NamedTuple):
    cpu_seconds: float
    longest_seconds: float
    largest_megabytes: float
    disk_megabytes: float


class _Use(NamedTuple):
    """How often a job runs a method, and draws, at all of a case's sizes."""

    case: Case
    method: str
    trials: float
    draws: float


def estimate_cost(jobs: Iterable[Job]) -> Cost:
    jobs = list(jobs)
    seconds, megabytes = zip(*map(expected_need, jobs), strict=True)
    return Cost(sum(seconds), max(seconds), max(megabytes), sum(map(_disk_bytes, jobs)) / 1e6)


def expected_need(job: Job) -> Need:
    seconds = _JOB_SECONDS + _STAGE_SECONDS.get(job.stage, 0)
    if job.stage not in layout.TRIAL_STAGES:
        return Need(seconds + _JOINING_SECONDS * len(job.inputs), _PROCESS_MEGABYTES)
    start = megabytes = 0.0
    for case, method, trials, draws in _uses(job):
        own = _timing(job.plan, case, method)
        seconds += trials * own.seconds + draws * _timing(job.plan, case).seconds
        start, megabytes = max(start, own.start_seconds), max(megabytes, own.megabytes)
    return Need(seconds + start, megabytes)


def declared_need(job: Job) -> Need:
    """What the study's `seconds`, `draw_seconds` and `megabytes` ask for, if it has any."""
    seconds = megabytes = 0.0
    for case, _, trials, draws in _uses(job):
        seconds += trials * case.estimate.seconds * case.estimate.is_declared
        seconds += draws * case.estimate.draw_seconds
        megabytes = max(megabytes, case.estimate.megabytes)
    return Need(seconds, _PROCESS_MEGABYTES + megabytes)


def methods_of(job: Job) -> list[tuple[Case, str]]:
    """Those whose timings its estimate rests on."""
    return [(use.case, use.method) for use in _uses(job) if use.method]


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"


def _uses(job: Job) -> list[_Use]:
    if job.stage not in layout.TRIAL_STAGES:
        return []
    case = job.case
    if job.stage == "generate":
        return [_Use(case, "", 0, len(job.seeds))]
    if job.stage == "search":
        assert case.search is not None
        cases = case, continuation_of(case, job.plan.experiments[case.experiment])
        pairs = zip(cases, sweeps_searched(case), strict=True)
        return [_Use(each, case.search.method, count, count) for each, count in pairs if each]
    key, goal = job.name.split("/")[1], job.method.goal
    if job.stage == "tune" and goal:
        return [_Use(case, key, goal.seeds * len(job.method.candidates), goal.seeds)]
    return [_Use(case, key, len(job.seeds), 0)]


def _timing(plan: Plan, case: Case, method: str = "") -> Timing:
    return plan.timing(case, method) or Timing(
        start_seconds=1.0,
        seconds=case.estimate.seconds if method else case.estimate.draw_seconds,
        megabytes=_PROCESS_MEGABYTES + case.estimate.megabytes,
        stored_bytes=_BYTES_PER_TRIAL * len(case.points),
    )


def _disk_bytes(job: Job) -> float:
    """Each Parquet file holds the job's settings too."""
    files = sum(output.endswith(".parquet") for output in job.outputs)
    return files * (_BYTES_PER_FILE + len(json.dumps(job.recipe.settings))) + _content_bytes(job)


def _content_bytes(job: Job) -> float:
    if job.stage == "aggregate":
        return sum(map(_content_bytes, job.inputs))
    if job.stage in ("generate", "simulate"):
        (use,) = _uses(job)
        return len(job.seeds) * _timing(job.plan, use.case, use.method).stored_bytes
    return _BYTES_PER_FIGURE * (job.stage == "plot")
