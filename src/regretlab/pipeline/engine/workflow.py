"""What the Snakefile asks of the library: the jobs, which must run, and the folder's lock."""

import atexit
import gc
import math
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from regretlab.core.errors import InputError, RegretlabError
from regretlab.core.wording import count_of, some
from regretlab.pipeline.engine.interrupts import on_interrupt
from regretlab.pipeline.engine.outcome import record_failures, selected_rows
from regretlab.pipeline.engine.warm.control import warm_starts
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import SCOREBOARD, Job, JobGraph
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.store.work import prepare
from regretlab.pipeline.study.plan import load_plan, save_plan
from regretlab.pipeline.study.settings import read_settings
from regretlab.report.scoreboard import summary

# Estimates are rough, and a cluster kills a job that outlasts its request.
_TIME_FACTOR = 4
_SPARE_MINUTES = 5
_GROUP_JOBS = 8
_GROUP_SECONDS = 120


def lock_folder(folder: Path) -> AbstractContextManager[Any]:
    """Take the folder for this process. The system frees it if the process is killed."""
    lock = FileLock(folder.resolve() / layout.LOCK, is_singleton=True)
    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        return lock.acquire(blocking=False)
    except Timeout:
        message = f"another run is using {folder.resolve()}; wait for it, or choose another --out"
        raise InputError(message) from None


class Pipeline:
    """The plan of the run in the working folder, in Snakemake's terms."""

    def __init__(self, config: Mapping[str, Any], is_main_process: bool, start: str) -> None:
        self.pending: dict[Job, str] = {}
        self._forced: dict[Job, bool] = {}
        self._held = ExitStack()
        self._interrupted = threading.Event()
        self._cluster: dict[str, str | None] = {}
        self._folder = Path.cwd()
        if not is_main_process:
            # A cluster job reads the Snakefile again, and must follow the plan of its run.
            self.graph = JobGraph(load_plan(Path(layout.PLAN)))
            return
        # A large DAG is millions of objects, and none of them is garbage.
        gc.set_threshold(100_000, 50, 100)
        with _without_traceback():
            settings = read_settings(config)
            self.graph, self.pending = prepare(settings, Path(), Path(start))
        if "snakemake" in Path(sys.argv[0]).parts[-2:]:
            # Snakemake calls no handler when there is nothing to do.
            atexit.register(self.print_summary)
        self._cluster = {"slurm_account": settings.account, "slurm_partition": settings.partition}

    def targets(self) -> list[str]:
        return [output for job in self.graph.targets() for output in job.outputs]

    def stale_outputs(
        self, stage: str, wildcards: Any, is_forced: Callable[[Job], bool]
    ) -> tuple[str, ...]:
        """A job that Snakemake was told to run again is stale too, and so is all that reads it."""
        job = self._job(stage, wildcards)
        if job not in self.pending and self._follows_forced(job, is_forced):
            self.pending[job] = "it was forced"
        return job.outputs if job in self.pending else ()

    def inputs(self, stage: str, wildcards: Any) -> list[str]:
        """A current job hides a deleted input that is being remade, or Snakemake would rerun it."""
        job = self._job(stage, wildcards)
        return [
            each.outputs[0]
            for each in job.inputs
            if job in self.pending or each not in self.pending or Path(each.outputs[0]).exists()
        ]

    def resources(self, stage: str) -> dict[str, Any]:
        """Memory and minutes from the job's estimate, doubled at each retry."""

        def memory(wildcards: Any, attempt: int) -> int:
            return math.ceil(self._job(stage, wildcards).megabytes) << (attempt - 1)

        def minutes(wildcards: Any, attempt: int) -> int:
            estimate = _TIME_FACTOR * self._job(stage, wildcards).seconds / 60
            return math.ceil(estimate + _SPARE_MINUTES) << (attempt - 1)

        chosen = {key: value for key, value in self._cluster.items() if value}
        return {"mem_mb": memory, "runtime": minutes} | chosen

    def group(self, wildcards: Any) -> str | None:
        """A small experiment goes to a cluster as one job.

        No group spans experiments, because Snakemake discards a whole group if one job fails.
        """
        experiment = wildcards.name.partition("/")[0].partition("@")[0]
        runs = self.graph.job("aggregate", experiment).inputs
        is_small = len(runs) <= _GROUP_JOBS and sum(run.seconds for run in runs) <= _GROUP_SECONDS
        return experiment if is_small else None

    def start(self, is_local: bool) -> None:
        """Take the folder, clear what killed jobs left, and save the plan for jobs to read."""
        with _without_traceback():
            self._held.enter_context(lock_folder(Path()))
        for job in self.pending:
            Path(job.log).unlink(missing_ok=True)
        for place in {Path(output).parent for job in self.pending for output in job.outputs}:
            for scratch in place.glob(".*.????????.partial"):
                scratch.unlink(missing_ok=True)
        save_plan(self.graph.plan, Path(layout.PLAN))
        self._held.enter_context(on_interrupt(self._interrupted.set))
        if is_local:
            self._held.enter_context(warm_starts(self.pending))

    def finish(self) -> None:
        self._held.close()

    def print_summary(self) -> None:
        """Snakemake's status says only whether the jobs ran, so a last line gives the verdicts."""
        with suppress(OSError, RegretlabError):
            if not Survey(self.graph, self._folder).pending():
                rows = selected_rows(self.graph.plan, self._folder)
                claims = {row.claim for row in rows if not row.as_expected}
                count = f"{count_of(len(claims), 'claim')} not as expected"
                names = f": {some(sorted(claims), 5)}" if claims else ""
                print(f"{summary(rows)}; {count}{names}.", file=sys.stderr)

    def fail(self) -> None:
        """Write the scoreboard anyway, with what failed marked."""
        with self._held, suppress(OSError, RegretlabError):
            if not self._interrupted.is_set():
                record_failures(self.graph, Path())

    def _follows_forced(self, job: Job, is_forced: Callable[[Job], bool]) -> bool:
        if job not in self._forced:
            inputs = (self._follows_forced(each, is_forced) for each in job.inputs)
            self._forced[job] = is_forced(job) or any(inputs)
        return self._forced[job]

    def _job(self, stage: str, wildcards: Any) -> Job:
        return self.graph.job(stage, wildcards.get("name", SCOREBOARD))


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except RegretlabError as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
