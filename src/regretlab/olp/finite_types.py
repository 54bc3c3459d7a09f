"""A market with finitely many types of order."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_distribution, as_floats
from regretlab.core.trials import Drawn
from regretlab.olp.instances import SeededMarket
from regretlab.olp.offline import Solution, optimum


class FiniteTypes(SeededMarket):
    """Independent orders, drawn from a table of types.

    `rewards` and `probabilities` have an entry for each type, and `usage` is types x resources.
    `supply` is the stock per order: one number, or one for each resource.
    """

    def __init__(
        self,
        horizon: int,
        rewards: ArrayLike,
        usage: ArrayLike,
        probabilities: ArrayLike,
        supply: ArrayLike,
    ) -> None:
        self.rewards = as_floats("rewards", rewards, (None,))
        self.usage = as_floats("usage", usage, (len(self.rewards), None))
        self.probabilities = as_distribution("probabilities", probabilities, self.rewards.shape)
        super().__init__(horizon, supply, self.usage.shape[1])

    def _kinds(self, rng: Generator) -> Integers:
        uniforms = rng.random(self.setting.horizon)
        # For a few types, this is several times as fast as a binary search.
        kinds = np.zeros(len(uniforms), np.int64)
        for edge in self.probabilities.cumsum()[:-1]:
            kinds += uniforms >= edge
        return kinds

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        kinds = self._kinds(rng)
        return self.rewards.take(kinds), self.usage.take(kinds, axis=0)

    def _hindsight(self, drawn: Drawn) -> Solution:
        """The orders of a type are solved as one."""
        kinds = self._kinds(np.random.default_rng(int(drawn["stream"])))
        counts = np.bincount(kinds, minlength=len(self.rewards))[:, None]
        rewards, usage = counts * self.rewards[:, None], (counts * self.usage)[:, None]
        return optimum(rewards, usage, np.asarray(self.setting.stock))
