"""Minimising on the simplex, and the consumption problem, each with a certificate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.choice.models.base import MOST_ALTERNATIVES, Model
from regretlab.choice.policies import DualAveraging
from regretlab.choice.protocol import Policy, Setting
from regretlab.choice.simulate import Cycle, Descent, Oracle, advance, checkpoints_to, mean_point
from regretlab.core.arrays import Floats, as_count, as_floats, as_number
from regretlab.core.errors import InputError, SolverError
from regretlab.core.labels import labelled


class Score(NamedTuple):
    """The result of `minimize` or `consume`, as a metric."""

    gap: float
    """The duality gap, which bounds the distance from the optimum."""


class Minimum(NamedTuple):
    """What `minimize` returns. The least value lies between `value` - `gap` and `value`."""

    point: Floats
    value: float
    gap: float
    steps: int

    @property
    def score(self) -> Score:
        return Score(self.gap)


class Consumption(NamedTuple):
    """What `consume` returns. The best utility lies between `utility` and `utility` + `gap`."""

    demand: Floats
    """How much of each good to buy, x. It costs 1."""
    internal_prices: Floats
    """What each quality is worth, lambda. The standards are worth 1."""
    utility: float
    """The least ratio of a quality consumed to its standard, U(x)."""
    gap: float
    steps: int

    @property
    def score(self) -> Score:
        return Score(self.gap)


def minimize(
    function: Oracle,
    alternatives: int,
    *,
    model: Model | None = None,
    policy: Policy | None = None,
    gap: float | None = None,
    steps: int | None = None,
) -> Minimum:
    """Minimise a convex `function` on the simplex with `alternatives` vertices.

    The function returns its value and a subgradient. The method is dual averaging with `model`,
    scaled to the data, or else a newly started `policy`.

    It takes `steps` steps, by default 10,000. Given a `gap`, it stops once the duality gap is that
    small. `steps` is then the limit, by default a million, at which `SolverError` is raised.
    """
    size = as_count("alternatives", alternatives, least=2, most=MOST_ALTERNATIVES)
    run = Descent(function, size, _policy(size, model, policy))
    steps, lower, upper = _run(run, gap, steps, usual=10**4, most=10**6)
    return Minimum(mean_point(run), upper, max(upper - lower, 0.0), steps)


@labelled(qualities="qualities goods", standards="qualities", prices="goods")
def consume(
    qualities: ArrayLike,
    standards: ArrayLike | None = None,
    prices: ArrayLike | None = None,
    *,
    model: Model | None = None,
    policy: Policy | None = None,
    gap: float | None = None,
    steps: int | None = None,
) -> Consumption:
    """Spend 1 on goods so that the least ratio of a quality to its standard is largest.

    `qualities[i, j]` is the amount of quality i in a unit of good j. `standards` and `prices` are 1
    unless given. `model`, `policy`, `gap` and `steps` are as in `minimize`. The default is 100,000
    steps or, with a `gap`, a limit of 100 million.
    """
    qualities = as_floats("qualities", qualities, (None, None))
    size = as_count("the number of qualities", len(qualities), least=2)
    standards = _positive("standards", standards, size)
    prices = _positive("prices", prices, qualities.shape[1])
    run = Cycle(qualities / standards[:, None] / prices, _policy(size, model, policy))
    steps, lower, upper = _run(run, gap, steps, usual=10**5, most=10**8)
    demand, internal_prices = run.purchases / steps / prices, mean_point(run) / standards
    return Consumption(demand, internal_prices, lower, max(upper - lower, 0.0), steps)


def _positive(name: str, values: ArrayLike | None, length: int) -> Floats:
    return np.ones(length) if values is None else as_floats(name, values, (length,), "positive")


def _policy(size: int, model: Model | None, policy: Policy | None) -> Policy:
    if model is not None and policy is not None:
        raise InputError("give a model or a policy, not both")
    return DualAveraging(Setting(size), model=model) if policy is None else policy


def _run(
    run: Cycle | Descent, gap: float | None, steps: int | None, usual: int, most: int
) -> tuple[int, float, float]:
    if gap is None:
        return next(advance(run, [usual if steps is None else as_count("steps", steps)]))
    gap = as_number("gap", gap, "positive")
    limit = most if steps is None else as_count("steps", steps)
    for done, lower, upper in advance(run, checkpoints_to(limit)):
        if upper - lower <= gap:
            return done, lower, upper
    raise SolverError(
        f"after {limit:,} steps the optimum lies between {lower:.9g} and {upper:.9g}; "
        f"a gap of {gap:g} needs about {limit * ((upper - lower) / gap) ** 2:.1g} steps"
    )
