"""The interface of an objective, and one made of plain functions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, require
from regretlab.core.errors import InputError
from regretlab.greedy.problems import Point, Problem
from regretlab.jit.compiling import helper


class Objective:
    """The base class of objectives: functions from points to [0, 1]. A subclass defines `value`.

    An objective has `cases` cases, such as customers, and its value is the mean over those from
    `first` up to `last`. At the start that is all of them, which is the offline problem. A world
    calls `focus` to narrow it to one round's cases.
    """

    def __init__(self, cases: int = 1) -> None:
        self.cases = as_count("cases", cases)
        self.first = 0
        self.last = self.cases

    def focus(self, first: int, last: int) -> None:
        self.first = first
        self.last = last

    def value(self, point: Point) -> float:
        raise NotImplementedError("an objective must define value(point)")

    def write_probe_values(
        self, values: Floats, problem: Problem, chosen: Integers, stage: int
    ) -> None:
        """Write the value of each of the stage's probes, or any numbers with the same payoffs."""
        self.probe_one_by_one(values, problem, chosen, stage)

    def probe_one_by_one(
        self, values: Floats, problem: Problem, chosen: Integers, stage: int
    ) -> None:
        for index in range(problem.probes):
            values[index] = require_unit(self.value(problem.checked_probe(chosen, stage, index)))


class Functions(Objective):
    """An objective made of plain `functions` from a point to [0, 1], one for each case."""

    def __init__(self, *functions: Callable[[Point], float]) -> None:
        if not functions or not all(map(callable, functions)):
            raise InputError("Functions takes one or more functions, each as its own argument")
        super().__init__(len(functions))
        self.functions = functions

    def value(self, point: Point) -> float:
        in_focus = self.functions[self.first : self.last]
        return sum(require_unit(function(np.array(point))) for function in in_focus) / len(in_focus)


@helper
def require_unit(value: float) -> float:
    """Return `value` if it is in [0, 1], give or take rounding. The step sizes assume that."""
    if not -1e-9 <= value <= 1 + 1e-9:
        raise InputError("an objective's value must lie in [0, 1]; divide it by its largest")
    return float(value)


def as_cases(name: str, table: ArrayLike, most: float = 1.0) -> Floats:
    """A table with a row for each case and entries from 0 to `most`. A vector is one case."""
    try:
        is_vector = np.ndim(table) == 1
    except ValueError:
        raise InputError(f"the rows of {name} must have equal lengths") from None
    cases = as_floats(name, table, (None,) if is_vector else (None, None), "non-negative")
    if cases.max() > most:
        require(name, cases, cases <= most, f"in [0, {most:g}]")
    return np.atleast_2d(cases)
