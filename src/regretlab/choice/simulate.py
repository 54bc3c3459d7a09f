"""The steps of minimisation on the simplex, and their certificates."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.choice.instances import Sampled
from regretlab.choice.models.base import SUM_TOLERANCE
from regretlab.choice.policies import DualAveraging
from regretlab.choice.protocol import Policy, Setting, Start
from regretlab.core.arrays import Flag, Floats, as_floats, as_number
from regretlab.core.errors import InputError, PolicyError
from regretlab.core.exports import claims_on_demand
from regretlab.core.trials import (
    Checkpoints,
    Drawn,
    Metrics,
    chosen_checkpoints,
    measure_along,
    reports,
)
from regretlab.jit.actions import handed, require_vector
from regretlab.jit.compiling import compiled, helper
from regretlab.jit.entrywise import entrywise
from regretlab.jit.rounds import play
from regretlab.jit.vectors import first_reaching, largest, set_mixture, set_scaled

__getattr__ = claims_on_demand(__name__)

Oracle = Callable[[Floats], tuple[float, ArrayLike]]
"""Gives a convex function's value and a subgradient at a point."""


@compiled
class Cycle:
    """The consumption cycle on a matrix A, where A_ij = quality_ij / (standard_i price_j).

    In each step the whole budget goes to the first good j that maximises (A'p)_j, and the policy
    sees column j. The optimum lies between min_i (A y)_i for the mean purchase y, and max_j (A'p)_j
    for the mean point p.
    """

    def __init__(self, matrix: Floats, policy: Policy) -> None:
        self.matrix = matrix
        self.columns = np.ascontiguousarray(matrix.T)
        self.policy = policy
        self.point, self.point_total, self.gradient = np.zeros((3, len(matrix)))
        self.scores, self.purchases = np.zeros((2, len(self.columns)))

    def play_round(self, round_index: int) -> None:
        _take_point(self.policy, self.point, self.point_total)
        set_mixture(self.scores, self.point, self.matrix)
        good = first_reaching(self.scores, largest(self.scores))
        self.purchases[good] += 1
        set_scaled(self.gradient, 1.0, self.columns[good])
        self.policy.learn(handed(self.policy, self.gradient))

    def bracket(self, steps: int) -> tuple[float, float]:
        lower = (self.matrix @ self.purchases).min() / steps
        return float(lower), float((self.columns @ mean_point(self)).max())


class Descent:
    """Any convex function. It lies above the mean of its tangents, which gives a lower bound."""

    def __init__(self, oracle: Oracle, alternatives: int, policy: Policy) -> None:
        self.oracle = oracle
        self.policy = policy
        self.point, self.point_total, self.tangent_total = np.zeros((3, alternatives))
        self.previous: tuple[Floats, Floats] | None = None
        self.magnitude = 0.0

    def play_round(self, round_index: int) -> None:
        _take_point(self.policy, self.point, self.point_total)
        value, gradient = self._ask(self.point)
        # On the simplex, a tangent is the vector of its values at the vertices.
        tangent = gradient + (value - gradient @ self.point)
        self._check_convexity(self.point.copy(), tangent)
        self.tangent_total += tangent
        self.policy.learn(handed(self.policy, gradient))

    def bracket(self, steps: int) -> tuple[float, float]:
        return float(self.tangent_total.min() / steps), self._ask(mean_point(self))[0]

    def _check_convexity(self, point: Floats, tangent: Floats) -> None:
        """Of two tangents in a row, each must be the higher at its own point."""
        self.magnitude = max(self.magnitude, np.abs(tangent).max())
        if self.previous is not None:
            rise = tangent - self.previous[1]
            if max(rise @ self.previous[0], -(rise @ point)) > 1e-6 * self.magnitude:
                raise InputError("the function is not convex, or its subgradients are wrong")
        self.previous = point, tangent

    def _ask(self, point: Floats) -> tuple[float, Floats]:
        answer = self.oracle(point.copy())
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise InputError("the function must return its value and a subgradient")
        value = as_number("the function's value", answer[0])
        return value, as_floats("subgradient", answer[1], point.shape)


def mean_point(run: Cycle | Descent) -> Floats:
    mean: Floats = run.point_total / run.point_total.sum()
    return mean


def advance(
    run: Cycle | Descent, checkpoints: list[int], first: int = 0
) -> Iterator[tuple[int, float, float]]:
    """Play on to each checkpoint, and yield it with a lower and an upper bound on the optimum."""
    for start, stop in zip([first, *checkpoints], checkpoints, strict=False):
        play(run, stop, start)
        yield stop, *run.bracket(stop)


def checkpoints_to(steps: int) -> list[int]:
    """Twenty in each decade."""
    powers = range(math.ceil(20 * math.log10(steps)))
    return sorted({min(round(10 ** (power / 20)), steps) for power in powers} | {steps})


@helper
def _take_point(policy: Policy, point: Floats, total: Floats) -> None:
    chosen = policy.point()
    require_vector(chosen, len(point))
    mass, is_non_negative = _record(point, total, np.asarray(chosen))
    if not (is_non_negative and abs(mass - 1) <= SUM_TOLERANCE):
        raise PolicyError("its point is not in the simplex")


@entrywise
def _record(point: Floats, total: Floats, chosen: Floats) -> tuple[float, Flag]:
    point[:] = chosen
    total += point
    return np.sum(point), np.all(point >= 0)


@reports(
    *("gap", "peak", "last_gap", "shortfall", "largest_entry", "radius"),
    *("diameter", "convexity", "talk_convexity", "shortfall_limit"),
)
def trial(
    instance: Sampled,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Run the consumption cycle, and report at the horizon or at each checkpoint.

    `gap` is the duality gap, and `peak` the largest gap times sqrt(k) so far. `last_gap` takes the
    last point and purchase in place of their means. `shortfall` is the optimum less the utility of
    the mean demand.

    The other metrics are the constants of the bounds: the matrix's `largest_entry`, M, and
    `radius`, half the largest range of a column. Dual averaging at a fixed temperature adds
    `diameter`, `convexity`, `talk_convexity` and, if the optimum is interior, `shortfall_limit`.
    """
    matrix = drawn["matrix"]
    cycle = Cycle(matrix, start(Setting(len(matrix)), policy_rng))
    horizon, constants = instance.steps[-1], _constants(cycle.policy, drawn)
    watched = sorted({*instance.steps, *checkpoints_to(horizon)})
    peaks = [0.0]

    def play_and_watch(stop: int, first: int) -> None:
        on_the_way = [steps for steps in watched if first < steps <= stop]
        for steps, lower, upper in advance(cycle, on_the_way, first):
            peaks.append((upper - lower) * math.sqrt(steps))
        play(cycle, stop, max([first, *on_the_way]))

    def measure(steps: int) -> Metrics:
        lower, upper = cycle.bracket(steps)
        return constants | {
            "gap": upper - lower,
            "peak": max(*peaks, (upper - lower) * math.sqrt(steps)),
            "last_gap": cycle.scores.max() - cycle.gradient.min(),
            "shortfall": float(drawn["value"]) - lower,
        }

    checkpoints = chosen_checkpoints(checkpoints, instance.steps, instance.is_along)
    return measure_along(checkpoints, horizon, play_and_watch, measure)


def _constants(policy: Policy, drawn: Drawn) -> dict[str, float]:
    """M and R and, for dual averaging at a fixed temperature, D, beta and the shortfall's limit."""
    matrix, best = drawn["matrix"], drawn["optimum"]
    constants = {"largest_entry": np.abs(matrix).max(), "radius": np.ptp(matrix, axis=0).max() / 2}
    if isinstance(policy, DualAveraging) and not policy.is_adaptive:
        model, temperature = policy.model, abs(policy.temperature)
        constants["diameter"] = temperature * model.bounds(len(best)).diameter
        constants["convexity"] = temperature * model.convexity(len(best))
        constants["talk_convexity"] = temperature * model.talk_convexity(len(best))
        if best.min() > 0:
            utilities = model.inverse_demand(best)
            constants["shortfall_limit"] = temperature * (utilities.max() - best @ utilities)
    return constants
