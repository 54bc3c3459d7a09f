"""Regret matching."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.games.policies.learner import Learner
from regretlab.games.protocol import Setting
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import dot, fill, set_scaled


@compiled
class RegretMatching(Learner):
    """Regret matching: play each action in proportion to its regret (Hart and Mas-Colell, 2000).

        R <- R + u - x.u,   then x proportional to max(R, 0)

    It is uniform while no regret is positive. It has no step, and keeps regret below sqrt(d T)
    times the range of utilities.
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting)
        self.regrets = np.zeros_like(self.probabilities)

    def learn(self, utilities: Floats) -> None:
        utilities = self.checked(utilities)
        _match_regrets(self.probabilities, self.regrets, utilities)

    def reset(self) -> None:
        fill(self.regrets, 0.0)
        fill(self.probabilities, 1 / len(self.probabilities))


@inlined
def _match_regrets(probabilities: Floats, regrets: Floats, utilities: Floats) -> None:
    total = _add_regrets(probabilities, regrets, utilities, dot(probabilities, utilities))
    if total > 0:
        set_scaled(probabilities, 1 / total, probabilities)
    else:
        fill(probabilities, 1 / len(probabilities))


@entrywise
def _add_regrets(weights: Floats, regrets: Floats, utilities: Floats, gain: float) -> float:
    regrets += utilities - gain
    weights[:] = np.maximum(regrets, 0)
    return np.sum(weights)
