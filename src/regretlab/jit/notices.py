"""Telling a user who waits that code is being compiled."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from numba.core import event


class _FirstCompilation(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[], None]) -> None:
        self.tell, self.has_told = tell, False

    def on_start(self, _: object) -> None:
        if not self.has_told:
            self.has_told = True
            self.tell()

    def on_end(self, _: object) -> None:
        pass


def on_compiling(tell: Callable[[], None]) -> AbstractContextManager[object]:
    """Call `tell` when the block first needs code that the disk cache does not have."""
    listening: AbstractContextManager[object] = event.install_listener(
        "numba:compile", _FirstCompilation(tell)
    )
    return listening
