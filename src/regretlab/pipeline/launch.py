"""Run the workflow through Snakemake's own command line, inside this process."""

import contextlib
import io
import json
import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import snakemake.cli

from regretlab.pipeline.layout import workflow_folder
from regretlab.pipeline.settings import Settings


class _Listener(logging.Filter):
    """Passes on the count of finished jobs, and keeps the errors that a progress bar would hide."""

    def __init__(self, on_progress: Callable[[int, int], None]) -> None:
        super().__init__()
        self.on_progress = on_progress
        self.errors: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if event == "progress":
            self.on_progress(vars(record)["done"], vars(record)["total"])
        elif record.levelno >= logging.ERROR:
            self.errors.append(record.getMessage())
        return True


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
    if cores or not profile:
        command += ["--cores", str(cores or "all")]

    listener = _Listener(on_progress or (lambda done, total: None))
    hidden = io.StringIO()
    with (
        _config_file(settings, folder) as config,
        _listening(listener),
        contextlib.redirect_stderr(hidden) if on_progress else contextlib.nullcontext(),
        contextlib.chdir(Path.cwd()),
    ):
        try:
            snakemake.cli.main([*arguments, *command, "--configfile", str(config)])
        except SystemExit as ending:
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
