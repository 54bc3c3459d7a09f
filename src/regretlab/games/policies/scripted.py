"""A player who does not learn. Learners seldom find a bad equilibrium, so it has to be scripted."""

from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.games.policies.learner import Learner
from regretlab.games.protocol import Setting
from regretlab.jit.vectors import set_pure


class FixedAction(Learner):
    """A player who always plays `action`."""

    def __init__(self, setting: Setting, rng: Generator, action: int = 0) -> None:
        super().__init__(setting)
        set_pure(self.probabilities, as_count("action", action, 0, setting.actions - 1))

    def learn(self, utilities: Floats) -> None:
        self.checked(utilities)

    def reset(self) -> None:
        pass
