"""The first-price pacing equilibrium, by an active-set method that is exact at ties.

Money kept counts as one more good, which all value at 1 and whose price is fixed at 1. Spending
then forms a forest over the bidders and the goods. Along its edges a price equals a bid, which with
the budgets fixes all multipliers, prices and spending. The method moves towards that spending and
drops an edge that runs dry. On arrival it adds the edge of the bid that most exceeds its price.
Each step lowers the convex dual of the spending, sum_j (q_j ln q_j - q_j) - sum z_ij ln v_ij, so no
forest comes twice.

Nodes are numbered bidders first, then goods, then money.
"""

import math

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled, fill, is_within, set_scaled

_TIE = 1e-12


def solve_first_price(values: Floats, budgets: Floats) -> tuple[Floats, Floats]:
    """The multipliers and the spending, for goods that somebody values. The caller checks them."""
    bidders, goods = values.shape
    table = np.hstack([values, np.ones((bidders, 1))])
    starts = np.append(bidders + goods, np.argsort(-budgets, kind="stable"))
    buyers = _likely_buyers(values, budgets)
    slices = budgets / (np.bincount(buyers, minlength=bidders) + 1)
    sold = np.append(np.arange(goods), np.full(bidders, goods))
    ends = np.column_stack([np.append(buyers, np.arange(bidders)), bidders + sold])
    ends = np.vstack([ends, ends[-1]])  # room for an edge that closes a cycle
    spending, levels = slices[ends[:, 0]], np.ones(bidders + goods + 1)
    count = _descend(levels, spending, ends, starts, table, budgets)
    spent = np.zeros_like(table)
    spent[ends[:count, 0], ends[:count, 1] - bidders] = spending[:count]
    return np.minimum(levels[:bidders], 1), spent[:, :goods]


def _likely_buyers(values: Floats, budgets: Floats, rounds: int = 100) -> Integers:
    """A rough guess at each good's winner, from a few ever smaller changes of multipliers."""
    multipliers, goods = np.ones(len(budgets)), np.arange(values.shape[1])
    # No multipliers can share out goods that tie, and each wrong guess costs a step later.
    if np.count_nonzero(values == values.max(axis=0)) > 1.2 * len(goods):
        values = values * np.random.default_rng(0).uniform(1, 1.04, values.shape)
    for passed in range(min(rounds, len(goods)) + 1):
        buyers: Integers = (multipliers[:, None] * values).argmax(axis=0)
        spent = multipliers * np.bincount(buyers, values[buyers, goods], len(budgets))
        change = (budgets / np.maximum(spent, budgets / 2)) ** (1 / (1 + passed))
        multipliers = np.minimum(multipliers * change, 1)
    return buyers


@compiled
def _descend(
    levels: Floats,
    spending: Floats,
    ends: Integers,
    starts: Integers,
    table: Floats,
    budgets: Floats,
) -> int:
    """Change edges and spending until no bid exceeds its price. Return the number of edges."""
    bidders, count = len(budgets), len(ends) - 1
    forest, target = np.empty((5, len(levels)), np.int64), np.empty(len(ends))
    order, roots, parents, edges, depths = forest[0], forest[1], forest[2], forest[3], forest[4]
    for _ in range(100 * count):
        forest.fill(-1)
        _root(order, roots, parents, edges, depths, ends[:count], starts)
        fill(levels, 1.0)
        fill(target, 0.0)
        _clear(levels, target, order, roots, parents, edges, table, budgets)
        if not is_within(target, 0.0, math.inf):
            add_scaled(target, -1.0, spending)
            _advance(spending[:count], target)
        else:
            set_scaled(spending, 1.0, target)
            bidder, good = _worst_underpriced(levels, table)
            if bidder < 0:
                break
            if is_within(target[:count], 5e-324, math.inf):
                ends[count, 0], ends[count, 1] = bidder, bidders + good
                count += 1
                if roots[bidder] != roots[bidders + good]:
                    continue
                _write_cycle(target[:count], parents, edges, depths, ends[count - 1], bidders)
                _advance(spending[:count], target)
        count = _drop_dry(ends, spending[:count])
    return count


@compiled
def _worst_underpriced(levels: Floats, table: Floats) -> tuple[int, int]:
    """The bidder and the good where a bid most exceeds the price; -1 for both if none does."""
    found, worst = (-1, -1), 1 + _TIE
    for bidder in range(len(table)):
        for good in range(table.shape[1]):
            bid, price = levels[bidder] * table[bidder, good], levels[len(table) + good]
            if bid > worst * price:
                found, worst = (bidder, good), bid / price
    return found


@compiled
def _advance(spending: Floats, direction: Floats) -> None:
    """Move along `direction` until the first edge runs dry."""
    first, limit = 0, math.inf
    for edge in range(len(spending)):
        if direction[edge] < 0 and spending[edge] / -direction[edge] < limit:
            first, limit = edge, spending[edge] / -direction[edge]
    add_scaled(spending, limit, direction[: len(spending)])
    spending[first] = 0.0


@compiled
def _drop_dry(ends: Integers, spending: Floats) -> int:
    kept = 0
    for edge in range(len(spending)):
        if spending[edge] > 0:
            ends[kept, 0], ends[kept, 1], spending[kept] = (
                ends[edge, 0],
                ends[edge, 1],
                spending[edge],
            )
            kept += 1
    return kept


@compiled
def _write_cycle(
    direction: Floats,
    parents: Integers,
    edges: Integers,
    depths: Integers,
    last: Integers,
    bidders: int,
) -> None:
    """The way round the cycle of the `last` edge that raises it and changes no node's total."""
    fill(direction, 0.0)
    direction[-1] = 1
    left, right = last[0], last[1]
    while left != right:
        if depths[left] >= depths[right]:
            direction[edges[left]] = -1 if left < bidders else 1
            left = parents[left]
        else:
            direction[edges[right]] = 1 if right < bidders else -1
            right = parents[right]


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
    """Root the forest at money, and else at each tree's richest bidder.

    In `order`, parents come before their children, and `edges` has each node's edge to its parent.
    Half-edge 2e + s leaves the node `ends[e, s]`.
    """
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
