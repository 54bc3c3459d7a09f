"""The objective of reserve prices. A case is an auction."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import InputError
from regretlab.greedy.objectives.base import Objective, as_cases
from regretlab.greedy.problems import LIFTS_RESERVE, Point, Problem
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import leader_of


@compiled
class Auctions(Objective):
    """Revenue of eager second-price auctions, for `bids` of auctions x bidders in [0, 1].

    Bidders below their own reserve leave. The highest one left pays the larger of her reserve and
    the next highest bid left.
    """

    def __init__(self, bids: ArrayLike) -> None:
        self.bids = as_cases("bids", bids)
        super().__init__(len(self.bids))
        self.winners, self.second_bids = _rank_bids(self.bids)

    def value(self, point: Point) -> float:
        return _mean_revenue(self.bids[self.first : self.last], np.asarray(point))

    def write_probe_values(
        self, values: Floats, problem: Problem, chosen: Integers, stage: int
    ) -> None:
        if problem.shortcut == LIFTS_RESERVE and problem.stages == self.bids.shape[1]:
            cases = slice(self.first, self.last)
            _write_reserve_gains(
                values, self.bids[cases], self.winners[cases], self.second_bids[cases], stage
            )
        else:
            self.probe_one_by_one(values, problem, chosen, stage)


@inlined
def _top_two(bids: Floats, reserves: Point) -> tuple[int, float]:
    """The highest bidder who meets her reserve, or -1, and the next highest such bid."""
    winner, highest, second = -1, -1.0, 0.0
    for bidder in range(len(bids)):
        # Further down a long row, few bids matter, and a branch is cheaper than the sums below.
        if bidder >= 16 and bids[bidder] <= second:
            continue
        bid = bids[bidder] if bids[bidder] >= reserves[bidder] else -1.0
        second = max(second, min(bid, highest))
        winner = bidder if bid > highest else winner
        highest = max(highest, bid)
    return winner, second


@compiled
def _rank_bids(bids: Floats) -> tuple[Integers, Floats]:
    winners, second_bids = np.empty(len(bids), np.int64), np.empty(len(bids))
    no_reserves = np.zeros(bids.shape[1])
    for auction in range(len(bids)):
        winners[auction], second_bids[auction] = _top_two(bids[auction], no_reserves)
    return winners, second_bids


@inlined
def _mean_revenue(bids: Floats, reserves: Point) -> float:
    if len(reserves) != bids.shape[1]:
        raise InputError("there must be one reserve for each column of bids")
    total = 0.0
    for auction in range(len(bids)):
        winner, second = _top_two(bids[auction], reserves)
        if winner >= 0:
            total += max(reserves[winner], second)
    return total / len(bids)


@compiled
def _write_reserve_gains(
    values: Floats, bids: Floats, winners: Integers, second_bids: Floats, bidder: int
) -> None:
    """Probes j and m + j differ, by the price j / M, only if it leaves `bidder` alone in."""
    levels = len(values) // 2 - 1
    values.fill(0.0)
    # Such prices form a range of levels, so mark its ends and count in one pass.
    for auction in range(len(bids)):
        if winners[auction] == bidder:
            values[level_above(second_bids[auction], levels)] += 1
            values[level_above(bids[auction, bidder], levels)] -= 1
    sales = 0.0
    for level in range(levels + 1):
        sales += values[level]
        values[level] = sales * level / (levels * len(bids))
    values[levels + 1] = 0.0


@compiled
def best_levels(bids: Floats, winners: Integers, second_bids: Floats, choices: int) -> Integers:
    """The greedy choice of every stage of `Reserves`, as none depends on another."""
    chosen, values = np.zeros(bids.shape[1], np.int64), np.empty(2 * choices)
    for bidder in range(len(chosen)):
        _write_reserve_gains(values, bids, winners, second_bids, bidder)
        chosen[bidder] = leader_of(values[:choices], 0)
    return chosen


@inlined
def level_above(bid: float, levels: int) -> int:
    """The least j with j / levels > bid, as the comparison comes out in floating point."""
    nearest = int(bid * levels + 0.5)
    return nearest + (nearest / levels <= bid)
