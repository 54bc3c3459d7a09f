"""A run as the terminal shows it: what will run and why, progress, and how it ended."""

import contextlib
import functools
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from regretlab.cli.progress import showing_progress
from regretlab.cli.scoreboard import show_scoreboard
from regretlab.core.errors import RegretlabError
from regretlab.core.wording import count_of, some
from regretlab.pipeline.engine.outcome import FAILED, exit_status, failed_jobs, selected_rows
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.costs import duration, estimate_cost
from regretlab.pipeline.store.jobs import SCOREBOARD, Job
from regretlab.pipeline.store.lock import lock_folder
from regretlab.pipeline.store.logs import warnings_in
from regretlab.pipeline.store.parquet import read_provenance
from regretlab.pipeline.store.survey import INPUTS_CHANGED, NEW, Survey
from regretlab.pipeline.store.work import Work, prepare
from regretlab.pipeline.study.plan import Plan
from regretlab.pipeline.study.settings import Settings

if TYPE_CHECKING:
    from regretlab.pipeline.engine.launch import Launch

_MOST_LINES = 8


def run(
    settings: Settings,
    folder: Path,
    cores: int | None,
    profile: str | None,
    is_dry: bool,
    arguments: Sequence[str],
) -> int:
    """Return the exit status."""
    work, launch = prepare(settings, folder), None
    if work.pending or arguments:
        from regretlab.pipeline.engine.launch import Launch

        launch = Launch(folder, cores, profile, [*arguments, *["--dry-run"] * is_dry])
        work = _timed(work, settings, folder, launch, is_dry and not arguments)
    graph, pending = work
    if not arguments:
        _show_plan(pending, graph.plan, is_dry or not (launch and launch.local_cores))
        if is_dry:
            return 0

    errors = None
    if launch:
        with (
            contextlib.nullcontext() if is_dry else lock_folder(folder),
            contextlib.nullcontext()
            if arguments
            else showing_progress(len(pending), "jobs") as display,
        ):
            errors = launch.run(settings, graph.plan.timings, display)
    for warning in warnings_in(folder / job.log for job in pending if not is_dry):
        print(f"warning: {warning}", file=sys.stderr)
    survey = Survey(graph, folder)
    failures = failed_jobs(survey) if errors else {}
    if errors and not failures:
        raise RegretlabError(f"Snakemake stopped: {errors}")
    if not errors and (is_dry or ((pending or arguments) and (left := survey.pending()))):
        if arguments:
            return 0  # They asked for something other than a whole run.
        job, reason = next(iter(left.items()))
        raise RegretlabError(
            f"{job.stage} {job.name} went stale during the run ({reason}); "
            "run the same command again"
        )

    report = read_provenance(folder / layout.VERDICTS)
    if report and report.follows(graph.job("report", SCOREBOARD).recipe):
        rows = selected_rows(graph.plan, folder)
        show_scoreboard(rows, graph.plan.selected_entries, folder)
        if not failures:
            return exit_status(rows)
    _show_failures(failures, folder)
    return FAILED


def _timed(work: Work, settings: Settings, folder: Path, launch: "Launch", is_dry: bool) -> Work:
    """Measure what the jobs cost, if this is a dry run or a cluster needs to know."""
    from regretlab.pipeline.engine.measuring import measure, worth_timing

    if not (is_dry or launch.runs_jobs):
        return work
    if not is_dry:
        launch.check_cluster(settings, work.pending)
    names = worth_timing(work, None if is_dry else launch.local_cores)
    say = functools.partial(print, file=sys.stderr, flush=True)
    return work.timed(measure(work.graph.plan, names, folder, launch.local_cores, say), folder)


def _show_plan(pending: dict[Job, str], plan: Plan, is_timed: bool) -> None:
    if not pending:
        print("Nothing to run: every result is current.")
        return
    stages = Counter(job.stage for job in pending)
    print(
        f"{count_of(len(pending), 'job')} at {plan.scale} scale with seed {plan.seed}: "
        + ", ".join(f"{stage} {stages[stage]:,}" for stage in layout.STAGES if stage in stages)
    )
    if is_timed or plan.scale == "paper":
        cost = estimate_cost(pending)
        label = "Estimated" if is_timed else "By the study's own figures (--dry-run measures)"
        print(
            f"{label}: {duration(cost.cpu_seconds)} of CPU time, the longest job "
            f"{duration(cost.longest_seconds)}; {cost.largest_megabytes:,.0f} MB of memory for "
            f"a job; {cost.disk_megabytes:,.1f} MB of disk"
        )
    reruns: dict[tuple[str, str], dict[str, None]] = {}
    for job, reason in pending.items():
        if reason not in (NEW, INPUTS_CHANGED):
            without_block = "/".join(job.name.split("/")[:2])
            reruns.setdefault((job.stage, reason), {})[without_block] = None
    for (stage, reason), names in list(reruns.items())[:_MOST_LINES]:
        print(f"  {stage} {some(names, 3)}: {reason}")
    sys.stdout.flush()


def _show_failures(failures: dict[Job, str], folder: Path) -> None:
    sys.stdout.flush()
    for job, cause in list(failures.items())[:_MOST_LINES]:
        message = f"error: {job.stage} {job.name} failed: {cause}\n  log: {folder / job.log}"
        print(message, file=sys.stderr)
    if len(failures) > _MOST_LINES:
        print(f"error: {count_of(len(failures) - _MOST_LINES, 'more job')} failed", file=sys.stderr)
