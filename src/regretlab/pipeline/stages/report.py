"""Gather every verdict that the folder holds into the scoreboard."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import SCHEMA, Row, read_rows
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.logs import cpu_seconds_in
from regretlab.pipeline.store.parquet import joined_versions, read_provenance
from regretlab.pipeline.store.survey import Survey
from regretlab.report.pages import write_csv, write_html, write_markdown, write_tex
from regretlab.report.scoreboard import Entry, Scoreboard


def run(job: Job, folder: Path, failures: Mapping[str, Entry] | None = None) -> None:
    """`failures` stand in for the entries that a failed job kept from being judged."""
    failures = failures or {}
    survey = Survey(JobGraph(job.plan), folder)
    entries = [
        entry
        for name in job.recipe.settings["entries"]
        if (entry := failures.get(name) or _stored_entry(name, survey))
    ]
    board = Scoreboard(
        entries,
        job.recipe.scale,
        job.recipe.seed,
        joined_versions(entry.versions for entry in entries),
        cpu_seconds_in((folder / layout.LOGS).rglob("*.log")),
        Path(job.plan["start"]),
        folder.resolve(),
    )
    write_csv(board, SCHEMA.names, folder / layout.VERDICTS_CSV)
    write_tex(board, folder / layout.VERDICTS_TEX)
    write_html(board, folder / layout.REPORT)
    write_markdown(board, folder / layout.SCOREBOARD)
    # A scoreboard with failures must not pass for the finished one.
    inputs = {} if failures else survey.shown_on_scoreboard(job)
    store_result(job, folder, [pa.Table.from_pylist(board.rows, SCHEMA)], inputs)


def failed_entry(name: str, planned: Mapping[str, object], cause: str) -> Entry:
    """What the scoreboard shows of a claim or figure whose job failed."""
    entry = Entry.described(name, planned, [], None, "failed")
    row = dict.fromkeys(SCHEMA.names) | {
        "claim": name,
        "family": layout.family_of(name),
        "role": "claim",
        "verdict": "inconclusive",
        "reason": f"A job failed: {cause}",
        "as_expected": False,
        "status": "failed",
        **{key: planned[key] for key in ("statement", "origin", "source", "note", "tags")},
    }
    return replace(entry, rows=[row] if planned["checks"] else [])


def _stored_entry(name: str, survey: Survey) -> Entry | None:
    folder, status = survey.folder, survey.status(name)
    if (figure := read_provenance(folder / layout.CURVES.format(name=name))) is None:
        return None
    rows: list[Row] = []
    versions = figure.versions
    if figure.settings["checks"]:
        path = folder / layout.CLAIM.format(name=name)
        if (claim := read_provenance(path)) is None:
            return None
        rows = [row | {"status": status} for row in read_rows(path)]
        versions = claim.versions
    image = folder / layout.FIGURE.format(name=name)
    entry = Entry.described(name, figure.settings, rows, image if image.exists() else None, status)
    return replace(entry, versions=versions)
