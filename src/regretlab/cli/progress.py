"""Progress of long work: a bar in a terminal, and a line every few seconds in a log."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

_LOG_INTERVAL_SECONDS = 5


@dataclass
class Display:
    """Call it with the steps done and their total."""

    console: Console
    advance: Callable[[int, int], None]

    def __call__(self, done: int, total: int) -> None:
        self.advance(done, total)

    def say(self, text: str) -> None:
        """Print a line above the bar."""
        self.console.print(text, markup=False, emoji=False, highlight=False, soft_wrap=True)


@contextlib.contextmanager
def showing_progress(steps: int, unit: str) -> Iterator[Display]:
    console = Console(file=sys.stderr)
    if console.is_terminal:
        columns = BarColumn(), MofNCompleteColumn(), unit, TimeElapsedColumn()
        with Progress(*columns, console=console, redirect_stderr=False) as progress:
            task = progress.add_task("", total=steps)
            yield Display(
                console, lambda done, total: progress.update(task, completed=done, total=total)
            )
        return
    began = shown = time.monotonic()

    def log(done: int, total: int) -> None:
        nonlocal shown
        if done == total or time.monotonic() - shown >= _LOG_INTERVAL_SECONDS:
            shown = time.monotonic()
            console.print(f"{done} of {total} {unit} done in {shown - began:.0f} s")

    yield Display(console, log)
