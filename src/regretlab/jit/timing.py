"""CPU time without compilation."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from numba.core import event


@dataclass
class Lap:
    seconds: float = 0.0
    has_paused: bool = False
    """Whether code was compiled, loaded or checked during it."""


class _Pauses(event.Listener):  # type: ignore[misc]
    """Adds up the time under numba's compiler lock, which covers loading from the cache too."""

    def __init__(self) -> None:
        self.depth, self.count, self.began, self.seconds = 0, 0, 0.0, 0.0

    def on_start(self, _: object) -> None:
        self.began = self.began if self.depth else time.process_time()
        self.depth += 1

    def on_end(self, _: object) -> None:
        self.depth -= 1
        self.count += 1
        self.seconds += 0 if self.depth else time.process_time() - self.began


_pauses = _Pauses()
event.register("numba:compiler_lock", _pauses)


@contextmanager
def untimed() -> Iterator[None]:
    _pauses.on_start(None)
    try:
        yield
    finally:
        _pauses.on_end(None)


@contextmanager
def timed() -> Iterator[Lap]:
    """The lap is filled in when the block ends."""
    lap, count, began = Lap(), _pauses.count, time.process_time() - _pauses.seconds
    try:
        yield lap
    finally:
        lap.seconds = max(time.process_time() - _pauses.seconds - began, 0.0)
        lap.has_paused = _pauses.count != count
