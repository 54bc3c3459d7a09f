"""What a player knows and does, in every game but pacing.

In each round a player offers a mixed strategy. Then it sees what each of its actions would have
earned against what the others did.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from regretlab.core.arrays import Floats


class Setting(NamedTuple):
    """What a player knows in advance."""

    horizon: int
    """The number of rounds, T."""
    actions: int
    """The number of its own actions, d."""
    lowest: float = 0.0
    """The least utility that an action can earn."""
    highest: float = 1.0
    """The largest utility. A learner's step applies to utilities scaled from this range to [0, 1].
    """
    player: int = 0
    payoffs: Floats | None = None
    """In a matrix game, its own payoffs, indexed [row, column]. The row player is player 0."""


class Policy(Protocol):
    """A learner. It is started as `Policy(setting, rng, **parameters)`."""

    def strategy(self) -> Floats:
        """The probability of each action in this round."""

    def learn(self, utilities: Floats) -> None:
        """See what each action would have earned."""

    def reset(self) -> None:
        """Forget everything, because a newcomer takes this player's place."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""
