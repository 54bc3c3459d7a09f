"""Noticing Ctrl-C, which Snakemake catches and then treats as any other failure."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType


@contextlib.contextmanager
def on_interrupt(action: Callable[[], object]) -> Iterator[None]:
    """Inside, Ctrl-C calls `action` and then does what it would have done."""

    def handle(number: int, frame: FrameType | None) -> None:
        action()
        (previous if callable(previous) else signal.default_int_handler)(number, frame)

    previous = signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
