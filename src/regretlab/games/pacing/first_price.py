"""The first-price pacing equilibrium, by an active-set method that is exact at ties.

Money kept counts as one more good, which all value at 1 and whose price is fixed at 1. Spending
then forms a forest over the bidders and the goods. Along its edges a price equals a bid, which with
the budgets fixes all multipliers, prices and spending. The method moves towards that spending and
drops an edge that runs dry. On arrival it adds the edge of the bid that most exceeds its price.
Each step lowers the convex dual of the spending, sum_j (q_j ln q_j - q_j) - sum z_ij ln v_ij, so no
forest comes twice.

Nodes are numbered bidders first, then goods, then money.
"""

from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.core.compiling import compiled

_TIE = 1e-12


class _Forest(NamedTuple):
    """The edges, rooted at money and else at each tree's richest bidder."""

    order: Integers
    """Parents come before their children."""
    roots: Integers
    parents: Integers
    edges: Integers
    """The edge to the parent."""
    depths: Integers


def solve_first_price(values: Floats, budgets: Floats) -> tuple[Floats, Floats]:
    """The multipliers and the spending, for goods that somebody values. The caller checks them."""
    bidders, goods = values.shape
    table = np.hstack([values, np.ones((bidders, 1))])
    starts = np.append(bidders + goods, np.argsort(-budgets, kind="stable"))
    buyers = _likely_buyers(values, budgets)
    slices = budgets / (np.bincount(buyers, minlength=bidders) + 1)
    sold = np.append(np.arange(goods), np.full(bidders, goods))
    ends = np.column_stack([np.append(buyers, np.arange(bidders)), bidders + sold])
    spending = slices[ends[:, 0]]

    for _ in range(100 * len(ends)):
        forest = _Forest(*np.full((5, bidders + goods + 1), -1))
        _root(*forest, ends, starts)
        levels, target = np.ones(len(forest.order)), np.zeros(len(ends))
        _clear(levels, target, *forest[:4], table, budgets)
        if (target < 0).any():
            _advance(spending, target - spending)
        else:
            spending = target
            excess = levels[:bidders, None] * table / levels[bidders:]
            bidder, good = np.unravel_index(excess.argmax(), excess.shape)
            if excess[bidder, good] <= 1 + _TIE:
                break
            if (target > 0).all():
                ends = np.vstack([ends, [bidder, bidders + good]])
                spending = np.append(spending, 0.0)
                if forest.roots[bidder] != forest.roots[bidders + good]:
                    continue
                _advance(spending, _cycle(forest, ends, bidders))
        ends, spending = ends[spending > 0], spending[spending > 0]

    spent = np.zeros_like(table)
    spent[ends[:, 0], ends[:, 1] - bidders] = spending
    return np.minimum(levels[:bidders], 1), spent[:, :goods]


def _likely_buyers(values: Floats, budgets: Floats, rounds: int = 100) -> Integers:
    """A rough guess at each good's winner, from a few ever smaller changes of multipliers."""
    multipliers, goods = np.ones(len(budgets)), np.arange(values.shape[1])
    for passed in range(min(rounds, len(goods)) + 1):
        buyers: Integers = (multipliers[:, None] * values).argmax(axis=0)
        spent = multipliers * np.bincount(buyers, values[buyers, goods], len(budgets))
        change = (budgets / np.maximum(spent, budgets / 2)) ** (1 / (1 + passed))
        multipliers = np.minimum(multipliers * change, 1)
    return buyers


def _advance(spending: Floats, direction: Floats) -> None:
    """Move along `direction` until the first edge runs dry."""
    falling = np.flatnonzero(direction < 0)
    limits = spending[falling] / -direction[falling]
    spending += limits.min() * direction
    spending[falling[limits.argmin()]] = 0.0


def _cycle(forest: _Forest, ends: Integers, bidders: int) -> Floats:
    """The way round the cycle of the last edge that raises it and changes no node's total."""
    direction = np.zeros(len(ends))
    direction[-1] = 1
    left, right = ends[-1]
    while left != right:
        if forest.depths[left] >= forest.depths[right]:
            direction[forest.edges[left]] = -1 if left < bidders else 1
            left = forest.parents[left]
        else:
            direction[forest.edges[right]] = 1 if right < bidders else -1
            right = forest.parents[right]
    return direction


@compiled
def _root(
    order: Integers,
    roots: Integers,
    parents: Integers,
    edges: Integers,
    depths: Integers,
    ends: Integers,
    starts: Integers,
) -> None:
    """Fill a `_Forest` breadth first. Half-edge 2e + s leaves the node `ends[e, s]`."""
    heads, links = np.full(len(order), -1), np.full(2 * len(ends), -1)
    for half in range(len(links)):
        node = ends[half // 2, half % 2]
        links[half], heads[node] = heads[node], half
    done = found = 0
    for root in starts:
        if roots[root] < 0:
            order[found], roots[root], depths[root] = root, root, 0
            found += 1
        while done < found:
            node = order[done]
            half = heads[node]
            while half >= 0:
                child = ends[half // 2, 1 - half % 2]
                if roots[child] < 0:
                    order[found], roots[child], depths[child] = child, root, depths[node] + 1
                    parents[child], edges[child] = node, half // 2
                    found += 1
                half = links[half]
            done += 1


@compiled
def _clear(
    levels: Floats,
    spending: Floats,
    order: Integers,
    roots: Integers,
    parents: Integers,
    edges: Integers,
    table: Floats,
    budgets: Floats,
) -> None:
    """Write the multipliers and prices of a forest into `levels`, and the spending of its edges."""
    bidders, money = len(budgets), len(order) - 1
    funds, costs, needs = np.zeros(len(order)), np.zeros(len(order)), np.zeros(len(order))
    for node in order:
        parent = parents[node]
        if node < bidders:
            funds[roots[node]] += budgets[node]
            if parent >= 0:
                levels[node] = levels[parent] / table[node, parent - bidders]
        elif parent >= 0:
            levels[node] = levels[parent] * table[parent, node - bidders]
            costs[roots[node]] += levels[node]
    for place in range(money, -1, -1):
        node = order[place]
        if roots[node] != money:
            levels[node] *= funds[roots[node]] / costs[roots[node]]
        if parents[node] >= 0:
            total = budgets[node] if node < bidders else levels[node]
            spending[edges[node]] = total - needs[node]
            needs[parents[node]] += spending[edges[node]]
