"""The default policies beside their rivals, on the shapes of their design and on fresh ones.

A family's module has a generator `tables()`, and is listed in `__main__.py`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from benchmarks.harness import timed

HORIZON = 10_000


class Table(NamedTuple):
    title: str
    """What is measured, and over how many runs."""
    headings: Sequence[str]
    rows: Iterable[Sequence[str]]
    """Each is printed as soon as it is made."""


def round_time(run: Callable[[], Any], rounds: int = HORIZON) -> str:
    """The CPU time of a round, from the best of three calls of `run` after one that compiles."""
    run()
    return f"{1e6 * min(timed(run)[0] for _ in range(3)) / rounds:.2g} µs"
