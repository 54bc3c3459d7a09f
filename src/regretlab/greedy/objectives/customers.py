"""Objectives of assortments and rankings. A case is a customer, and a point lists items."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import PRINTED_ROUNDING, Floats, Integers, require
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.greedy.objectives.base import Objective, as_cases
from regretlab.greedy.problems import APPENDS_ITEM, EMPTY, Point, Problem
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import fill


class _Customers(Objective):
    """An objective that can value, in one pass, each item as the next of a list."""

    def write_probe_values(
        self, values: Floats, problem: Problem, chosen: Integers, stage: int
    ) -> None:
        if problem.shortcut == APPENDS_ITEM:
            self.write_extensions(values, chosen[:stage])
        else:
            self.probe_one_by_one(values, problem, chosen, stage)

    def write_extensions(self, values: Floats, listed: Integers) -> None:
        raise NotImplementedError


@compiled
class FacilityLocation(_Customers):
    """An objective in which a customer takes her best item on offer: f(S) = max_{i in S} u_i.

    `utilities`, u, is customers x items, with entries in [0, 1].
    """

    def __init__(self, utilities: ArrayLike) -> None:
        self.utilities = as_cases("utilities", utilities)
        super().__init__(len(self.utilities))

    def value(self, point: Point) -> float:
        return _mean_best(self.utilities[self.first : self.last], np.asarray(point))

    def write_extensions(self, values: Floats, listed: Integers) -> None:
        _write_mean_gain(values, self.utilities[self.first : self.last], listed)


@compiled
class Coverage(FacilityLocation):
    """A customer buys if she likes an item on offer. `likes` is customers x items, 0 or 1."""

    def __init__(self, likes: ArrayLike) -> None:
        # Flags take an eighth of the memory of numbers, and need no check.
        is_flags = isinstance(likes, np.ndarray) and likes.dtype == bool
        table: Any = likes
        if not (is_flags and table.ndim == 2 and table.size):
            table = as_cases("likes", likes)
            require("likes", table, (table == 0) | (table == 1), "0 or 1")
        self.utilities = np.array(table, dtype=np.uint8, order="C")
        Objective.__init__(self, len(self.utilities))
        # Likes are mostly few, so gains are counted from each customer's list of them.
        places, items = np.flatnonzero(self.utilities.view(bool)), self.utilities.shape[1]
        self.liked = places % items
        self.starts = np.searchsorted(places, items * np.arange(self.cases + 1))

    def write_extensions(self, values: Floats, listed: Integers) -> None:
        starts = self.starts[self.first : self.last + 1]
        _write_unserved(values, self.utilities, self.liked, starts, listed)


@compiled
class LogitShare(_Customers):
    """An objective that is the chance of a purchase under the multinomial logit (MNL) model.

    It is f(S) = u(S) / (1 + u(S)), where u(S) sums the `attractions` of the items on offer. They
    are given as customers x items.
    """

    def __init__(self, attractions: ArrayLike) -> None:
        self.attractions = as_cases("attractions", attractions, most=1e300)
        super().__init__(len(self.attractions))

    def value(self, point: Point) -> float:
        return _mean_share(self.attractions[self.first : self.last], np.asarray(point))

    def write_extensions(self, values: Floats, listed: Integers) -> None:
        _write_mean_share(values, self.attractions[self.first : self.last], listed)


@compiled
class Browsing(_Customers):
    """A customer reads a ranking down to a random position, and takes the best item that she saw.

    `utilities` is customers x items. `patience[c, l]` is the chance that customer c stops after
    position l; one row serves all customers.
    """

    @labelled(utilities="customers items", patience="customers positions")
    def __init__(self, utilities: ArrayLike, patience: ArrayLike) -> None:
        self.utilities = as_cases("utilities", utilities)
        super().__init__(len(self.utilities))
        stops = as_cases("patience", patience)
        if len(stops) not in (1, self.cases):
            raise InputError(f"patience must have 1 row or {self.cases}, not {len(stops)}")
        totals, most = stops.sum(axis=1), 1 + PRINTED_ROUNDING * stops.shape[1]
        require("the sum of patience", totals, totals <= most, "at most 1")
        stops /= np.maximum(totals, 1)[:, None]
        # The chance of reading position l at all.
        reach = np.cumsum(stops[:, ::-1], axis=1)[:, ::-1]
        self.reach = np.array(np.broadcast_to(reach, (self.cases, reach.shape[1])), order="C")

    def value(self, point: Point) -> float:
        cases = slice(self.first, self.last)
        return _mean_best_seen(self.utilities[cases], self.reach[cases], np.asarray(point))

    def write_extensions(self, values: Floats, listed: Integers) -> None:
        cases = slice(self.first, self.last)
        _write_mean_gain_seen(values, self.utilities[cases], self.reach[cases], listed)


@inlined
def _entry(row: Floats, item: float) -> float:
    """A customer's entry for an item of a list; 0 for an empty place."""
    if not EMPTY <= item < len(row):
        raise InputError("the point lists an item that the objective's table does not have")
    return 0.0 if item < 0 else row[int(item)]


@inlined
def _clear(values: Floats, table: Floats, listed: Integers) -> None:
    for item in listed:
        if not 0 <= item < len(values):
            raise InputError("an earlier stage's choice is out of range")
    if len(values) != table.shape[1]:
        raise InputError("the objective's table must have a column for each item of the problem")
    fill(values, 0.0)


@inlined
def _best(utilities: Floats, listed: Point) -> float:
    best = 0.0
    for place in range(len(listed)):
        best = max(best, _entry(utilities, listed[place]))
    return best


@inlined
def _mean_best(utilities: Floats, listed: Point) -> float:
    total = 0.0
    for customer in range(len(utilities)):
        total += _best(utilities[customer], listed)
    return total / len(utilities)


@inlined
def _add_gains(values: Floats, share: float, utilities: Floats, listed: Integers) -> None:
    """Add what each item would gain one customer, on top of her best listed item."""
    best = _best(utilities, listed)
    if best < 1:
        _add_excess(values, share, utilities, best)


@entrywise
def _add_excess(values: Floats, share: float, utilities: Floats, best: float) -> None:
    values += share * np.maximum(utilities - best, 0)


@inlined
def _write_mean_gain(values: Floats, utilities: Floats, listed: Integers) -> None:
    _clear(values, utilities, listed)
    for customer in range(len(utilities)):
        _add_gains(values, 1 / len(utilities), utilities[customer], listed)


@compiled
def _write_unserved(
    values: Floats, likes: Floats, liked: Integers, starts: Integers, listed: Integers
) -> None:
    """For each item, the share of the customers who like it and none that is listed."""
    _clear(values, likes, listed)
    customers = len(starts) - 1
    # A negative value marks a listed item for the length of the count.
    for item in listed:
        values[item] = -1.0
    for customer in range(customers):
        items = liked[starts[customer] : starts[customer + 1]]
        for item in items:
            if values[item] < 0:
                break
        else:
            for item in items:
                values[item] += 1 / customers
    for item in listed:
        values[item] = 0.0


@inlined
def _is_listed(item: float, listed: Point) -> bool:
    found = False
    for place in range(len(listed)):
        found |= listed[place] == item
    return found


@inlined
def _attraction(attractions: Floats, listed: Point) -> float:
    total = 0.0
    for place in range(len(listed)):
        if not _is_listed(listed[place], listed[:place]):
            total += _entry(attractions, listed[place])
    return total


@compiled
def _mean_share(attractions: Floats, listed: Point) -> float:
    total = 0.0
    for customer in range(len(attractions)):
        total += 1 - 1 / (1 + _attraction(attractions[customer], listed))
    return total / len(attractions)


@compiled
def _write_mean_share(values: Floats, attractions: Floats, listed: Integers) -> None:
    _clear(values, attractions, listed)
    share, unchanged = 1 / len(attractions), 0.0
    for customer in range(len(attractions)):
        offered = _attraction(attractions[customer], listed)
        unchanged += share * (1 - 1 / (1 + offered))
        for item in range(len(values)):
            values[item] += share * (1 - 1 / (1 + offered + attractions[customer, item]))
    for place in range(len(listed)):
        values[listed[place]] = unchanged


@inlined
def _mean_best_seen(utilities: Floats, reach: Floats, listed: Point) -> float:
    total = 0.0
    for customer in range(len(utilities)):
        best = 0.0
        for position in range(min(len(listed), reach.shape[1])):
            gain = max(_entry(utilities[customer], listed[position]) - best, 0.0)
            total += reach[customer, position] * gain
            best += gain
    return total / len(utilities)


@inlined
def _write_mean_gain_seen(
    values: Floats, utilities: Floats, reach: Floats, listed: Integers
) -> None:
    _clear(values, utilities, listed)
    if len(listed) >= reach.shape[1]:
        return
    for customer in range(len(utilities)):
        share = reach[customer, len(listed)] / len(utilities)
        _add_gains(values, share, utilities[customer], listed)
