"""Gather every verdict that the folder holds into the scoreboard."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from regretlab.pipeline.stages.judge import blank_row
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import as_table, read_rows
from regretlab.pipeline.store.folders import picture_in
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.logs import cpu_seconds_in
from regretlab.pipeline.store.parquet import joined_versions, read_provenance
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.study.plan import Description, PlannedEntry, family_of
from regretlab.report.pages import write_csv, write_html, write_markdown, write_tex
from regretlab.report.rows import Row, Status
from regretlab.report.scoreboard import Entry, Scoreboard


def run(job: Job, folder: Path, failures: Mapping[str, Entry] | None = None) -> None:
    """`failures` stand in for the entries that a failed job kept from being judged."""
    failures = failures or {}
    survey = Survey(JobGraph(job.plan), folder)
    entries = [
        entry
        for name in survey.graph.scoreboard_entries()
        if (entry := failures.get(name) or _stored_entry(name, survey))
    ]
    board = Scoreboard(
        entries,
        job.recipe.scale,
        job.recipe.seed,
        joined_versions(entry.versions for entry in entries),
        cpu_seconds_in((folder / layout.LOGS).rglob("*.log")),
        Path(job.plan.start),
        folder.resolve(),
    )
    write_csv(board, folder / layout.VERDICTS_CSV)
    write_tex(board, folder / layout.VERDICTS_TEX)
    write_html(board, folder / layout.REPORT)
    write_markdown(board, folder / layout.SCOREBOARD)
    # A scoreboard with failures must not pass for the finished one.
    inputs = {} if failures else survey.shown_on_scoreboard()
    store_result(job, folder, [as_table(board.rows)], inputs)


def failed_entry(name: str, planned: PlannedEntry, cause: str) -> Entry:
    """What the scoreboard shows of a claim or figure whose job failed."""
    row = replace(blank_row(name, planned), reason=f"A job failed: {cause}")
    return _entry(name, planned, [row] if planned.checks else [], "failed")


def _stored_entry(name: str, survey: Survey) -> Entry | None:
    folder = survey.folder
    if (figure := read_provenance(folder / layout.CURVES.format(name=name))) is None:
        return None
    rows, versions = [], figure.versions
    if figure.settings["checks"]:
        path = folder / layout.CLAIM.format(name=name)
        if (claim := read_provenance(path)) is None:
            return None
        rows, versions = read_rows(path), claim.versions
    image = folder / layout.FIGURE.format(name=name)
    entry = _entry(name, picture_in(figure), rows, survey.status(name))
    return replace(entry, versions=versions, image=image if image.exists() else None)


def _entry(name: str, described: Description, rows: list[Row], status: Status) -> Entry:
    arguments = [described.original or name]
    arguments += [word for change in described.changes for word in ("--set", change)]
    arguments += ["--seeds", str(described.seeds)] if described.seeds else []
    return Entry(
        name=name,
        statement=described.statement,
        source=described.source,
        note=described.note,
        origin=described.origin,
        tags=described.tags,
        topic=described.topic or family_of(name),
        study=described.study,
        arguments=arguments,
        variant=", ".join(described.changes),
        rows=[replace(row, status=status) for row in rows],
        status=status,
    )
