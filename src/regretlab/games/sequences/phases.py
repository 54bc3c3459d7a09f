"""A sequence in phases, each of which repeats a short cycle."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_floats, require
from regretlab.games.sequences.instances import Stream, Utilities


class Phases(Stream):
    """A sequence in phases, each of which repeats a short cycle of utilities.

    `cycles` is phases x rounds x actions, in [0, 1], and the phases last in proportion to
    `lengths`. The learner is told the range [0, 1], however little of it the utilities use. The
    benchmark may change its action `changes` times.
    """

    def __init__(
        self, horizon: int, lengths: ArrayLike, cycles: ArrayLike, changes: int = 0
    ) -> None:
        super().__init__(horizon, changes)
        ends = as_floats("lengths", lengths, (None,), "positive").cumsum()
        self.rounds = np.diff(np.rint(ends / ends[-1] * self.horizon).astype(np.int64), prepend=0)
        self.cycles = as_floats("cycles", cycles, (len(ends), None, None), "non-negative")
        require("cycles", self.cycles, self.cycles <= 1, "at most 1")

    def utilities(self, rng: Generator) -> Utilities:
        _, period, actions = self.cycles.shape
        rows = [
            np.tile(phase * period + np.arange(period), rounds // period + 1)[:rounds]
            for phase, rounds in enumerate(self.rounds)
        ]
        # The learner is told the table's range, so two rows that never come declare it.
        table = np.vstack([self.cycles.reshape(-1, actions), np.zeros(actions), np.ones(actions)])
        return Utilities(table, np.concatenate(rows))
