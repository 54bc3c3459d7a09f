"""The rounds of one learner, and its regret against a benchmark that may change its action."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, require_rows
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.games.protocol import Policy, Setting, Start
from regretlab.games.seat import Seat
from regretlab.games.sequences.instances import Sequence, Utilities
from regretlab.games.sequences.offline import hindsight
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.jit.vectors import set_scaled


@compiled
class Solo:
    """One learner, credited with the expected utility of its mixed strategy.

    It is told the range of the table. The first `kept` actions' probabilities are recorded.
    """

    def __init__(self, utilities: Utilities, start: Start, rng: Generator, kept: int = 0) -> None:
        self.table, self.rows = utilities
        require_rows("rounds", self.rows, len(self.rows), len(self.table))
        lowest, highest = float(self.table.min()), float(self.table.max())
        self.seat = Seat(start, Setting(len(self.rows), self.table.shape[1], lowest, highest), rng)
        self.past_strategies = np.zeros((len(self.rows), kept))

    @property
    def policy(self) -> Policy:
        return self.seat.policy

    def play_round(self, round_index: int) -> None:
        self.seat.choose()
        kept = self.past_strategies[round_index]
        set_scaled(kept, 1.0, self.seat.strategy[: len(kept)])
        set_scaled(self.seat.utilities, 1.0, self.table[self.rows[round_index]])
        self.seat.settle()


class Score(NamedTuple):
    """A run against the best sequence with at most k changes, in the units of the utilities."""

    gain: float
    """The learner's total, G."""
    best: float
    """The benchmark's total, U_k."""
    regret: float
    mean_action: float
    """The mean index of the action played. In the lemons game it is the mean bid."""

    def approximate_regret(self, epsilon: float) -> float:
        """(1 - `epsilon`) `best` - `gain`, which the talk bounds for utilities in [0, 1]."""
        return (1 - epsilon) * self.best - self.gain


class History(NamedTuple):
    """What `learn` returns: one learner's run on a sequence."""

    strategies: Floats
    """The learner's mixed strategies, as rounds x actions."""
    score: Score


def learn(sequence: Sequence, policy: Start, rng: Generator | None = None) -> History:
    """Start the learner `policy`, run it on one draw of `sequence`, and keep each strategy."""
    rng = rng or np.random.default_rng()
    utilities = sequence.utilities(rng)
    solo = Solo(utilities, policy, rng, kept=utilities.table.shape[1])
    best = hindsight(utilities, sequence.changes).value
    play(solo, len(solo.rows))
    return History(solo.past_strategies, _score(solo, best))


@reports(*Score._fields)
def trial(
    instance: Sequence,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Learn for the whole horizon, and report the `Score`.

    At a checkpoint, the benchmark is the best sequence with k changes for the rounds so far.
    """
    solo = Solo(instance.utilities(world_rng), start, policy_rng)

    def measure(rounds: int) -> Metrics:
        best = hindsight(Utilities(solo.table, solo.rows[:rounds]), instance.changes).value
        return _score(solo, best)._asdict()

    return measure_along(checkpoints, len(solo.rows), partial(play, solo), measure)


def _score(solo: Solo, best: float) -> Score:
    gain, counts = float(solo.seat.gain), solo.seat.counts
    mean_action = float(np.average(np.arange(len(counts)), weights=counts))
    return Score(gain, best, best - gain, mean_action)
