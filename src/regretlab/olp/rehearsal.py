"""Subgradient steps on orders that are kept, which move a `Planner`'s prices.

Each resource has its own step, so that no decision depends on units. With a its mean use where it
is used, g the geometric mean of the reward for a unit of it, and N one more than the sales of it to
be expected in a `span` of orders, the steps of one rehearsal add up to

    2 (p + g) / (a sqrt(N))

So the price settles within about sqrt(N) sales.
"""

import math

import numpy as np

from regretlab.core.arrays import Floats, Records
from regretlab.jit.compiling import uncounted
from regretlab.olp.solver.program import REFUSE, record_type
from regretlab.olp.sparse_orders import SparseOrders

_STEPS, _BATCH = 4, 16
DRAWS = _STEPS * _BATCH
_PACE = 2
# The fractional parts of their multiples fill the unit square evenly.
_GOLDEN, _SILVER = (math.sqrt(5) - 1) / 2, math.sqrt(2) - 1
_PERIOD = 2**24

# Of a resource: the count, sum and summed log rewards of its uses; then its use in rehearsals.
_TALLY = record_type("", "count total logs worth turnover asked step")


def empty_tallies(resources: int) -> Records:
    return np.zeros(resources, _TALLY)


@uncounted
def tally(tallies: Records, orders: SparseOrders, first: int, last: int, stock: Floats) -> None:
    """Count these orders' uses. One that exceeds the stock says nothing of the usual size."""
    for option in range(orders.firsts[first], orders.firsts[last]):
        start, stop = orders.starts[option], orders.starts[option + 1]
        reward = abs(orders.rewards[option])
        for entry in range(start, stop):
            record, use = tallies[orders.resources[entry]], abs(orders.uses[entry])
            if reward > 0 and use > 0 and orders.uses[entry] <= stock[orders.resources[entry]]:
                record["count"] += 1
                record["total"] += use
                record["logs"] += math.log(reward / (use * (stop - start)))
                record["worth"] = math.exp(record["logs"] / record["count"])


@uncounted
def rehearse(
    prices: Floats, tallies: Records, stock: Floats, orders: SparseOrders, first: int, last: int,
    drawn: int, to_come: int, span: int, doubtful: float, is_timed: bool,
) -> None:  # fmt: skip
    """Go on from `drawn` earlier draws, with the orders from `first` up to `last`.

    The last `doubtful` share of the orders to come grows ever less likely. Timed orders stand for
    their own place among those to come, and others for any place.
    """
    for resource in range(len(prices)):
        record = tallies[resource]
        if record["count"]:
            size = record["total"] / record["count"]
            sales = 1 + span * record["turnover"] / ((drawn + 1) * size)
            reach = _PACE * (prices[resource] + record["worth"])
            record["step"] = reach / (_STEPS * size * math.sqrt(sales))
    start = drawn % _PERIOD
    for draw in range(start + 1, start + DRAWS + 1):
        place = draw * _GOLDEN - int(draw * _GOLDEN)
        time = place if is_timed else draw * _SILVER - int(draw * _SILVER)
        chance = (1 - time) / doubtful if 1 - time < doubtful else 1.0
        option = _best(orders, first + int(place * (last - first)), chance, prices, stock)
        if option != REFUSE:
            for entry in range(orders.starts[option], orders.starts[option + 1]):
                record = tallies[orders.resources[entry]]
                record["asked"] += orders.uses[entry]
                record["turnover"] += abs(orders.uses[entry])
        if draw % _BATCH == 0:
            for resource in range(len(prices)):
                record = tallies[resource]
                excess = record["asked"] * (1 / _BATCH) - stock[resource] / to_come
                # One huge order must not throw the price far off.
                move = min(record["step"] * excess, prices[resource] + record["worth"])
                prices[resource], record["asked"] = max(prices[resource] + move, 0.0), 0.0


@uncounted
def _best(orders: SparseOrders, order: int, chance: float, prices: Floats, stock: Floats) -> int:
    """Of the options that fit, the one with the largest positive chance r - a.p, or `REFUSE`."""
    best, highest = REFUSE, 0.0
    for option in range(orders.firsts[order], orders.firsts[order + 1]):
        surplus, does_fit = chance * orders.rewards[option], True
        for entry in range(orders.starts[option], orders.starts[option + 1]):
            surplus -= orders.uses[entry] * prices[orders.resources[entry]]
            does_fit &= orders.uses[entry] <= stock[orders.resources[entry]]
        if does_fit and surplus > highest:
            best, highest = option, surplus
    return best
