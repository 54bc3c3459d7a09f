"""One line of progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows a line: in place in a terminal or notebook, seldom in a log."""
    is_live = sys.stderr.isatty() or "ipykernel" in sys.modules
    due, width = 0.0, 0

    def show(text: str) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due, width = time.monotonic() + (0.2 if is_live else 5), max(width, len(text))
            sys.stderr.write(f"\r{text:{width}}" if is_live else f"{text}\n")
            sys.stderr.flush()

    try:
        yield show
    finally:
        if is_live and width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
