"""Run the workflow through Snakemake's own command line, inside this process."""

import contextlib
import io
import json
import logging
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING
from pathlib import Path
from typing import Any, Protocol

import snakemake.cli

from regretlab.core.cores import available_cores
from regretlab.core.errors import InputError, RegretlabError
from regretlab.pipeline.engine.interrupts import on_interrupt
from regretlab.pipeline.engine.notices import listening
from regretlab.pipeline.engine.requests import least_request
from regretlab.pipeline.engine.slurm import commands
from regretlab.pipeline.engine.workflow import TIMINGS
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.layout import TRIAL_STAGES
from regretlab.pipeline.study.bundle import workflow_folder
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.plan import Timing
from regretlab.pipeline.study.settings import Settings

_IDLE_MODES = ("dryrun", "touch", "lint", "report", "dag", "rulegraph", "summary", "list_rules")
_REQUEST_OPTIONS = (
    *("default_resources", "set_resources"),
    *("slurm_qos", "slurm_reservation", "slurm_partition_config"),
)


class Display(Protocol):
    def __call__(self, done: int, total: int) -> None: ...

    def say(self, text: str) -> None: ...


class _Listener(logging.Filter):
    """Passes on progress and notices, and keeps the errors that a progress bar would hide."""

    def __init__(self, display: Display | None) -> None:
        super().__init__()
        self.display = display
        self.errors: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if self.display and event == "progress":
            jobs = vars(record)["total"] - 1  # The rule `all` is no job to a user.
            if vars(record)["done"] <= jobs:
                self.display(vars(record)["done"], jobs)
        elif self.display and getattr(record, "is_notice", False):
            self.display.say(record.getMessage())
        elif record.levelno >= logging.ERROR:
            self.errors.append(record.getMessage())
        return True


def _parsed(arguments: Sequence[str]) -> Any:
    return snakemake.cli.get_argument_parser().parse_args(arguments)


def settings_in(arguments: Sequence[str]) -> list[dict[str, Any]]:
    """The settings that Snakemake arguments give with --configfile and --config."""
    parsed = _parsed(arguments)
    if parsed.directory or parsed.snakefile:
        raise InputError("choose the folder with --out, not with Snakemake's own options")
    try:
        changes = snakemake.cli.parse_config(parsed.config)
    except ValueError as error:
        raise InputError(str(error)) from None
    return [*(Document(Path(file)).data for file in parsed.configfile or []), changes]


class Launch:
    """Snakemake's command for a run, and what its options and profiles add up to."""

    def __init__(
        self, folder: Path, cores: int | None, profile: str | None, arguments: Sequence[str]
    ) -> None:
        source, given = workflow_folder(), _parsed(arguments) if arguments else None
        self._folder = folder.resolve()
        command = [*arguments, "--snakefile", str(source / "Snakefile")]
        command += ["--directory", str(self._folder)]
        command += ["--workflow-profile", str(source / "profiles" / "default")]
        if profile:
            shipped = source / "workflow" / "profiles" / profile
            is_shipped = profile.isalnum() and shipped.is_dir()
            command += ["--profile", str(shipped) if is_shipped else profile]
        if cores and given and given.cores is not None:
            raise InputError("--cores is given twice")
        if cores or not (profile or (given and (given.cores or given.jobs))):
            command += ["--cores", str(cores or "all")]
        self._command, self._options = command, None
        self.local_cores: int | None = cores or available_cores()
        """None if the jobs go to a cluster."""
        if profile or arguments:
            self._options = options = _with_profiles(command)
            if options.executor not in (None, "local"):
                self.local_cores = None
            elif isinstance(options.cores, int):
                self.local_cores = options.cores

    @property
    def runs_jobs(self) -> bool:
        return not (self._options and any(getattr(self._options, key, None) for key in _IDLE_MODES))

    def check_cluster(self, settings: Settings, jobs: Iterable[Job]) -> None:
        """Refuse now what SLURM would refuse after the trials have been timed."""
        options = self._options
        if not options or options.executor != "slurm":
            return
        commands.require_commands()
        requests = [least_request(job) for job in jobs if job.stage in TRIAL_STAGES]
        # With such options only the plugin knows a whole request, and it is tested later.
        given = (getattr(options, key) for key in _REQUEST_OPTIONS)
        if not requests or any(each and each is not MISSING for each in given):
            return
        minutes, megabytes = (max(each[key] for each in requests) for key in ("runtime", "mem_mb"))
        flags = {"account": settings.account, "partition": settings.partition}
        flags |= {"time": str(minutes), "mem": str(megabytes)}
        commands.require_accepted(
            ["sbatch", *(f"--{key}={value}" for key, value in flags.items() if value)],
            minutes,
            megabytes,
        )

    def run(
        self, settings: Settings, timings: Mapping[str, Timing], display: Display | None
    ) -> str | None:
        """Return None on success, else Snakemake's errors. `display` replaces its own output."""
        listener, hidden, interrupted = _Listener(display), io.StringIO(), threading.Event()
        config = settings.model_dump(mode="json") | {TIMINGS: timings}
        with (
            _config_file(config, self._folder) as path,
            listening(listener),
            on_interrupt(interrupted.set),
            contextlib.redirect_stderr(hidden) if display else contextlib.nullcontext(),
            contextlib.chdir(Path.cwd()),
        ):
            try:
                snakemake.cli.main([*self._command, "--configfile", str(path)])
            except SystemExit as ending:
                if interrupted.is_set():
                    raise KeyboardInterrupt from None
                if isinstance(ending.__cause__, RegretlabError):
                    raise ending.__cause__ from None
                if ending.code:
                    errors = "\n".join(listener.errors)
                    return errors or hidden.getvalue() or "see its messages above"
        return None


def _with_profiles(command: list[str]) -> Any:
    try:
        with contextlib.redirect_stderr(io.StringIO()) as said:
            return snakemake.cli.parse_args(command)[1]
    except (Exception, SystemExit) as error:
        words = said.getvalue().strip().splitlines() if isinstance(error, SystemExit) else []
        raise InputError(f"Snakemake stopped: {words[-1] if words else error}") from None


@contextlib.contextmanager
def _config_file(config: Mapping[str, Any], folder: Path) -> Iterator[Path]:
    """Cluster jobs open this file too, so it lies in the shared output folder."""
    place = folder / ".snakemake"
    place.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=place, prefix="settings-", suffix=".json") as file:
        json.dump(config, file, default=vars)
        file.flush()
        yield Path(file.name)
