"""The scoreboard in the terminal."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from regretlab.cli.terminal import plain_console, plain_table
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import Row
from regretlab.report.scoreboard import (
    assertion,
    control_verdicts,
    evidence,
    summary,
    verdict_of,
)

_MOST_PATHS = 12


def show_scoreboard(rows: list[Row], entries: Sequence[str], folder: Path) -> None:
    """A line for each claim, the reason for whatever is unexpected, and where the files are."""
    console = plain_console()
    table = plain_table("claim", "asserts", "verdict", "evidence", "control")
    for name, group in groupby(rows, lambda row: row["claim"]):
        claim, *controls = group
        has_failed = claim["status"] == "failed"
        table.add_row(
            name,
            assertion(claim),
            _coloured("failed" if has_failed else verdict_of(claim), [claim]),
            Text(
                evidence(claim).replace(" ", "\N{NO-BREAK SPACE}" if console.is_terminal else " ")
            ),
            "" if has_failed else _coloured(control_verdicts(controls), controls),
        )
    if rows:
        console.print("", table, "", sep="\n")
    for row in rows:
        if not row["as_expected"] and row["status"] != "failed":
            subject = row["claim"] + (", control" if row["role"] == "control" else "")
            print(f"{subject}: {row['verdict']}. {row['reason']}")
    print(f"{summary(rows)}.")

    failed = {row["claim"] for row in rows if row["status"] == "failed"}
    figures = [folder / layout.FIGURE.format(name=name) for name in entries if name not in failed]
    figures = [path for path in figures if path.exists()]
    print(f"\nReport:  {folder / layout.REPORT}")
    if len(figures) > _MOST_PATHS:
        print(f"Figures: {len(figures)}, shown together in {folder / layout.SCOREBOARD}")
    elif figures:
        print("Figures:", "\n         ".join(map(str, figures)))


def _coloured(text: str, rows: list[Row]) -> Text:
    if not all(row["as_expected"] for row in rows):
        return Text(text, "bold red")
    return Text(text, "green" if rows and rows[0]["verdict"] != "inconclusive" else "yellow")
