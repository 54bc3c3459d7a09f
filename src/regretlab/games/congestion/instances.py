"""Congestion games to be played repeatedly."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_count, as_number
from regretlab.core.trials import Drawn
from regretlab.games.congestion.network import Network, Paths
from regretlab.games.congestion.offline import least_cost

MOST_PLAYERS = 1_000_000


class Congestion:
    """A repeated congestion game, in which a resource costs each user slope * users + offset.

    `slopes` and `offsets` have an entry for each resource. `paths` has a list of paths for each
    player, and a path is a list of resources.

    Before each round, each player is replaced with probability `turnover`. A newcomer keeps its
    slot's paths and starts a fresh learner, so the optimum never changes.
    """

    def __init__(
        self,
        slopes: ArrayLike,
        offsets: ArrayLike,
        paths: Paths,
        horizon: int = 1,
        turnover: float = 0.0,
    ) -> None:
        self.network = Network(slopes, offsets, paths)
        self.horizon = as_count("horizon", horizon)
        self.turnover = as_number("turnover", turnover, "non-negative", below=1)

    def draw(self, rng: Generator) -> Drawn:
        cost, loads = least_cost(self.network)
        return {"optimum": np.array(cost), "granularity": np.array(self.network.slopes @ loads)}


class Pigou(Congestion):
    """Pigou's congestion game: n = `players` players, and two links that cost users / n and 1.

    All on the first link is an equilibrium, at about 4/3 of the optimum. Before each round, each
    player is replaced with probability `turnover`.
    """

    def __init__(self, players: int, horizon: int = 1, turnover: float = 0.0) -> None:
        players = as_count("players", players, most=MOST_PLAYERS)
        super().__init__([1 / players, 0], [0, 1], [[[0], [1]]] * players, horizon, turnover)


class Braess(Congestion):
    """Braess's network with 6 `size` players. The third path is the harmful shortcut.

    Before each round, each player is replaced with probability `turnover`.
    """

    def __init__(self, size: int = 1, horizon: int = 1, turnover: float = 0.0) -> None:
        size = as_count("size", size, most=MOST_PLAYERS // 6)
        slopes, offsets = np.array([10, 1, 1, 10, 1]) / size, [0, 50, 50, 0, 10]
        paths = [[[0, 1], [2, 3], [0, 4, 3]]] * (6 * size)
        super().__init__(slopes, offsets, paths, horizon, turnover)
