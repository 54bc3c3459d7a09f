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
    mean: float
    is_different: bool
    """From the file's order, by 1% of hindsight and by far more than shuffles differ."""


def compare_with_shuffles(problem: Problem, policy: str, in_order: float, seed: int) -> Shuffled:
    """`in_order` is the policy's total in the order of the file."""
    orders = min(max(_SHUFFLED_ROWS // len(problem.rows), 1), _MOST_SHUFFLES)
    totals = []
    for index in range(orders):
        totals.append(problem.run(policy, seed, index, shuffle=True)[1].gains.sum())
        mean = float(np.mean(totals))
        if abs(in_order - mean) <= _LEAST_SHARE * problem.scale:
            return Shuffled(mean, False)
    deviation = np.std(totals, ddof=1) if orders > 1 else 0
    return Shuffled(mean, bool(abs(in_order - mean) > _LEAST_DEVIATIONS * deviation))
