"""The congestion game whose price of anarchy is 5/2."""

import numpy as np

from regretlab.core.arrays import as_count
from regretlab.games.congestion.instances import MOST_PLAYERS, Congestion


class Triangle(Congestion):
    """Copies of a game of three players. If all take their long path, it costs 5/2 of the optimum.

    Each player's first path is the short one. All on short and all on long are both equilibria.
    """

    def __init__(self, copies: int = 1, horizon: int = 1, turnover: float = 0.0) -> None:
        resources = 6 * as_count("copies", copies, most=MOST_PLAYERS // 3)
        paths = []
        for first in range(0, resources, 6):
            for player in range(3):
                own, after, before = (first + (player + shift) % 3 for shift in range(3))
                paths.append([[own, own + 3], [after + 3, before, after]])
        super().__init__(np.ones(resources), np.zeros(resources), paths, horizon, turnover)
