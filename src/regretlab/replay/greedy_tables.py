"""Bids by auction and customers' likes, as problems that a greedy algorithm solves."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from regretlab import greedy
from regretlab.core.arrays import Floats, Integers
from regretlab.core.compiling import compiled
from regretlab.core.errors import InputError
from regretlab.replay.columns import Columns
from regretlab.replay.problem import Played, Problem

_POLICIES = {
    "full-information": greedy.OnlineGreedy,
    "follow-the-leader": greedy.FollowTheLeader,
    "bandit": greedy.BanditGreedy,
    "uniform": greedy.Uniform,
}
_MOST_LEVELS = 100
# Brute force is used while candidates x cells of the table stay below this.
_BRUTE_FORCE_WORK = 3e8
_MOST_CANDIDATES = 20_000


def read_bids(columns: Columns, levels: int | None) -> Problem:
    auction, bidder = columns.find("auction"), columns.find("bidder")
    if auction and bidder:
        amounts = columns.numbers(
            columns.find("bid", "amount", "price", "value") or "bid", "non-negative"
        )
        bids, bidders, rows = columns.pivot(auction, bidder, amounts)
    else:
        columns.require_one_row_each("auction", "auction, bidder and bid")
        bidders, rows = columns.rest("bidders"), columns.rows
        bids = columns.matrix(bidders, "non-negative")
    if (unit := float(bids.max())) == 0:
        raise InputError(f"{columns.table.name}: every bid is 0")
    levels = levels or min(max(2, math.isqrt(len(bids))), _MOST_LEVELS)
    columns.table.notes.append(f"Reserves lie on {levels} equal steps up to {unit:g}.")
    problem = greedy.Reserves(len(bidders), levels)

    def decisions(points: Floats) -> Mapping[str, NDArray[Any]]:
        return {f"reserve of {name}": unit * points[:, i] for i, name in enumerate(bidders)}

    return _problem("revenue", problem, greedy.Auctions, bids / unit, unit, rows, decisions)


def read_likes(columns: Columns, slots: int) -> Problem:
    customer, item = columns.find("customer", "user"), columns.find("item", "product")
    if customer and item:
        liked = (
            columns.numbers("like", "0 or 1")
            if columns.find("like")
            else np.ones(len(columns.rows))
        )
        likes, items, rows = columns.pivot(customer, item, liked)
        if extra := list(filter(columns.table.is_numeric, columns.unused)):
            raise InputError(
                f"{columns.table.name}: each row would count as a like, whatever its {extra[0]!r}; "
                "keep only the likes and --ignore that column, or add a column 'like' of 0 and 1"
            )
    else:
        columns.require_one_row_each("customer", "customer and item")
        items, rows = columns.rest("items"), columns.rows
        likes = columns.matrix(items, "0 or 1")
    if slots > len(items):
        raise InputError(f"--slots is {slots}, but there are only {len(items)} items")
    names = np.array([*items, ""], dtype=object)  # An empty slot is -1.

    def decisions(points: Floats) -> Mapping[str, NDArray[Any]]:
        return {f"slot {slot + 1}": names[points[:, slot].astype(int)] for slot in range(slots)}

    problem = greedy.Assortment(len(items), slots)
    return _problem("sales", problem, greedy.Coverage, likes, 1, rows, decisions)


@compiled
class _Constant:
    def __init__(self, point: NDArray[Any]) -> None:
        self.point = point

    def choose(self) -> NDArray[Any]:
        return self.point

    def observe(self, reward: float) -> None:
        pass


def _problem(
    measure: str,
    problem: greedy.Problem,
    objective: Callable[[Floats], greedy.Objective],
    cases: Floats,
    unit: float,
    rows: Integers,
    decisions: Callable[[Floats], Mapping[str, NDArray[Any]]],
) -> Problem:
    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        world = greedy.Arrivals(problem, objective(cases[order]))
        history = greedy.replay(world, start(world.setting, rng))
        return Played(unit * history.rewards, decisions(history.points))

    whole, candidates = objective(cases), problem.candidates()[0]
    if candidates <= min(_MOST_CANDIDATES, _BRUTE_FORCE_WORK / cases.size):
        benchmark, point = "optimum", greedy.brute_force(problem, whole).point
    else:
        # The greedy reserves come with a coin for none at all; with hindsight, take the better.
        points = [greedy.solve(problem, whole).point]
        points += [np.zeros_like(points[0])] * isinstance(problem, greedy.Reserves)
        benchmark = f"greedy solution, at least {problem.gamma:.0%} of the optimum"
        point = max(points, key=whole.value)
    best = greedy.replay(greedy.Arrivals(problem, whole), _Constant(point))
    return Problem(measure, benchmark, unit * best.rewards, rows, _POLICIES, play)
