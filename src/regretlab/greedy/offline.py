"""Offline solutions: the greedy algorithm of any problem, and the optimum by brute force."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import InputError
from regretlab.core.programs import minimax
from regretlab.greedy.guards import require_objective
from regretlab.greedy.objectives import Auctions, Objective, require_unit
from regretlab.greedy.objectives.auctions import best_levels
from regretlab.greedy.problems import APPENDS_ITEM, EMPTY, Point, Problem, Reserves
from regretlab.greedy.running import prober
from regretlab.greedy.stage_games import BI_GREEDY, DIRECT, payoff_matrix

MOST_CANDIDATES = 10**6


class Solution(NamedTuple):
    """A point, and the objective's value there."""

    point: Point
    value: float


class ReserveSolution(NamedTuple):
    """The reserve prices that `reserves` finds, and their revenue."""

    reserves: Floats
    """The greedy reserve of each bidder. A fair coin decides between these and none."""
    revenue: float
    """The revenue of all the auctions, averaged over that coin."""


def solve(problem: Problem, objective: Objective, rng: Generator | None = None) -> Solution:
    """Run the offline greedy algorithm of `problem` on `objective`.

    Each stage plays a distribution whose payoff is non-negative, so the value is at least gamma
    OPT. Bi-greedy draws its choices from `rng`, and has that guarantee in expectation. If the
    problem ends on a coin, as `Reserves` does, `point` is the one for heads and `value` is the mean
    over both sides.
    """
    require_objective(objective)
    rng = rng or np.random.default_rng()
    chosen = np.zeros(problem.stages, dtype=np.int64)
    values, source = np.zeros(problem.probes), prober(problem, objective)
    for stage in range(problem.stages):
        source.write_probe_values(values, problem, chosen, stage)
        if problem.game == BI_GREEDY:
            chosen[stage] = rng.choice(problem.choices, p=bi_greedy_distribution(values))
        else:
            baseline = 0 if problem.game == DIRECT else values[problem.choices :]
            gains = values[: problem.choices] - baseline
            # Listing an item again gains nothing, so it ties with any other that gains nothing.
            if problem.shortcut == APPENDS_ITEM and stage < problem.choices:
                gains[chosen[:stage]] = -np.inf
            chosen[stage] = gains.argmax()
    return Solution(
        finished(problem, chosen, heads=True), expected_value(problem, objective, chosen)
    )


def reserves(bids: ArrayLike, levels: int) -> ReserveSolution:
    """Greedy reserve prices on the grid j / `levels`, for `bids` of auctions x bidders in [0, 1].

    The revenue is at least half that of the best reserves on the grid.
    """
    auctions = Auctions(bids)
    problem = Reserves(auctions.bids.shape[1], levels)
    chosen = best_levels(auctions.bids, auctions.winners, auctions.second_bids, problem.choices)
    revenue = expected_value(problem, auctions, chosen) * auctions.cases
    return ReserveSolution(finished(problem, chosen, heads=True), revenue)


def brute_force(problem: Problem, objective: Objective) -> Solution:
    """The best point for `objective` that `problem` can reach, by trying up to a million."""
    require_objective(objective)
    count, candidates = problem.candidates()
    if count > MOST_CANDIDATES:
        raise InputError(f"brute force is limited to {MOST_CANDIDATES:,} candidates")
    points = (point for chosen in candidates for point in _outcomes(problem, np.array(chosen)))
    solutions = (Solution(point, require_unit(objective.value(point))) for point in points)
    return max(solutions, key=lambda solution: solution.value)


def _outcomes(problem: Problem, chosen: Integers) -> list[Point]:
    """The points on both sides of the coin, which most problems ignore."""
    heads, tails = (finished(problem, chosen, side) for side in (True, False))
    return [heads] if heads.tobytes() == tails.tobytes() else [heads, tails]


def finished(problem: Problem, chosen: Integers, heads: bool) -> Point:
    """The point that these choices lead to, checked and safe to keep. It repeats no item."""
    point = np.array(problem.finish(chosen, heads))
    if problem.shortcut == APPENDS_ITEM:
        repeats = np.ones(len(point), bool)
        repeats[np.unique(point, return_index=True)[1]] = False
        point[repeats] = EMPTY
    if point.shape != (problem.dimension,) or not problem.is_feasible(point):
        raise InputError(f"the problem's finish returned {point}, which is not feasible")
    return point


def expected_value(problem: Problem, objective: Objective, chosen: Integers) -> float:
    """The value of these choices, averaged over the problem's coin."""
    sides = (finished(problem, chosen, heads) for heads in (True, False))
    return sum(require_unit(objective.value(point)) for point in sides) / 2


def bi_greedy_distribution(values: Floats) -> Floats:
    """A distribution over the levels whose bi-greedy payoff is non-negative in every coordinate.

    With two levels it is the double greedy rule of Buchbinder, Feldman, Naor and Schwartz. With
    more it maximises the least coordinate, by a linear program.
    """
    levels = len(values) // 2
    if levels == 1:
        return np.ones(1)
    if np.diff(values[:levels] - values[levels:]).min() < -1e-7:
        raise InputError("the objective is not submodular: a step gains more from a higher point")
    if levels == 2:
        adding, removing = max(values[1] - values[0], 0), max(values[2] - values[3], 0)
        chance = adding / (adding + removing) if adding + removing > 0 else 1.0
        return np.array([1 - chance, chance])

    return minimax(-payoff_matrix(BI_GREEDY, levels, values).T)[1]
