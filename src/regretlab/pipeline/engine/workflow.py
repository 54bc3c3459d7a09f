"""What the Snakefile asks of the library: the jobs, which must run, and the folder's lock."""

import gc
import math
import re
import shlex
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.settings.types import DeploymentMethod

from regretlab.core.errors import InputError, RegretlabError
from regretlab.core.sources import PACKAGE
from regretlab.core.wording import count_of, some
from regretlab.pipeline.engine import patches
from regretlab.pipeline.engine.interrupts import on_interrupt
from regretlab.pipeline.engine.outcome import record_failures, selected_rows
from regretlab.pipeline.engine.warm import stand_in
from regretlab.pipeline.engine.warm.control import warm_starts
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import SCOREBOARD, Job, JobGraph
from regretlab.pipeline.store.lock import lock_folder
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.store.work import prepare
from regretlab.pipeline.study.bundle import SNAKEFILE
from regretlab.pipeline.study.plan import load_plan, save_plan
from regretlab.pipeline.study.settings import Settings, read_settings
from regretlab.report.scoreboard import summary

# Estimates are rough, and a cluster kills a job that outlasts its request.
_TIME_FACTOR = 4
_SPARE_MINUTES = 5
_GROUP_JOBS = 8
_GROUP_SECONDS = 120
# It holds a link to this package and nothing else, for the Python of a conda environment.
_CODE_FOLDER = ".snakemake/regretlab"


class Pipeline:
    """The plan of the run in the working folder, in Snakemake's terms."""

    def __init__(self, config: Mapping[str, Any], workflow: Any) -> None:
        self.pending: dict[Job, str] = {}
        self._workflow = workflow
        self._forced: dict[Job, bool] = {}
        self._held = ExitStack()
        self._interrupted = threading.Event()
        self._cluster: dict[str, str | None] = {}
        self._uses_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
        python = (
            ["env", f"PYTHONPATH={_CODE_FOLDER}", "python"]
            if self._uses_conda
            else [sys.executable]
        )
        self.command = shlex.join([*python, "-I", "-S", stand_in.__file__])
        """What a rule runs, before its stage and its name."""
        if not workflow.is_main_process:
            # A cluster job reads the Snakefile again, and must follow the plan of its run.
            self.graph = JobGraph(load_plan(Path(layout.PLAN)))
            return
        # A large DAG is millions of objects, and none of them is garbage.
        gc.set_threshold(100_000, 50, 100)
        with _without_traceback():
            if patches.has_prefix(workflow):
                raise InputError("regretlab writes to results/ and figures/, so leave out 'prefix'")
            is_alone = Path(workflow.main_snakefile).resolve() == Path(SNAKEFILE)
            settings = read_settings(_own_part(config, is_alone))
            self.graph, self.pending = prepare(settings, Path(), Path(workflow.workdir_init))
        self._cluster = {"slurm_account": settings.account, "slurm_partition": settings.partition}
        patches.add_handlers(
            workflow, self._start, self._held.close, self._fail, self._print_summary
        )

    def targets(self) -> list[str]:
        return [output for job in self.graph.targets() for output in job.outputs]

    def entry_pattern(self) -> str:
        """It matches our figures' names only, so another workflow may write to figures/ too."""
        return "|".join(map(re.escape, self.graph.plan.entries)) or "(?!)"

    def inputs_of(self, stage: str) -> Callable[[Any], list[str]]:
        """A rule's input function.

        A result's own record says whether it is current. So a stale job is forced, and a current
        one ignores the times of its inputs.
        """

        def inputs(wildcards: Any) -> list[str]:
            job = self._job(stage, wildcards)
            if job not in self.pending and self._follows_forced(job):
                self.pending[job] = "it was forced"
            if job in self.pending:
                patches.force(self._workflow, job.outputs)
                return [each.outputs[0] for each in job.inputs]
            # Snakemake would rerun it for a deleted input that another job needs, so that is
            # hidden.
            return [
                ancient(each.outputs[0])
                for each in job.inputs
                if each not in self.pending or Path(each.outputs[0]).exists()
            ]

        return inputs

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

    def _start(self) -> None:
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
        patches.lift_default_rate_limit(self._workflow)
        if self._uses_conda:
            link = Path(_CODE_FOLDER, PACKAGE.name)
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(PACKAGE)
        elif self._workflow.local_exec:
            self._held.enter_context(warm_starts(self.pending))

    def _print_summary(self) -> None:
        """Snakemake's status says only whether the jobs ran, so a last line gives the verdicts."""
        if self._workflow.dryrun or "snakemake" not in Path(sys.argv[0]).parts[-2:]:
            return
        with suppress(OSError, RegretlabError):
            if not Survey(self.graph, Path()).pending():
                rows = selected_rows(self.graph.plan, Path())
                claims = {row.claim for row in rows if not row.as_expected}
                count = f"{count_of(len(claims), 'claim')} not as expected"
                names = f": {some(sorted(claims), 5)}" if claims else ""
                print(f"{summary(rows)}; {count}{names}.", file=sys.stderr)

    def _fail(self) -> None:
        """Write the scoreboard anyway, with what failed marked."""
        with self._held, suppress(OSError, RegretlabError):
            if not self._interrupted.is_set():
                record_failures(self.graph, Path())

    def _follows_forced(self, job: Job) -> bool:
        if job not in self._forced:
            inputs = (self._follows_forced(each) for each in job.inputs)
            self._forced[job] = patches.is_forced(self._workflow, job.outputs) or any(inputs)
        return self._forced[job]

    def _job(self, stage: str, wildcards: Any) -> Job:
        return self.graph.job(stage, wildcards.get("name", SCOREBOARD))


def _own_part(config: Mapping[str, Any], is_alone: bool) -> Mapping[str, Any]:
    """The block `regretlab` if there is one. Inside another workflow, unknown keys are its own."""
    if "regretlab" in config:
        return config["regretlab"] or {}
    return {key: value for key, value in config.items() if is_alone or key in Settings.model_fields}


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except RegretlabError as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
