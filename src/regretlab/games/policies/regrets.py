"""Regret matching."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.games.policies.learner import Learner
from regretlab.games.protocol import Setting
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import dot, fill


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
        self.require_utilities(utilities)
        _match_regrets(self.probabilities, self.regrets, utilities)

    def reset(self) -> None:
        fill(self.regrets, 0.0)
        fill(self.probabilities, 1 / len(self.probabilities))


@inlined
def _match_regrets(probabilities: Floats, regrets: Floats, utilities: Floats) -> None:
    gain, total = dot(probabilities, utilities), 0.0
    for action in range(len(regrets)):
        regrets[action] += utilities[action] - gain
        total += max(regrets[action], 0.0)
    factor, uniform = (1 / total, 0.0) if total > 0 else (0.0, 1 / len(regrets))
    for action in range(len(regrets)):
        probabilities[action] = factor * max(regrets[action], 0.0) + uniform
