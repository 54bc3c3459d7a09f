"""No-regret play that ends in a chosen correlated equilibrium."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_distribution, as_floats
from regretlab.core.errors import InputError
from regretlab.games.policies.weights import Hedge
from regretlab.games.protocol import Setting
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import fill, set_pure


@compiled
class Steering:
    """A no-regret learner whose self-play ends in a chosen joint distribution, the `target`.

    In round t, it plays its part of the profile a with the largest t target(a) - count(a). In
    self-play the joint distribution is within O(1/T) of `target`. If that is a correlated or a
    coarse correlated equilibrium, regret is bounded. A player whose utilities show that the other
    has left the schedule runs Hedge from then on, so with such a target its regret is O(sqrt(T))
    against anybody. The talk states that such play exists, and this construction is ours.
    """

    def __init__(self, setting: Setting, rng: Generator, target: ArrayLike) -> None:
        if setting.payoffs is None:
            raise InputError("Steering needs a matrix game, but setting.payoffs is None")
        payoffs = as_floats("payoffs", setting.payoffs, (None, None))
        self.target = as_distribution("target", target, payoffs.shape).ravel()
        rows, columns = np.indices(payoffs.shape).reshape(2, -1)
        self.own, self.other = (columns, rows) if setting.player else (rows, columns)
        self.expected = payoffs if setting.player else np.ascontiguousarray(payoffs.T)
        self.hedge = Hedge(setting, rng)
        self.counts = np.zeros_like(self.target)
        self.scheduled = np.zeros(setting.actions)
        self.is_on_schedule, self.rounds, self.profile = True, 0, 0
        self.advance()

    def strategy(self) -> Floats:
        return self.scheduled if self.is_on_schedule else self.hedge.strategy()

    def learn(self, utilities: Floats) -> None:
        if not self.is_on_schedule:
            self.hedge.learn(utilities)
            return
        utilities = self.hedge.checked(utilities)
        self.is_on_schedule = _are_equal(utilities, self.expected[self.other[self.profile]])
        self.advance()

    def reset(self) -> None:
        self.hedge.reset()
        fill(self.counts, 0.0)
        self.is_on_schedule, self.rounds = True, 0
        self.advance()

    def advance(self) -> None:
        self.rounds += 1
        self.profile = _most_owed(self.target, self.counts, self.rounds)
        self.counts[self.profile] += 1
        set_pure(self.scheduled, self.own[self.profile])


@inlined
def _are_equal(left: Floats, right: Floats) -> bool:
    are_equal = True
    for index in range(len(left)):
        are_equal &= left[index] == right[index]
    return are_equal


@inlined
def _most_owed(target: Floats, counts: Floats, rounds: int) -> int:
    chosen, most = 0, -1.0
    for profile in range(len(target)):
        owed = rounds * target[profile] - counts[profile]
        if owed > most:
            chosen, most = profile, owed
    return chosen
