"""Games with vector payoffs, and the opponent's replies."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_count, as_floats, as_number, require
from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.greedy.approachability.protocol import Setting
from regretlab.greedy.approachability.targets import Box, Target
from regretlab.jit.compiling import compiled


@compiled
class Opponent:
    """An opponent who replies uniformly at random, or goes round the given list of `replies`.

    `payoffs` is actions x replies x coordinates, and `target` is the set to approach.
    """

    def __init__(
        self, horizon: int, payoffs: ArrayLike, target: Target, replies: ArrayLike | None = None
    ) -> None:
        self.horizon = as_count("horizon", horizon)
        self.payoffs = as_floats("payoffs", payoffs, (None, None, target.dimension))
        self.target = target
        self.script = np.zeros(0, dtype=np.int64)
        if replies is not None:
            script, count = as_floats("replies", replies, (None,)), self.payoffs.shape[1]
            require("replies", script, np.isin(script, range(count)), f"one of 0 to {count - 1}")
            self.script = script.astype(np.int64)

    @property
    def setting(self) -> Setting:
        return Setting(self.horizon, self.payoffs, self.target)

    def draw(self, rng: Generator) -> Drawn:
        return {}

    def reply(self, round_index: int, rng: Generator) -> int:
        if len(self.script):
            return int(self.script[round_index % len(self.script)])
        return int(rng.random() * self.payoffs.shape[1])


def experts(horizon: int, dimension: int, scale: float = 1.0, margin: float = 0.0) -> Opponent:
    """A game in which the player follows one of `dimension` experts, and must beat each on average.

    Expert 0 earns nothing. The others earn 0 or `scale` by pairwise independent coins, the rows of
    a Hadamard matrix, so `dimension` must be a power of 2. Coordinate j is the player's lead over
    expert j, and the target is a lead of at least `margin` over each. It can be approached only if
    the margin is not positive.
    """
    dimension = as_count("dimension", dimension, least=2, most=256)
    if dimension.bit_count() != 1:
        raise InputError(f"dimension must be a power of 2, not {dimension}")
    indices = np.arange(dimension)
    is_paid = np.bitwise_count(indices[:, None] & indices) % 2
    rewards = as_number("scale", scale, "positive") * is_paid
    target = Box(np.full(dimension, as_number("margin", margin)))
    return Opponent(horizon, rewards[:, :, None] - rewards.T, target)
