"""The probability that equilibria can give to dominated actions."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_number
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.matrix.instances import MatrixGame, Payoffs
from regretlab.games.matrix.offline import correlated_equilibrium, dominated_rows


def shadow(margin: float) -> Payoffs:
    """Coordination, with a copy of each row that pays the row player `margin` less."""
    identity = np.eye(2)
    dominated = identity - as_number("margin", margin, "positive")
    return Payoffs(np.vstack([identity, dominated]), np.vstack([identity, identity]))


@reports("coarse", "correlated")
def dominated_trial(
    instance: MatrixGame, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The most probability that each kind of equilibrium can give to dominated rows."""
    row, column = instance.payoffs
    is_dominated = np.broadcast_to(dominated_rows(row)[:, None], row.shape)
    return {
        name: correlated_equilibrium(row, column, coarse, objective=is_dominated)
        .distribution[is_dominated]
        .sum()
        for name, coarse in (("coarse", True), ("correlated", False))
    }
