"""Bids by auction and customers' likes, as problems that a greedy algorithm solves."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import sparse

from regretlab import greedy
from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import InputError
from regretlab.greedy.optimistic import is_small_enough
from regretlab.greedy.problems import EMPTY
from regretlab.jit.compiling import compiled
from regretlab.replay.columns import Columns
from regretlab.replay.likes import liked_items
from regretlab.replay.pairs import Names, find_pairs
from regretlab.replay.problem import Played, Problem
from regretlab.replay.reserves import search_reserves

# Three of these are OnlineGreedy, and so share one compilation.
_POLICIES: dict[str, Callable[..., Any]] = {
    "guarded-leader": greedy.GuardedLeader,
    "optimistic": greedy.Optimistic,
    "full-information": greedy.OnlineGreedy,
    "follow-the-leader": partial(greedy.OnlineGreedy, rule="leader"),
    "bandit": greedy.BanditGreedy,
    "uniform": partial(greedy.OnlineGreedy, step=0),
}
_MOST_LEVELS = 100
# Brute force is used while candidates x cells of the table stay below this.
_BRUTE_FORCE_WORK = 3e8
_MOST_CANDIDATES = 20_000


def read_bids(columns: Columns, names: Names, levels: int | None) -> Problem:
    if pairs := find_pairs(columns, names, ("auction", "lot"), ("bidder",)):
        bid = columns.value(names.value, "bid", "amount", "price", "value")
        bids = pairs.highest(columns, columns.numbers(bid, "non-negative"))
        bidders, rows = pairs.names, columns.rows[pairs.firsts]
    else:
        _require_no_value(names)
        columns.require_one_row_each("auction", "bidder")
        bidders, rows = columns.rest("bidders"), columns.rows
        bids = columns.matrix(bidders, "non-negative")
    if (unit := float(bids.max())) == 0:
        raise InputError(f"{columns.table.name}: every bid is 0")
    levels = levels or min(max(2, math.isqrt(len(bids))), _MOST_LEVELS)
    columns.table.notes.append(f"Reserves lie on {levels} equal steps up to {unit:g}.")
    problem = greedy.Reserves(len(bidders), levels)

    def decisions(points: Floats) -> Mapping[str, NDArray[Any]]:
        return {f"reserve of {name}": unit * points[:, i] for i, name in enumerate(bidders)}

    bids = bids / unit
    whole = greedy.Auctions(bids)
    if _allows_brute_force(problem, bids.size):
        benchmark, point = "optimum over fixed reserves", greedy.brute_force(problem, whole).point
    else:
        benchmark = "best fixed reserves that a local search found, not proved optimal"
        point = search_reserves(bids, problem.grid, greedy.solve(problem, whole).point)
    gains = greedy.replay(greedy.Arrivals(problem, whole), _Constant(point)).rewards
    best = _Best(benchmark, unit * gains)
    found = _problem(
        "revenue", problem, lambda order: greedy.Auctions(bids[order]), best, unit, rows, decisions
    )
    return replace(found, policies={**found.policies, "no-reserves": _no_reserves})


def read_likes(columns: Columns, names: Names, slots: int) -> Problem:
    if pairs := find_pairs(columns, names, ("customer", "user"), ("item", "product")):
        like = names.value or columns.find("like")
        liked = columns.numbers(like, "0 or 1") if like else np.ones(len(columns.rows))
        likes = pairs.sparse(columns, liked)
        items, rows = pairs.names, columns.rows[pairs.firsts]
        if extra := columns.data():
            raise InputError(
                f"{columns.table.name}: each row would count as a like, whatever its {extra[0]!r}; "
                "keep only the likes and --ignore that column, or name one of 0 and 1 with --value"
            )
    else:
        _require_no_value(names)
        columns.require_one_row_each("customer", "item")
        items, rows = columns.rest("items"), columns.rows
        likes = sparse.csr_array(columns.matrix(items, "0 or 1"))
    if slots > len(items):
        raise InputError(f"--slots is {slots}, but there are only {len(items)} items")
    offers = np.array([*items, ""], dtype=object)  # An empty slot is -1.

    def decisions(points: Floats) -> Mapping[str, NDArray[Any]]:
        return {f"slot {slot + 1}": offers[points[:, slot].astype(int)] for slot in range(slots)}

    problem = greedy.Assortment(len(items), slots)
    whole = liked_items(likes)
    if _allows_brute_force(problem, likes.nnz + len(rows)):
        benchmark = "optimum over fixed assortments"
        point = greedy.brute_force(problem, whole).point
    else:
        guarantee = (
            "which is optimal"
            if slots == 1
            else f"at least {int(100 * problem.gamma)}% of the optimum"
        )
        benchmark = f"greedy fixed assortment, {guarantee}"
        point = greedy.solve(problem, whole).point
    best = _Best(benchmark, 1.0 * (likes[:, point[point != EMPTY]].sum(axis=1) > 0))
    return _problem(
        "sales", problem, lambda order: liked_items(likes[order]), best, 1, rows, decisions
    )


def _require_no_value(names: Names) -> None:
    if names.value:
        raise InputError("--value is for a long table; pass --arrival and --item too")


def _allows_brute_force(problem: greedy.Problem, cells: int) -> bool:
    return problem.candidates()[0] <= min(_MOST_CANDIDATES, _BRUTE_FORCE_WORK / cells)


class _Best(NamedTuple):
    benchmark: str
    gains: Floats


@compiled
class _Constant:
    def __init__(self, point: NDArray[Any]) -> None:
        self.point = point

    def choose(self) -> NDArray[Any]:
        return self.point

    def observe(self, reward: float) -> None:
        pass


def _no_reserves(setting: greedy.Setting, rng: Generator) -> _Constant:
    return _Constant(np.zeros(setting.problem.dimension))


def _problem(
    measure: str,
    problem: greedy.Problem,
    objective: Callable[[Integers], greedy.Objective],
    best: _Best,
    unit: float,
    rows: Integers,
    decisions: Callable[[Floats], Mapping[str, NDArray[Any]]],
) -> Problem:
    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        world = greedy.Arrivals(problem, objective(order))
        history = greedy.replay(world, start(world.setting, rng))
        return Played(unit * history.rewards, decisions(history.points))

    unfit = {} if is_small_enough(problem) else {"optimistic": "its model would be too large"}
    policies = {name: start for name, start in _POLICIES.items() if name not in unfit}
    return Problem(measure, best.benchmark, best.gains, rows, policies, play, unfit)
