"""Whether the order of a table's rows matters to a policy."""

from typing import NamedTuple

import numpy as np

from regretlab.replay.problem import Problem

_MOST_SHUFFLES = 8
# A long table gets fewer shuffles, since its results hardly vary.
_SHUFFLED_ROWS = 200_000
_LEAST_SHARE = 0.01
_LEAST_DEVIATIONS = 4


class Shuffled(NamedTuple):
    orders: int
    mean: float
    is_different: bool
    """From the file's order, by 1% of hindsight and by far more than shuffles differ."""


def compare_with_shuffles(problem: Problem, policy: str, in_order: float, seed: int) -> Shuffled:
    """`in_order` is the policy's total in the order of the file."""
    orders = min(max(_SHUFFLED_ROWS // len(problem.rows), 1), _MOST_SHUFFLES)
    runs = (problem.run(policy, seed, index, shuffle=True)[1] for index in range(orders))
    totals = np.array([played.gains.sum() for played in runs])
    mean, deviation = float(totals.mean()), totals.std(ddof=1) if orders > 1 else 0
    least = max(_LEAST_SHARE * problem.scale, _LEAST_DEVIATIONS * deviation)
    return Shuffled(orders, mean, bool(abs(in_order - mean) > least))
