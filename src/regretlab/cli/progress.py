"""Progress of long work: a bar in a terminal, and a line every few seconds in a log."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

_LOG_INTERVAL_SECONDS = 5


@contextlib.contextmanager
def showing_progress(steps: int, unit: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with the steps done and their total."""
    console = Console(file=sys.stderr)
    if console.is_terminal:
        columns = BarColumn(), MofNCompleteColumn(), unit, TimeElapsedColumn()
        with Progress(*columns, console=console, redirect_stderr=False) as progress:
            task = progress.add_task("", total=steps)
            yield lambda done, total: progress.update(task, completed=done, total=total)
        return
    began = shown = time.monotonic()

    def log(done: int, total: int) -> None:
        nonlocal shown
        if done == total or time.monotonic() - shown >= _LOG_INTERVAL_SECONDS:
            shown = time.monotonic()
            console.print(f"{done} of {total} {unit} done in {shown - began:.0f} s")

    yield log
