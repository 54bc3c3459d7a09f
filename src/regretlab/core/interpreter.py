"""Two costs of CPython's own, which fall on code that calls deeply and makes many objects."""

import functools
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_STACK_SLOTS = 2**14


def with_roomy_stack(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Give the calls below `function` one large block of memory for their frames.

    CPython keeps frames in blocks of 16 kB, and asks the system for one whenever a call crosses the
    end of the last: 70,000 times to compile a replay. A large frame gets a block of twice its size.
    """

    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return function(*arguments, **keywords)

    call.__code__ = call.__code__.replace(co_stacksize=_STACK_SLOTS)
    return functools.wraps(function)(call)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Leave the search for cycles of garbage until the block has ended."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
