"""Finding the buyers who would rather buy something else, until there are none."""

import math

from regretlab.core.arrays import Floats, Integers, Records
from regretlab.fisher.solver.forest import (
    NONE,
    add_link,
    arrange,
    deposit,
    open_link,
    rebalance,
)
from regretlab.jit.compiling import inlined
from regretlab.jit.sharing import shared

TIE = 1e-12
"""Two goods are equally good to a buyer if their value for money differs by less than this."""

# Only rounding can make the search go in circles. These are many times what it has ever needed.
_SPARE_SWEEPS, _SWEEPS_PER_GOOD = 1000, 10
_SHORT_QUEUE = 64


@shared
def admit(utilities: Floats, buyers: Records, goods: Records, links: Records, first: int) -> None:
    """Give each buyer from `first` on the home that is best at the prices so far."""
    for index in range(first, len(buyers)):
        home, best = 0, -1.0
        for good in range(len(goods)):
            value = utilities[index, good] / goods[good]["price"]
            if utilities[index, good] > 0 and value > best:
                home, best = good, value
        buyers[index]["home"] = home
        deposit(goods[home], buyers[index]["budget"])
        goods[home]["price"] += buyers[index]["budget"] / goods[home]["capacity"]
    _auction_unsold(utilities, buyers, goods, links)
    arrange(utilities, buyers, goods, links)


@shared
def settle(
    utilities: Floats, buyers: Records, goods: Records, links: Records, queue: Integers, tie: float
) -> bool:
    """Move from the present spending to the equilibrium. False means that it gave up.

    A sweep offers each buyer its best good. Later sweeps look only at the buyers who were nearly
    tempted, and in a new order each time, since a fixed order would replay its own price swings.
    It ends when a sweep over all buyers moves nobody. `queue` is scratch space, one per buyer.
    """
    rebalance(utilities, buyers, goods, links)
    length, reach = 0, math.inf
    for sweep in range(_SPARE_SWEEPS + _SWEEPS_PER_GOOD * len(goods)):
        is_full = length == 0
        if is_full:
            length = len(buyers)
        kept, largest_gain = 0, 0.0
        for position in range(length):
            buyer = position if is_full else queue[position]
            rival, gain = _best_rival(utilities, goods, buyer, buyers[buyer]["home"])
            if gain > tie:
                add_link(utilities, buyers, goods, links, buyer, rival)
                largest_gain = max(largest_gain, gain)
            if gain > -max(reach, 2 * largest_gain) or length <= _SHORT_QUEUE:
                queue[kept] = buyer
                kept += 1
        if largest_gain > 0:
            length, reach = kept, 2 * largest_gain
            _shuffle(queue, length, sweep)
        elif is_full:
            return True
        else:
            length = 0
    return False


@inlined
def _auction_unsold(utilities: Floats, buyers: Records, goods: Records, links: Records) -> None:
    """Link each good that nobody buys yet to its highest bidder, which spares a move for each."""
    for index in range(len(buyers)):
        buyer = buyers[index]
        buyer["value_for_money"] = utilities[index, buyer["home"]] / goods[buyer["home"]]["price"]
    for good in range(len(goods)):
        if goods[good]["price"] > 0:
            continue
        winner, highest = NONE, 0.0
        for index in range(len(buyers)):
            bid = utilities[index, good] / buyers[index]["value_for_money"]
            if bid > highest:
                winner, highest = index, bid
        if winner != NONE:
            open_link(links, winner, good)
            won = utilities[winner, good] * goods[good]["capacity"]
            buyers[winner]["value_for_money"] += won / buyers[winner]["budget"]


@inlined
def _best_rival(utilities: Floats, goods: Records, buyer: int, home: int) -> tuple[int, float]:
    """The best good other than home, and the share by which it gives more for the money."""
    rival, best = NONE, 0.0
    for good in range(len(goods)):
        value = utilities[buyer, good] * goods[good]["per_coin"]
        if value > best and good != home:
            rival, best = good, value
    return rival, best / (utilities[buyer, home] * goods[home]["per_coin"]) - 1


@inlined
def _shuffle(queue: Integers, length: int, state: int) -> None:
    """Fisher and Yates's shuffle on a fixed stream, so that a market always has one answer."""
    for position in range(length - 1, 0, -1):
        state = (state * 1103515245 + 12345) & 0x7FFFFFFF
        other = (state * (position + 1)) >> 31
        queue[position], queue[other] = queue[other], queue[position]
