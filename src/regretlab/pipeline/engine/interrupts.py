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


@contextlib.contextmanager
def interrupted_by(*numbers: signal.Signals) -> Iterator[None]:
    """Inside, these signals act as Ctrl-C does. One that is ignored, as under nohup, stays so."""

    def handle(number: int, frame: FrameType | None) -> None:
        signal.raise_signal(signal.SIGINT)

    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, handle) for number in heeded}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
