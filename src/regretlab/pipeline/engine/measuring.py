"""Timing a run's trials and draws before it starts. Each is a job, in a scratch folder."""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from regretlab.core.cores import available_cores
from regretlab.core.errors import InputError
from regretlab.core.wording import count_of, some
from regretlab.pipeline.engine.warm import stand_in
from regretlab.pipeline.engine.warm.control import warm_starts
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.costs import methods_of
from regretlab.pipeline.store.folders import stored_entries
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.logs import cause_of
from regretlab.pipeline.store.work import Work
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.plan import Case, Plan, Timing, save_plan
from regretlab.pipeline.study.sweeps import with_short_runs

_PATIENCE_SECONDS = 180
_PROGRESS_SECONDS = 15
_FEW_BLOCKS = 2
# A login node is everybody's.
_SHARED_CORES = 4


def worth_timing(work: Work, local_cores: int | None = None) -> list[str]:
    """The methods that the pending jobs run.

    A local run needs times only to cut its blocks. So it takes a study's `seconds` as they are, and
    without them it keeps the default cut, unless that leaves cores idle or makes many jobs.
    """
    methods = {f"{case.name}/{key}": case for job in work.pending for case, key in methods_of(job)}
    if local_cores is None:
        return list(methods)
    blocks = Counter(job.name.rpartition("/")[0] for job in work.pending if job.stage == "simulate")
    return [
        name
        for name, case in methods.items()
        if case.seeds
        and not case.estimate.is_declared
        and (blocks.total() < local_cores or blocks[name] > _FEW_BLOCKS)
    ]


def measure(
    plan: Plan, names: list[str], folder: Path, cores: int | None, say: Callable[[str], None]
) -> dict[str, Timing]:
    """The timings of these methods and of their draws. One that fails has none."""
    if not names:
        return {}
    say(f"Timing {count_of(len(names), 'algorithm')}, which may compile them.")
    graph = JobGraph(_with_short_runs(plan, folder))
    jobs = [graph.job("timing", name) for name in names]
    found: list[list[Timing] | str] = []
    said = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="regretlab-") as scratch:
        save_plan(graph.plan, Path(scratch, layout.PLAN))
        pool = ThreadPoolExecutor(cores or min(available_cores(), _SHARED_CORES))
        try:
            with warm_starts(jobs, Path(scratch)):
                for result in pool.map(lambda job: _timed(job, Path(scratch)), jobs):
                    found.append(result)
                    if time.monotonic() - said > _PROGRESS_SECONDS:
                        say(f"{len(found)} of {len(jobs)} timed")
                        said = time.monotonic()
        finally:
            pool.shutdown(cancel_futures=True)
    timings: dict[str, Timing] = {}
    failures = {}
    for job, result in zip(jobs, found, strict=True):
        if isinstance(result, str):
            failures[job.name] = result
        else:
            timings.setdefault(job.case.name, result[0])
            timings[job.name] = result[1]
    if failures:
        cause = next(iter(failures.values()))
        say(f"warning: {some(failures, 3)} could not be timed, so the estimates are rough: {cause}")
    return timings


def _with_short_runs(plan: Plan, folder: Path) -> Plan:
    catalogue = Catalogue(Path(plan.study) if plan.study else None)
    catalogue.add_variants([*stored_entries(folder).values(), *plan.entries.values()])

    def shortened(case: Case) -> Case:
        if case.along:
            with suppress(InputError):  # It then fails to be timed, and the run goes on.
                experiment = catalogue.experiments[case.experiment]
                home = catalogue.folder_of(case.experiment)
                return with_short_runs(case, experiment, plan.scale, home)
        return case

    chosen = {name: plan.experiments[name] for name in plan.selected_experiments}
    experiments = {name: list(map(shortened, cases)) for name, cases in chosen.items()}
    return replace(plan, experiments=experiments, entries={})


def _timed(job: Job, scratch: Path, may_repeat: bool = True) -> list[Timing] | str:
    """Its timings, or why it has none."""
    command = [sys.executable, "-I", "-S", stand_in.__file__, job.stage, job.name]
    try:
        ended = subprocess.run(command, cwd=scratch, capture_output=True, timeout=_PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        # The smallest trial or its draw is that slow, and the others are no faster.
        seconds = _PATIENCE_SECONDS * len(job.case.points)
        return [Timing(0, seconds, job.case.estimate.megabytes, 0)] * 2
    if cause := cause_of(ended.stdout.decode(errors="replace")):
        return cause
    found = json.loads((scratch / job.outputs[0]).read_text())
    timings = [Timing(**each) for each in found["timings"]]
    # What was compiled into the cache will cost the run's jobs neither time nor memory.
    if may_repeat and found["has_cached"] and timings[1].start_seconds > 0.5:
        return _timed(job, scratch, may_repeat=False)
    return timings
