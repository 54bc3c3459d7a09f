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

    def require_utilities(self, utilities: Floats) -> None:
        """Refuse a round's utilities before anything is learnt from them."""
        if len(utilities) != len(self.probabilities):
            raise InputError("utilities must have one entry for each action")
        if not is_within(utilities, self.floor, self.ceiling):
            raise InputError("utilities must lie from setting.lowest to setting.highest")
