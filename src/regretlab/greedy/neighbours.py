"""Points that keep a running sum of what each change of one choice would have earned.

No round is stored, so time and memory do not grow with the horizon.
"""

from typing import Any

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.greedy.guards import require_auctions
from regretlab.greedy.objectives import Objective
from regretlab.greedy.objectives.auctions import level_above
from regretlab.greedy.problems import EMPTY, Assortment, Problem
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled


@compiled
class ItemSwaps:
    """Lists of distinct items. `sums[p, s, j]` is what item j would add in place s of list p.

    That is beside all other items of an assortment, or after the earlier ones of a ranking.
    """

    def __init__(self, problem: Problem, count: int) -> None:
        self.problem, self.is_ordered = problem, not isinstance(problem, Assortment)
        places = min(problem.stages, problem.choices)
        self.points = np.full((count, problem.stages), EMPTY)
        self.points[:, :places] = np.arange(places)
        self.sums = np.zeros((count, places, problem.choices))
        self.others, self.values = np.zeros(problem.stages, np.int64), np.zeros(problem.probes)

    def require_fitting(self, objective: Objective) -> None:
        pass

    def add_gains(self, index: int, objective: Objective) -> None:
        point, last = self.points[index], self.sums.shape[1] - 1
        for place in range(last + 1):
            for other in range(last + 1):
                self.others[other] = point[last if other == place else other]
            stage = place if self.is_ordered else last
            objective.write_probe_values(self.values, self.problem, self.others, stage)
            add_scaled(self.sums[index, place], 1.0, self.values)

    def move(self, index: int) -> None:
        _make_best_swap(self.points[index], self.sums[index], self.is_ordered)


@compiled
def _make_best_swap(point: Integers, sums: Floats, is_ordered: bool) -> None:
    """Only one, or several places would rush to serve the same customers."""
    lead, place, new = 0.0, 0, point[0]
    for each in range(len(sums)):
        for item in range(sums.shape[1]):
            gain = sums[each, item] - sums[each, point[each]]
            if gain > lead:
                is_free = True
                for other in range(each if is_ordered else len(sums)):
                    is_free &= point[other] != item
                if is_free:
                    lead, place, new = gain, each, item
    old = point[place]
    for other in range(len(sums)):
        if point[other] == new:
            point[other] = old
        # A listed item adds nothing elsewhere, so the old one takes over its rival's record there.
        if other > place or (other < place and not is_ordered):
            sums[other, old], sums[other, new] = sums[other, new], sums[other, old]
    point[place] = new


@compiled
class ReserveMoves:
    """Reserves, at first none. `sums[p, i]` is bidder i's tally, given the rest of point p."""

    def __init__(self, problem: Problem, count: int) -> None:
        self.points = np.zeros((count, problem.stages))
        self.sums = np.zeros((count, problem.stages, tally_size(problem.choices - 1)))

    def require_fitting(self, objective: Objective) -> None:
        require_auctions(objective)

    def add_gains(self, index: int, objective: Any) -> None:
        bids = objective.bids[objective.first : objective.last]
        for bidder in range(self.points.shape[1]):
            add_to_tally(self.sums[index, bidder], bids, self.points[index], bidder)

    def move(self, index: int) -> None:
        for bidder in range(self.points.shape[1]):
            reserve = self.points[index, bidder]
            self.points[index, bidder] = best_reserve(self.sums[index, bidder], reserve)


def tally_size(levels: int) -> int:
    return 2 * (levels + 2)


@compiled
def add_to_tally(tally: Floats, bids: Floats, reserves: Floats, bidder: int) -> None:
    """Add the mean revenue of these auctions at each reserve r of one bidder, less a constant.

    It is a + b r on each stretch of levels. Entries 2j and 2j + 1 are the steps of a and b at
    level j, so an auction changes only a few entries.
    """
    levels, share = len(tally) // 2 - 2, 1 / len(bids)
    for auction in range(len(bids)):
        own = bids[auction, bidder]
        if own == 0:
            continue
        rival, top, second = -1, 0.0, 0.0
        for other in range(len(reserves)):
            bid = bids[auction, other]
            if other != bidder and bid >= reserves[other]:
                second = max(second, min(bid, top))
                if bid > top:
                    rival, top = other, bid
        without = max(second, reserves[rival]) if rival >= 0 else 0.0
        beyond = 2 * level_above(own, levels)
        if own > top:
            # She pays the larger of the top rival's bid and her reserve.
            start = 2 * level_above(top, levels)
            tally[start] -= share * top
            tally[start + 1] += share
            tally[beyond] += share * without
            tally[beyond + 1] -= share
        else:
            tally[beyond] -= share * max(own - without, 0.0)


@compiled
def best_reserve(tally: Floats, current: float) -> float:
    """The lowest reserve with the most revenue, unless the current one is as good."""
    levels = len(tally) // 2 - 2
    constant = slope = held = 0.0
    best, most = current, -np.inf
    for level in range(levels + 1):
        constant, slope = constant + tally[2 * level], slope + tally[2 * level + 1]
        reserve = level / levels
        revenue = constant + slope * reserve
        held = revenue if reserve == current else held
        if revenue > most:
            best, most = reserve, revenue
    return best if most > held + 1e-12 else current
