"""What the Snakefile asks of the library: the jobs, which must run, and the folder's lock."""

import math
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from regretlab.core.errors import InputError, RegretlabError
from regretlab.pipeline import layout
from regretlab.pipeline.jobs import SCOREBOARD, Job, JobGraph
from regretlab.pipeline.outcome import record_failures
from regretlab.pipeline.plan import load_plan, save_plan
from regretlab.pipeline.planning import prepare
from regretlab.pipeline.settings import read_settings

# Estimates are rough, and a cluster kills a job that outlasts its request.
_TIME_FACTOR = 4
_SPARE_MINUTES = 5


def lock_folder(folder: Path) -> BaseFileLock:
    """Take the folder for this process. The system frees it when the process ends, however."""
    lock = FileLock(folder.resolve() / layout.LOCK, is_singleton=True)
    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        message = f"another run is using {folder.resolve()}; wait for it, or choose another --out"
        raise InputError(message) from None
    return lock


class Pipeline:
    """The plan of the run in the working folder, in Snakemake's terms."""

    def __init__(self, config: Mapping[str, Any], is_main_process: bool) -> None:
        self.pending: dict[Job, str] = {}
        if not is_main_process:
            # A cluster job reads the Snakefile again, and must follow the plan of its run.
            self.graph = JobGraph(load_plan(Path(layout.PLAN)))
            return
        with _without_traceback():
            self.graph, self.pending = prepare(read_settings(config), Path())

    def targets(self) -> list[str]:
        return [output for job in self.graph.targets() for output in job.outputs]

    def stale_outputs(self, stage: str, wildcards: Any) -> tuple[str, ...]:
        job = self._job(stage, wildcards)
        return job.outputs if job in self.pending else ()

    def inputs(self, stage: str, wildcards: Any) -> list[str]:
        return [job.outputs[0] for job in self._job(stage, wildcards).inputs]

    def resources(self, stage: str) -> dict[str, Any]:
        """Memory and minutes from the job's estimate, doubled at each retry."""

        def memory(wildcards: Any, attempt: int) -> int:
            return math.ceil(self._job(stage, wildcards).megabytes) << (attempt - 1)

        def minutes(wildcards: Any, attempt: int) -> int:
            estimate = _TIME_FACTOR * self._job(stage, wildcards).seconds / 60
            return math.ceil(estimate + _SPARE_MINUTES) << (attempt - 1)

        return {"mem_mb": memory, "runtime": minutes}

    def start(self) -> None:
        """Take the folder, clear what killed jobs left, and save the plan for jobs to read."""
        with _without_traceback():
            self._lock = lock_folder(Path())
        for job in self.pending:
            Path(job.log).unlink(missing_ok=True)
            for output in map(Path, job.outputs):
                for scratch in output.parent.glob(f".{output.name}.*.partial"):
                    scratch.unlink(missing_ok=True)
        save_plan(self.graph.plan, Path(layout.PLAN))

    def fail(self) -> None:
        """Write the scoreboard anyway, with what failed marked."""
        with suppress(OSError, RegretlabError):
            record_failures(self.graph, self.pending, Path())

    def _job(self, stage: str, wildcards: Any) -> Job:
        return self.graph.job(stage, wildcards.get("name", SCOREBOARD))


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except RegretlabError as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
