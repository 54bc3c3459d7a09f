"""A run as the terminal shows it: what will run and why, progress, and how it ended."""

import contextlib
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from regretlab.cli.scoreboard import show_scoreboard
from regretlab.core.errors import RegretlabError
from regretlab.pipeline import layout
from regretlab.pipeline.evidence import read_rows
from regretlab.pipeline.jobs import Job
from regretlab.pipeline.outcome import FAILED, exit_status, failed_jobs
from regretlab.pipeline.planning import prepare
from regretlab.pipeline.settings import Settings
from regretlab.pipeline.survey import pending_jobs
from regretlab.pipeline.workflow import lock_folder

_MOST_LINES = 8
_LOG_INTERVAL_SECONDS = 5


def run(
    settings: Settings,
    folder: Path,
    cores: int | None,
    profile: str | None,
    is_dry: bool,
    arguments: Sequence[str],
) -> int:
    """Return the exit status."""
    graph, pending = prepare(settings, folder)
    if not arguments:
        _show_plan(pending, settings)
    if is_dry and not arguments:
        return 0

    failures: dict[Job, str] = {}
    if pending or arguments:
        from regretlab.pipeline.launch import run_snakemake

        if settings.study:
            settings = settings.model_copy(update={"study": settings.study.resolve()})
        lock = lock_folder(folder)
        with contextlib.nullcontext() if arguments else _progress(len(pending)) as on_progress:
            errors = run_snakemake(
                settings,
                folder,
                cores=cores,
                profile=profile,
                arguments=[*arguments, *(["--dry-run"] if is_dry else [])],
                on_progress=on_progress,
            )
        lock.release(force=True)
        failures = failed_jobs(pending, folder) if errors else {}
        _show_failures(failures, folder)
        if errors and not (failures and (folder / layout.VERDICTS).exists()):
            raise RegretlabError("the run stopped" if failures else f"Snakemake stopped: {errors}")
        if not errors and (is_dry or pending_jobs(graph.targets(), folder)):
            return 0  # The arguments asked for something other than a whole run.

    selected = graph.plan["selected_entries"]
    rows = [row for row in read_rows(folder / layout.VERDICTS) if row["claim"] in selected]
    show_scoreboard(rows, selected, folder)
    return FAILED if failures else exit_status(rows)


def _show_plan(pending: dict[Job, str], settings: Settings) -> None:
    if not pending:
        print("Nothing to run: every result is current.")
        return
    stages = Counter(job.stage for job in pending)
    minutes = sum(job.seconds for job in pending) / 60
    cost = f"{minutes / 60:,.1f} CPU hours" if minutes > 120 else f"{minutes:.1f} CPU minutes"
    print(
        f"{len(pending):,} job{'s' * (len(pending) > 1)} at {settings.scale} scale with seed "
        f"{settings.seed}, about {cost}: "
        + ", ".join(f"{stage} {stages[stage]:,}" for stage in layout.STAGES if stage in stages)
    )
    reruns: dict[tuple[str, str], dict[str, None]] = {}
    for job, reason in pending.items():
        if reason not in ("new", "its inputs changed"):
            reruns.setdefault((job.stage, reason), {})[job.name.rpartition("/")[0] or job.name] = (
                None
            )
    for (stage, reason), names in list(reruns.items())[:_MOST_LINES]:
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        print(f"  {stage} {', '.join(list(names)[:3])}{more}: {reason}")
    sys.stdout.flush()


@contextlib.contextmanager
def _progress(jobs: int) -> Iterator[Callable[[int, int], None]]:
    """A bar in a terminal; in a log, a line every few seconds."""
    console = Console(file=sys.stderr)
    if console.is_terminal:
        columns = BarColumn(), MofNCompleteColumn(), "jobs", TimeElapsedColumn()
        with Progress(*columns, console=console, redirect_stderr=False) as progress:
            task = progress.add_task("", total=jobs)
            yield lambda done, total: progress.update(task, completed=done, total=total)
        return
    began = shown = time.monotonic()

    def log(done: int, total: int) -> None:
        nonlocal shown
        if done == total or time.monotonic() - shown >= _LOG_INTERVAL_SECONDS:
            shown = time.monotonic()
            console.print(f"{done} of {total} jobs done in {shown - began:.0f} s")

    yield log


def _show_failures(failures: dict[Job, str], folder: Path) -> None:
    for job, cause in list(failures.items())[:_MOST_LINES]:
        message = f"error: {job.stage} {job.name} failed: {cause}\n  log: {folder / job.log}"
        print(message, file=sys.stderr)
    if len(failures) > _MOST_LINES:
        print(f"error: {len(failures) - _MOST_LINES} more jobs failed", file=sys.stderr)
