"""Playing the first rounds of a user's compiled class both ways, and refusing a difference."""

import copy
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from regretlab.core.arrays import Integers
from regretlab.core.errors import CompileError
from regretlab.jit.native.layouts import PartListType, PartType, layout_of
from regretlab.jit.timing import untimed

Loop = Callable[[Any, Integers, int], None]

COMPARED_ROUNDS = 256
# Both ways start each stretch from one state, so that unstable dynamics cannot magnify rounding.
_STRETCH_ROUNDS = 16
_compared: ContextVar[Counter[int] | None] = ContextVar("compared", default=None)


@contextmanager
def comparing_both_ways() -> Iterator[None]:
    """Have `play` compare the first 256 rounds of each kind of run that holds a user's class.

    They are played on copies, so no result changes.
    """
    token = _compared.set(Counter())
    try:
        yield
    finally:
        _compared.reset(token)


def compare_if_asked(run: Any, compiled: Loop, interpreted: Loop, start: int, stop: int) -> None:
    """Raise `CompileError` if the two loops leave copies of `run` in different states."""
    compared = _compared.get()
    if compared is None or compared[id(compiled)] >= COMPARED_ROUNDS:
        return
    layout = layout_of(run)
    if layout is None or layout.is_built_in:
        compared[id(compiled)] = COMPARED_ROUNDS
        return
    stop = min(stop, start + COMPARED_ROUNDS - compared[id(compiled)])
    compared[id(compiled)] += max(stop - start, 0)
    with untimed():
        _compare(run, layout, compiled, interpreted, start, stop)


def _compare(
    run: Any, layout: PartType, compiled: Loop, interpreted: Loop, start: int, stop: int
) -> None:
    fast = _copy(run, layout)
    for first in range(start, stop, _STRETCH_ROUNDS):
        slow, last = _copy(fast, layout), min(first + _STRETCH_ROUNDS, stop)
        if _failure(compiled, fast, first, last):
            return  # The run itself is about to raise it, with its round.
        if error := _failure(interpreted, slow, first, last):
            difference = f"only plain Python raises {error!r}"
        else:
            difference = next(_differences(fast, slow, layout), "")
        if difference:
            name = type(getattr(run, "policy", run)).__name__
            raise CompileError(
                f"{name} gives other numbers compiled than as plain Python: by round {last}, "
                f"{difference} (without @compiled, the class runs as plain Python)"
            ) from error


def _failure(loop: Loop, run: Any, start: int, stop: int) -> Exception | None:
    try:
        with np.errstate(all="ignore"):
            loop(run, np.array([start], np.int64), stop)
    except Exception as error:
        return error
    return None


def _parts(part: Any, layout: PartType) -> Iterator[tuple[Any, PartType]]:
    """Each part with its type, the innermost first."""
    for name, field in layout.fields.items():
        if isinstance(field, PartType):
            yield from _parts(getattr(part, name), field)
        elif isinstance(field, PartListType):
            for item in getattr(part, name):
                yield from _parts(item, field.part)
    yield part, layout


def _copy(run: Any, layout: PartType) -> Any:
    """What compiled code cannot use is shared, as it may not allow copying."""
    shared = {
        id(value): value
        for part, kind in _parts(run, layout)
        for name, value in vars(part).items()
        if name not in kind.fields
    }
    return copy.deepcopy(run, shared)


def _differences(fast: Any, slow: Any, layout: PartType) -> Iterator[str]:
    for (one, kind), (other, _) in zip(_parts(fast, layout), _parts(slow, layout), strict=True):
        for name, field in kind.fields.items():
            left, right = getattr(one, name), getattr(other, name)
            if not isinstance(field, PartType | PartListType) and not _agree(left, right):
                yield f"{kind.cls.__name__}.{name} is {left!s:.80} against {right!s:.80}"


def _agree(left: Any, right: Any) -> bool:
    if isinstance(left, np.random.Generator):
        return repr(left.bit_generator.state) == repr(right.bit_generator.state)
    if isinstance(left, tuple):
        return len(left) == len(right) and all(map(_agree, left, right))
    left, right = np.asarray(left), np.asarray(right)
    if left.shape != right.shape:
        return False
    if left.dtype.names:
        return all(_agree(left[name], right[name]) for name in left.dtype.names)
    if left.dtype.kind not in "fc" or right.dtype.kind not in "biufc":
        return np.array_equal(left, right)
    # Compiled sums run in index order and NumPy's in pairs, so half of the digits may differ.
    share = float(np.finfo(left.dtype).eps) ** 0.5
    scale = np.abs(left).max(initial=1e-3, where=np.isfinite(left))
    return np.allclose(left, right, share, share * scale, equal_nan=True)
