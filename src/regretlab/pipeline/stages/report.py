"""Gather every verdict that the folder holds into the scoreboard."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from regretlab.pipeline import layout
from regretlab.pipeline.evidence import SCHEMA, Row, read_rows
from regretlab.pipeline.jobs import Job
from regretlab.pipeline.logs import cpu_seconds_in
from regretlab.pipeline.stages.guards import store_result
from regretlab.pipeline.store import package_versions, read_provenance
from regretlab.report.pages import write_csv, write_html, write_markdown, write_tex
from regretlab.report.scoreboard import Entry, Scoreboard


def run(job: Job, folder: Path, failures: Mapping[str, Entry] | None = None) -> None:
    """`failures` stand in for the entries that a failed job kept from being judged."""
    failures = failures or {}
    entries = [
        entry
        for name, expected in job.provenance.settings["expected"].items()
        if (entry := failures.get(name) or _stored_entry(name, expected, folder))
    ]
    provenance = job.provenance
    logs = (folder / layout.LOGS).rglob("*.log")
    board = Scoreboard(
        entries,
        provenance.scale,
        provenance.seed,
        package_versions(),
        cpu_seconds_in(logs),
    )
    write_csv(board, SCHEMA.names, folder / layout.VERDICTS_CSV)
    write_tex(board, folder / layout.VERDICTS_TEX)
    write_html(board, folder / layout.REPORT)
    write_markdown(board, folder / layout.SCOREBOARD)
    if failures:
        # This scoreboard must not pass for the finished one.
        job = replace(job, provenance=replace(provenance, inputs=[]))
    store_result(job, folder, [pa.Table.from_pylist(board.rows, SCHEMA)])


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


def _stored_entry(name: str, expected: list[str] | None, folder: Path) -> Entry | None:
    """`expected` is what the plan would make this entry from, or None if it does not know it."""
    figure = read_provenance(folder / layout.CURVES.format(name=name))
    if figure is None:
        return None
    made_from = figure.inputs
    rows: list[Row] = []
    if figure.settings["checks"]:
        path = folder / layout.CLAIM.format(name=name)
        if (claim := read_provenance(path)) is None:
            return None
        rows, made_from = read_rows(path), [*made_from[:-1], claim.fingerprint]
    status = "unchecked" if expected is None else "current" if made_from == expected else "outdated"
    image = folder / layout.FIGURE.format(name=name)
    rows = [row | {"status": status} for row in rows]
    return Entry.described(name, figure.settings, rows, image if image.exists() else None, status)
