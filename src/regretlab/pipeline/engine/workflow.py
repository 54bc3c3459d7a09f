"""What the Snakefile asks of the library: the jobs, which must run, and the folder's lock."""

import gc
import os
import re
import shlex
import signal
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
from regretlab.pipeline.engine import measuring, patches
from regretlab.pipeline.engine.interrupts import interrupted_by, on_interrupt
from regretlab.pipeline.engine.notices import naming_overruns, notify
from regretlab.pipeline.engine.outcome import record_failures, selected_rows
from regretlab.pipeline.engine.requests import Requests
from regretlab.pipeline.engine.slurm.commands import require_commands
from regretlab.pipeline.engine.warm import stand_in
from regretlab.pipeline.engine.warm.control import warm_starts
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import SCOREBOARD, Job, JobGraph
from regretlab.pipeline.store.lock import lock_folder
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.store.work import Work, prepare
from regretlab.pipeline.study.bundle import SNAKEFILE
from regretlab.pipeline.study.plan import Timing, load_plan, save_plan
from regretlab.pipeline.study.settings import Settings, read_settings
from regretlab.report.scoreboard import summary

TIMINGS = "regretlab_timings"
"""Under this key of the config, `regretlab reproduce` passes on what it has measured."""
# It holds a link to this package and nothing else, for the Python of a conda environment.
_CODE_FOLDER = ".snakemake/regretlab"


class Pipeline:
    """The plan of the run in the working folder, in Snakemake's terms."""

    def __init__(self, config: Mapping[str, Any], workflow: Any) -> None:
        self._workflow = workflow
        self._forced: dict[Job, bool] = {}
        self._held = ExitStack()
        self._interrupted = threading.Event()
        self._cluster: dict[str, str | None] = {}
        self._is_slurm = False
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
            self._follow(Work(JobGraph(load_plan(Path(layout.PLAN))), {}))
            if allotted := os.environ.get("SLURM_CPUS_PER_TASK"):
                patches.set_cores(workflow, int(allotted))
            return
        # A large DAG is millions of objects, and none of them is garbage.
        gc.set_threshold(100_000, 50, 100)
        with _without_traceback():
            if patches.has_prefix(workflow):
                raise InputError("regretlab writes to results/ and figures/, so leave out 'prefix'")
            is_alone = Path(workflow.main_snakefile).resolve() == Path(SNAKEFILE)
            settings = read_settings(_own_part(config, is_alone))
            timings = {name: Timing(**each) for name, each in config.get(TIMINGS, {}).items()}
            self._follow(prepare(settings, Path(), Path(workflow.workdir_init), timings))
        self._is_timed = TIMINGS in config
        self._cluster = {"slurm_account": settings.account, "slurm_partition": settings.partition}
        patches.add_handlers(
            workflow, self._start, self._held.close, self._fail, self._print_summary
        )
        patches.before_execution(workflow, self._adapt)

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

        def request(key: str) -> Callable[[Any, int], int]:
            def amount(wildcards: Any, attempt: int) -> int:
                return self._requests.of(self._job(stage, wildcards))[key] << (attempt - 1)

            return amount

        chosen = {key: value for key, value in self._cluster.items() if value}
        return {key: request(key) for key in ("mem_mb", "runtime")} | chosen

    def group(self, wildcards: Any) -> str | None:
        return self._requests.group(wildcards.name)

    def _follow(self, work: Work) -> None:
        self.graph, self.pending = work
        self._requests = Requests(self.graph)

    def _adapt(self, executor: str, is_local: bool) -> type | None:
        """Time the trials if that is still to do, and give SLURM the executor that it needs."""
        if executor in ("dryrun", "touch"):
            return None
        self._is_slurm = executor == "slurm"
        with _without_traceback():
            if self._is_slurm:
                require_commands()
            if not self._is_timed:
                work = Work(self.graph, self.pending)
                cores = self._workflow.resource_settings.cores if is_local else None
                names = measuring.worth_timing(work, cores)
                timings = measuring.measure(self.graph.plan, names, Path(), cores, notify)
                self._follow(work.timed(timings, Path()))
        if not self._is_slurm:
            return None
        from regretlab.pipeline.engine.slurm.executor import Executor

        return Executor

    def _start(self) -> None:
        """Take the folder, clear what killed jobs left, and save the plan for jobs to read."""
        with _without_traceback():
            if self._is_slurm:
                patches.executor_of(self._workflow).require_accepted()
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
        if self._workflow.local_exec:
            patches.choose_among_few(self._workflow)
            self._held.enter_context(naming_overruns(self.pending))
        else:
            # Snakemake would wait for its jobs after SIGTERM, and leave them after SIGHUP.
            self._held.enter_context(interrupted_by(signal.SIGTERM, signal.SIGHUP))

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
    keys = config.keys() - {TIMINGS} if is_alone else Settings.model_fields
    return {key: value for key, value in config.items() if key in keys}


@contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except RegretlabError as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from error
