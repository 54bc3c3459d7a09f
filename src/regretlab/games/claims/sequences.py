"""Random sequences, in which the best action changes at times that no learner can foresee."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, Integers, as_count
from regretlab.games.sequences.instances import Sampled, Stream, Utilities


class Noisy(Sampled):
    """An action earns 1 with chance 1/4, or else 0. In each stay, a random one has chance 3/4."""

    def __init__(self, horizon: int, changes: int, actions: int) -> None:
        super().__init__(horizon, changes)
        self.actions = as_count("actions", actions, most=100_000_000 // self.horizon)

    def sample(self, rng: Generator) -> Floats:
        best = rng.integers(self.actions, size=self.changes + 1)[_stays(self, rng)]
        luck = rng.random((self.horizon, self.actions))
        luck[np.arange(self.horizon), best] -= 0.5
        return (luck < 0.25).astype(np.float64)


class Reshuffled(Stream):
    """The utilities are evenly spaced from 0 to 1, and each stay deals them to the actions anew."""

    def __init__(self, horizon: int, changes: int, actions: int) -> None:
        super().__init__(horizon, changes)
        self.actions = as_count("actions", actions, 2, 100_000_000 // (self.changes + 1))

    def utilities(self, rng: Generator) -> Utilities:
        table = np.tile(np.linspace(0, 1, self.actions), (self.changes + 1, 1))
        return Utilities(rng.permuted(table, axis=1), _stays(self, rng))


def _stays(stream: Stream, rng: Generator) -> Integers:
    """The number of each round's stay. The changes come at independent uniform times."""
    ends = np.sort(rng.random(stream.changes) * stream.horizon).astype(np.int64)
    return np.repeat(np.arange(len(ends) + 1), np.diff(ends, prepend=0, append=stream.horizon))
