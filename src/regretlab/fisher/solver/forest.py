"""Who spends on what, as a forest over the goods, and the prices that follow from it.

Each buyer has a home good. A buyer who splits its budget has a link from home to each other good
that it buys, and spends at home what its links do not carry away. The links never form a cycle.
Along a link the buyer is indifferent, which fixes the ratio of two prices, and the goods of a tree
are worth the budgets of its buyers, which fixes their scale. Every operation here costs O(goods).
"""

import math
from typing import Any

import numpy as np

from regretlab.core.arrays import Floats, Records, as_count
from regretlab.fisher.solver.sums import rounding_of_sum
from regretlab.jit.compiling import compiled, inlined

NONE = -1
MOST_GOODS = 10_000
"""The time to solve a market grows with the square of its goods."""

BUYER = np.dtype(
    [
        ("budget", "f8"),
        ("home", "i8"),
        ("value_for_money", "f8"),  # an estimate, while it is being admitted
        ("away", "f8"),  # the total of its links' amounts
        ("change", "f8"),  # and of their changes
    ]
)
GOOD = np.dtype(
    [
        ("capacity", "f8"),
        ("price", "f8"),
        ("per_coin", "f8"),  # 1 / price
        ("money", "f8"),  # the budgets of the buyers whose home it is
        ("money_error", "f8"),  # what rounding has left out of that sum
        ("ratio", "f8"),  # its price over its root's
        ("surplus", "f8"),  # money that must leave its subtree
        ("worth", "f8"),  # at a root: the value of the tree, if the root's price were 1
        ("root", "i8"),
        ("parent", "i8"),
        ("link", "i8"),  # the link to its parent
        ("first_link", "i8"),
        ("walk", "i8"),  # this column lists the goods, parents first
    ]
)
LINK = np.dtype(
    [
        ("buyer", "i8"),  # NONE in a free slot
        ("good", "i8"),
        ("amount", "f8"),
        ("change", "f8"),
        ("next_at_home", "i8"),
        ("next_at_good", "i8"),
    ]
)

# A tree's rounding errors end up at its root, so no good in it may be worth many times more.
_HEAVIEST_OVER_ROOT = 16.0
# Spending at home is a difference, and a smaller share of a budget would drown in its rounding.
# The buyer moves home instead, and comes back by a link.
_LEAST_AT_HOME = 1e-6


def empty_forest(budgets: Floats, capacities: Floats) -> tuple[Records, Records, Records]:
    """Buyers, goods and links, before anyone has spent anything."""
    as_count("the number of goods", len(capacities), most=MOST_GOODS)
    buyers = np.zeros(len(budgets), BUYER)
    goods, links = np.zeros(len(capacities), GOOD), np.zeros(len(capacities), LINK)
    buyers["budget"], goods["capacity"], links["buyer"] = budgets, capacities, NONE
    return buyers, goods, links


@inlined
def deposit(good: Any, amount: float) -> None:
    """Add to a good's money, so that a rich buyer who comes and goes leaves no trace."""
    good["money_error"] += rounding_of_sum(good["money"], amount)
    good["money"] += amount


@inlined
def open_link(links: Records, buyer: int, good: int) -> None:
    """Put an empty link in a free slot. A forest always leaves one."""
    slot = 0
    while links[slot]["buyer"] != NONE:
        slot += 1
    link = links[slot]
    link["buyer"], link["good"], link["amount"], link["change"] = buyer, good, 0.0, 1.0


@compiled
def arrange(utilities: Floats, buyers: Records, goods: Records, links: Records) -> None:
    """Root each tree and find its price ratios. Call it whenever the links have changed."""
    for index in range(len(goods)):
        goods[index]["first_link"] = goods[index]["root"] = NONE
    for slot in range(len(links)):
        link = links[slot]
        if link["buyer"] != NONE:
            home, far = goods[buyers[link["buyer"]]["home"]], goods[link["good"]]
            link["next_at_home"], home["first_link"] = home["first_link"], slot
            link["next_at_good"], far["first_link"] = far["first_link"], slot

    walked = 0
    for index in range(len(goods)):
        start, root = walked, index if goods[index]["root"] == NONE else NONE
        while root != NONE:
            goods[start]["walk"], goods[root]["link"], goods[root]["ratio"] = root, NONE, 1.0
            position, walked = start, start + 1
            heavier, heaviest = NONE, _HEAVIEST_OVER_ROOT * goods[root]["capacity"]
            while position < walked:
                here = goods[position]["walk"]
                good = goods[here]
                good["root"] = root
                if good["ratio"] * good["capacity"] > heaviest:
                    heavier, heaviest = here, good["ratio"] * good["capacity"]
                slot = good["first_link"]
                while slot != NONE:
                    link = links[slot]
                    buyer, is_home = link["buyer"], link["good"] != here
                    if slot != good["link"]:
                        there = link["good"] if is_home else buyers[buyer]["home"]
                        child = goods[there]
                        child["parent"], child["link"] = here, slot
                        step = utilities[buyer, there] / utilities[buyer, here]
                        child["ratio"] = good["ratio"] * step
                        goods[walked]["walk"] = there
                        walked += 1
                    slot = link["next_at_home"] if is_home else link["next_at_good"]
                position += 1
            root = heavier if root == index else NONE


@compiled
def rebalance(utilities: Floats, buyers: Records, goods: Records, links: Records) -> None:
    """Find the prices and amounts that clear each tree. Cut it where spending falls to 0."""
    while True:
        for index in range(len(goods)):
            goods[index]["surplus"] = goods[index]["worth"] = 0.0
        for index in range(len(goods)):
            good = goods[index]
            root = goods[good["root"]]
            root["surplus"] += good["money"] + good["money_error"]
            root["worth"] += good["ratio"] * good["capacity"]
        for position in range(len(goods) - 1, -1, -1):
            good = goods[goods[position]["walk"]]
            root = goods[good["root"]]
            good["price"] = good["ratio"] * max(root["surplus"], 0.0) / root["worth"]
            good["per_coin"] = 1 / good["price"]
            value = good["price"] * good["capacity"]
            good["surplus"] = good["money"] - value + good["money_error"]
        if _move_surplus(buyers, goods, links, 1.0):
            return
        arrange(utilities, buyers, goods, links)


@compiled
def add_link(
    utilities: Floats, buyers: Records, goods: Records, links: Records, buyer: int, good: int
) -> None:
    """Let a buyer spend on a good that it prefers. This lowers Shmyrev's objective."""
    open_link(links, buyer, good)
    home = buyers[buyer]["home"]
    if goods[good]["root"] == goods[home]["root"]:
        # The link closes a cycle. Money goes round it until another part of it runs dry.
        for index in range(len(goods)):
            goods[index]["surplus"] = 0.0
        goods[home]["surplus"], goods[good]["surplus"] = -1.0, 1.0
        _move_surplus(buyers, goods, links, math.inf)
    arrange(utilities, buyers, goods, links)
    rebalance(utilities, buyers, goods, links)


@inlined
def _move_surplus(buyers: Records, goods: Records, links: Records, step: float) -> bool:
    """Carry each surplus to its root. If some spending reaches 0 first, cut it and return False.

    A `step` of 1 makes the amounts equal what is carried. An infinite one goes round a cycle.
    """
    is_cycle = step == math.inf
    for position in range(len(goods) - 1, -1, -1):
        here = goods[position]["walk"]
        good = goods[here]
        if good["link"] != NONE:
            link = links[good["link"]]
            goods[good["parent"]]["surplus"] += good["surplus"]
            carried = -good["surplus"] if link["good"] == here else good["surplus"]
            link["change"] = carried if is_cycle else carried - link["amount"]

    for slot in range(len(links)):
        if links[slot]["buyer"] != NONE:
            buyer = buyers[links[slot]["buyer"]]
            buyer["away"] = buyer["change"] = 0.0
    for slot in range(len(links)):
        if links[slot]["buyer"] != NONE:
            buyer = buyers[links[slot]["buyer"]]
            buyer["away"] += links[slot]["amount"]
            buyer["change"] += links[slot]["change"]

    cut, leaves_home = NONE, False
    for slot in range(len(links)):
        link = links[slot]
        if link["buyer"] != NONE:
            buyer = buyers[link["buyer"]]
            at_home = max((1 - _LEAST_AT_HOME) * buyer["budget"] - buyer["away"], 0.0)
            if link["change"] < 0 and link["amount"] <= -step * link["change"]:
                step, cut, leaves_home = -link["amount"] / link["change"], slot, False
            if buyer["change"] > 0 and at_home <= step * buyer["change"]:
                step, cut, leaves_home = at_home / buyer["change"], slot, True
    for slot in range(len(links)):
        links[slot]["amount"] = max(links[slot]["amount"] + step * links[slot]["change"], 0.0)
    if cut == NONE:
        return True

    if leaves_home:
        # The good on which the buyer now spends most becomes its home.
        for slot in range(len(links)):
            link = links[slot]
            if link["buyer"] == links[cut]["buyer"] and link["amount"] > links[cut]["amount"]:
                cut = slot
        buyer = buyers[links[cut]["buyer"]]
        deposit(goods[buyer["home"]], -buyer["budget"])
        buyer["home"] = links[cut]["good"]
        deposit(goods[buyer["home"]], buyer["budget"])
    links[cut]["buyer"], links[cut]["change"] = NONE, 0.0
    return False


@inlined
def write_bundle(
    bundle: Floats, factor: float, buyers: Records, goods: Records, links: Records, buyer: int
) -> None:
    """Write `factor` times the quantities that a buyer gets."""
    for index in range(len(bundle)):
        bundle[index] = 0.0
    at_home, home = buyers[buyer]["budget"], buyers[buyer]["home"]
    for slot in range(len(links)):
        link = links[slot]
        if link["buyer"] == buyer:
            bundle[link["good"]] = factor * link["amount"] * goods[link["good"]]["per_coin"]
            at_home -= link["amount"]
    bundle[home] = factor * max(at_home, 0.0) * goods[home]["per_coin"]
