"""The general bound of dual averaging, corrected and as printed."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.choice.instances import Goods
from regretlab.choice.policies import DualAveraging
from regretlab.choice.protocol import Setting
from regretlab.choice.simulate import (
    Descent,
    advance,
)
from regretlab.core.arrays import Floats
from regretlab.core.trials import Drawn, Metrics, reports


@reports("error", "bound", "printed_bound")
def averaging_trial(
    instance: Goods,
    drawn: Drawn,
    start: Callable[[Setting, Generator], DualAveraging],
    world_rng: Generator,
    policy_rng: Generator,
) -> Metrics:
    """Minimise max_j (A'p)_j as any convex function, beside the general bound of dual averaging.

    The bound weighs |g_l|^2 by 1 / sqrt(max(l, 1)); as printed, by 1 / sqrt(l + 1).
    """
    matrix, squares = drawn["matrix"], []

    def oracle(point: Floats) -> tuple[float, Floats]:
        column = matrix[:, np.argmax(point @ matrix)]
        squares.append(np.abs(column).max() ** 2)
        return float(column @ point), column

    policy = start(Setting(len(matrix)), policy_rng)
    errors = []
    for _, _, upper in advance(Descent(oracle, len(matrix), policy), instance.steps):
        errors.append(upper - drawn["value"])
        squares.pop()  # The bracket's own question is not a step.
    steps, counts = np.array(instance.steps), np.arange(instance.steps[-1])
    distance = abs(policy.temperature) * policy.model.prox_function(drawn["optimum"])
    convexity = abs(policy.temperature) * policy.model.convexity(len(matrix))

    def bound(divisors: ArrayLike) -> Floats:
        sums = np.cumsum(squares / np.sqrt(divisors))[steps - 1]
        return np.asarray(distance / np.sqrt(steps) + sums / (2 * convexity * steps))

    bounds = {"bound": bound(np.maximum(counts, 1)), "printed_bound": bound(counts + 1)}
    columns = {"error": np.array(errors), **bounds}
    return {name: column if instance.is_along else column[0] for name, column in columns.items()}
