"""What all learners share: a mixed strategy, and the declared range of utilities."""

import numpy as np

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.errors import InputError
from regretlab.games.protocol import Setting
from regretlab.jit.vectors import is_within


class Learner:
    """A utility u counts as (u - lowest) * scale, which lies in [0, 1]."""

    def __init__(self, setting: Setting) -> None:
        self.horizon = as_count("horizon", setting.horizon)
        actions = as_count("actions", setting.actions, most=100_000_000)
        self.lowest = as_number("lowest", setting.lowest)
        highest = as_number("highest", setting.highest, least=self.lowest)
        self.scale = 1 / (highest - self.lowest or 1.0)
        # An expected payoff can leave the range by rounding.
        allowance = 1e-8 * max(abs(self.lowest), abs(highest))
        self.floor, self.ceiling = self.lowest - allowance, highest + allowance
        self.probabilities = np.full(actions, 1 / actions)

    def strategy(self) -> Floats:
        return self.probabilities

    def checked(self, utilities: Floats) -> Floats:
        """A round's utilities as an array. Bad ones are refused before anything is learnt."""
        values = np.asarray(utilities, np.float64)
        if values.shape != self.probabilities.shape:
            raise InputError("utilities must have one entry for each action")
        if not is_within(values, self.floor, self.ceiling):
            raise InputError("utilities must lie from setting.lowest to setting.highest")
        return values
