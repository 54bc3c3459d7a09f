"""Run the workflow through Snakemake's own command line, inside this process."""

import contextlib
import io
import json
import logging
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import snakemake.cli

from regretlab.core.errors import InputError
from regretlab.pipeline.engine.interrupts import on_interrupt
from regretlab.pipeline.study.bundle import workflow_folder
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.settings import Settings


class _Listener(logging.Filter):
    """Passes on the count of finished jobs, and keeps the errors that a progress bar would hide."""

    def __init__(self, on_progress: Callable[[int, int], None]) -> None:
        super().__init__()
        self.on_progress = on_progress
        self.errors: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if event == "progress":
            jobs = vars(record)["total"] - 1  # The rule `all` is no job to a user.
            if vars(record)["done"] <= jobs:
                self.on_progress(vars(record)["done"], jobs)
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


def run_snakemake(
    settings: Settings,
    folder: Path,
    *,
    cores: int | None,
    profile: str | None,
    arguments: Sequence[str],
    on_progress: Callable[[int, int], None] | None,
) -> str | None:
    """Return None on success, else Snakemake's errors. `on_progress` replaces its own output."""
    source = workflow_folder()
    command = ["--snakefile", str(source / "Snakefile"), "--directory", str(folder.resolve())]
    command += ["--workflow-profile", str(source / "profiles" / "default")]
    if profile:
        shipped = source / "workflow" / "profiles" / profile
        command += [
            "--profile",
            str(shipped) if profile.isalnum() and shipped.is_dir() else profile,
        ]
    if cores and _parsed(arguments).cores is not None:
        raise InputError("--cores is given twice")
    if cores or not (profile or _parsed(arguments).cores or _parsed(arguments).jobs):
        command += ["--cores", str(cores or "all")]

    listener = _Listener(on_progress or (lambda done, total: None))
    hidden, interrupted = io.StringIO(), threading.Event()
    with (
        _config_file(settings, folder) as config,
        _listening(listener),
        on_interrupt(interrupted.set),
        contextlib.redirect_stderr(hidden) if on_progress else contextlib.nullcontext(),
        contextlib.chdir(Path.cwd()),
    ):
        try:
            snakemake.cli.main([*arguments, *command, "--configfile", str(config)])
        except SystemExit as ending:
            if interrupted.is_set():
                raise KeyboardInterrupt from None
            if ending.code:
                return "\n".join(listener.errors) or hidden.getvalue() or "see its messages above"
    return None


@contextlib.contextmanager
def _config_file(settings: Settings, folder: Path) -> Iterator[Path]:
    """Cluster jobs open this file too, so it lies in the shared output folder."""
    place = folder.resolve() / ".snakemake"
    place.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=place, prefix="settings-", suffix=".json") as file:
        json.dump(settings.model_dump(mode="json"), file)
        file.flush()
        yield Path(file.name)


@contextlib.contextmanager
def _listening(listener: logging.Filter) -> Iterator[None]:
    # Snakemake replaces its logger's handlers as it starts, but leaves the filters.
    logger = logging.getLogger("snakemake.logging")
    logger.addFilter(listener)
    try:
        yield
    finally:
        logger.removeFilter(listener)
