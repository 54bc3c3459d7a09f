"""Plain output, in which users' text stays text."""

from rich.console import Console
from rich.table import Table


def plain_console() -> Console:
    """A console that reads no markup, and folds no line of a log."""
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    return console


def plain_table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, overflow="fold", no_wrap=index == 0)
    return table
