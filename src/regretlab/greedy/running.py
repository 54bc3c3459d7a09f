"""What the offline greedy can carry from stage to stage, where an online one cannot."""

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.greedy.objectives import FacilityLocation, Objective
from regretlab.greedy.problems import APPENDS_ITEM, Problem
from regretlab.jit.compiling import compiled


def prober(problem: Problem, objective: Objective) -> "Objective | RunningGains":
    """What writes the probe values of each stage in turn. A subclass may have other values."""
    is_list = problem.shortcut == APPENDS_ITEM
    if (
        is_list
        and type(objective) is FacilityLocation
        and objective.utilities.shape[1] == problem.choices
    ):
        return RunningGains(objective)
    return objective


class RunningGains:
    """The total gains of a `FacilityLocation`, for stages in order and one array of `values`.

    The k-th item serves about one customer in k better, and only their rows are read again.
    """

    def __init__(self, objective: FacilityLocation) -> None:
        self.utilities = objective.utilities[objective.first : objective.last]
        self.bests = np.zeros(len(self.utilities))

    def write_probe_values(
        self, values: Floats, problem: Problem, chosen: Integers, stage: int
    ) -> None:
        if stage == 0:
            # Unlike BLAS, this adds up equal columns alike, so the first of them is chosen.
            np.einsum("ci->i", self.utilities, out=values)
        else:
            _lower_gains(values, self.utilities, self.bests, chosen[stage - 1])


@compiled
def _lower_gains(gains: Floats, utilities: Floats, bests: Floats, added: int) -> None:
    for customer in range(len(utilities)):
        before, after = bests[customer], utilities[customer, added]
        if after > before:
            bests[customer] = after
            for item in range(len(gains)):
                gains[item] -= max(min(utilities[customer, item], after) - before, 0.0)
