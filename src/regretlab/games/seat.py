"""One learner in a game, with the checks on what it offers and the record of what it earns."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import PRINTED_ROUNDING, Flag, Floats
from regretlab.core.errors import PolicyError
from regretlab.games.protocol import Setting, Start
from regretlab.jit.actions import handed, require_vector
from regretlab.jit.compiling import compiled
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import largest, sample_index, set_pure


@compiled
class Seat:
    """A round is `choose`, perhaps `draw`, the game's writing of `utilities`, and `settle`."""

    def __init__(self, start: Start, setting: Setting, rng: Generator) -> None:
        self.policy = start(setting, rng)
        self.strategy, self.utilities, self.counts, self.totals = np.zeros((4, setting.actions))
        self.gain = 0.0

    def choose(self) -> None:
        offered = self.policy.strategy()
        require_vector(offered, len(self.strategy))
        total, is_non_negative = _copy_distribution(self.strategy, np.asarray(offered))
        if not (is_non_negative and abs(total - 1) <= PRINTED_ROUNDING * len(self.strategy)):
            raise PolicyError("its probabilities must be non-negative and sum to 1")

    def draw(self, uniform: float) -> int:
        """Replace the mixed strategy by one action drawn from it."""
        action = sample_index(self.strategy, uniform)
        set_pure(self.strategy, action)
        return action

    def settle(self) -> None:
        self.gain += _tally(self.counts, self.totals, self.strategy, self.utilities)
        self.policy.learn(handed(self.policy, self.utilities))

    def regret(self) -> float:
        """What the best fixed action would have earned, less the gain."""
        return largest(self.totals) - self.gain

    def clear_record(self) -> None:
        for action in range(len(self.totals)):
            self.counts[action] = self.totals[action] = 0.0
        self.gain = 0.0


@entrywise
def _copy_distribution(target: Floats, source: Floats) -> tuple[float, Flag]:
    target[:] = source
    return np.sum(target), np.all(target >= 0)


@entrywise
def _tally(counts: Floats, totals: Floats, strategy: Floats, utilities: Floats) -> float:
    counts += strategy
    totals += utilities
    return np.sum(strategy * utilities)
