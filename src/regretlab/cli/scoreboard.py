"""The scoreboard in the terminal."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich.text import Text

from regretlab.cli.terminal import plain_console, plain_table
from regretlab.pipeline.store import layout
from regretlab.report.rows import Row
from regretlab.report.scoreboard import evidence, overview, summary

_MOST_PATHS = 12


def show_scoreboard(rows: list[Row], entries: Sequence[str], folder: Path) -> None:
    """A line for each claim, the reason for whatever is unexpected, and where the files are."""
    console = plain_console()
    table = plain_table("claim", "asserts", "verdict", "evidence", "control")
    space = "\N{NO-BREAK SPACE}" if console.is_terminal else " "
    for _, group in groupby(rows, lambda row: row.claim):
        own = list(group)
        line, controls = overview(own), [row for row in own if row.role == "control"]
        found = Text(line.evidence.replace(" ", space))
        verdict, control = _coloured(line.verdict, own[:1]), _coloured(line.control, controls)
        table.add_row(line.claim, line.asserts, verdict, found, control)
        for row in (row for row in own if row.role == "instance"):
            found = Text(evidence(row).replace(" ", space))
            table.add_row(f"  on {row.instance}", "", _coloured(row.verdict, [row]), found)
    if rows:
        console.print("", table, "", sep="\n")
    shown: set[str] = set()
    for row in rows:
        if not row.as_expected and row.status != "failed":
            # A claim's row repeats that of its gravest instance.
            if (text := f"{row.subject}: {row.verdict}. {row.reason}") not in shown:
                print(text)
            shown.add(text)
    for text in dict.fromkeys(
        f"{row.claim}: {each}"
        for row in rows
        if row.role == "claim" and row.seeds == 1
        for each in row.warnings
    ):
        print(text)
    print(f"{summary(rows)}.")

    failed = {row.claim for row in rows if row.status == "failed"}
    figures = [folder / layout.FIGURE.format(name=name) for name in entries if name not in failed]
    figures = [path for path in figures if path.exists()]
    print(f"\nReport:  {folder / layout.REPORT}")
    if len(figures) > _MOST_PATHS:
        print(f"Figures: {len(figures)}, shown together in {folder / layout.SCOREBOARD}")
    elif figures:
        print("Figures:", "\n         ".join(map(str, figures)))


def _coloured(text: str, rows: list[Row]) -> Text:
    if not all(row.as_expected for row in rows):
        return Text(text, "bold red")
    return Text(text, "green" if rows and rows[0].verdict != "inconclusive" else "yellow")
