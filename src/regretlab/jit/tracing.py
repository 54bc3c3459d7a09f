"""Recording what a NumPy function does to each entry of its arguments."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin


class Step(NamedTuple):
    """One operation. Its `operands` are the numbers of earlier steps."""

    operation: str
    operands: tuple[int, ...] = ()
    detail: Any = None
    """A constant, or the place of an argument."""


class Trace(NamedTuple):
    steps: list[Step]
    results: tuple[int, ...]
    """The reductions that the function returns."""


def trace(function: Callable[..., Any]) -> Trace:
    steps: list[Step] = []
    count = len(inspect.signature(function).parameters)
    returned = function(*(_Argument(steps, place) for place in range(count)))
    results = () if returned is None else returned if isinstance(returned, tuple) else (returned,)
    return Trace(steps, tuple(result.step for result in results))


def positions(vector: Any) -> Any:
    """0, 1, 2, ... for the entries of `vector`."""
    return vector.then("positions") if isinstance(vector, _Entries) else np.arange(len(vector))


class _Entries(NDArrayOperatorsMixin):
    """Stands in for an array, and writes down what is done with it."""

    def __init__(self, steps: list[Step], step: int) -> None:
        self.steps, self.step = steps, step

    def read(self) -> int:
        return self.step

    def is_reduction(self) -> bool:
        return self.steps[self.step].operation in ("sum", "max", "min", "all")

    def then(self, operation: str, *operands: Any, detail: Any = None) -> "_Entries":
        numbers = tuple(self._entries(operand).read() for operand in operands)
        self.steps.append(Step(operation, numbers, detail))
        return _Entries(self.steps, len(self.steps) - 1)

    def _entries(self, operand: Any) -> "_Entries":
        is_traced = isinstance(operand, _Entries)
        if is_traced and operand.is_reduction():
            raise TypeError("an entrywise function can only return a reduction, after its pass")
        return operand if is_traced else self.then("constant", detail=float(operand))

    def __array_ufunc__(self, ufunc: np.ufunc, _: str, *inputs: Any, out: Any = None) -> Any:
        if ufunc is np.matmul:
            return self.then("matmul", detail=tuple(each.place for each in inputs))
        result = self.then(ufunc.__name__, *inputs)
        if out is None:
            return result
        out[0][:] = result
        return out[0]

    def __array_function__(self, function: Any, _: Any, arguments: Any, __: Any) -> "_Entries":
        return self.then(function.__name__, *arguments)

    def __bool__(self) -> bool:
        raise TypeError("an entrywise function cannot branch on its arguments; use np.where")

    def view(self, kind: type) -> "_Entries":
        return self.then(kind.__name__, self)


class _Argument(_Entries):
    def __init__(self, steps: list[Step], place: int) -> None:
        self.steps, self.place = steps, place

    def is_reduction(self) -> bool:
        return False

    def read(self) -> int:
        """It is read at each use, because it may have been written since the last."""
        return self.then("read", detail=self.place).step

    def __setitem__(self, where: slice, value: Any) -> None:
        if where != slice(None):
            raise TypeError("an entrywise function can assign only to a whole vector, [:]")
        self.then("write", value, detail=self.place)
