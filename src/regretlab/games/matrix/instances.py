"""The talk's matrix games, and any other pair of payoff tables."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import (
    Floats,
    as_checkpoints,
    as_distribution,
    as_floats,
    as_option,
)
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn


class Payoffs(NamedTuple):
    """The row player's table, A, and the column player's, B."""

    row: Floats
    column: Floats


@labelled(row_payoffs="rows columns", column_payoffs="rows columns")
def as_payoffs(row_payoffs: ArrayLike, column_payoffs: ArrayLike) -> Payoffs:
    row = as_floats("row_payoffs", row_payoffs, (None, None))
    return Payoffs(row, as_floats("column_payoffs", column_payoffs, row.shape))


GAMES = {
    "pennies": as_payoffs([[1, -1], [-1, 1]], [[-1, 1], [1, -1]]),
    "rock-paper-scissors": as_payoffs(
        [[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [[0, 1, -1], [-1, 0, 1], [1, -1, 0]]
    ),
    "shapley": as_payoffs(np.eye(3), [[0, 1, 0], [0, 0, 1], [1, 0, 0]]),
    "coordination": as_payoffs([[2, 0], [0, 1]], [[2, 0], [0, 1]]),
    "prisoners-dilemma": as_payoffs([[3, 0], [5, 1]], [[3, 5], [0, 1]]),
    "chicken": as_payoffs([[6, 2], [7, 0]], [[6, 7], [2, 0]]),
}
"""The built-in matrix games by name, each as the row player's and the column player's payoffs."""


class MatrixGame:
    """A repeated game of two players, for `matrix_trial`.

    `payoffs` is the row player's table and the column player's, or one of "pennies",
    "rock-paper-scissors", "shapley", "coordination", "prisoners-dilemma" and "chicken". `horizon`
    is the number of rounds, or a list of the rounds at which to measure.

    With `sample`, actions are drawn from the mixed strategies. Otherwise each player faces the
    other's mixed strategy. Play is compared with the joint distribution `target`, if there is one.
    """

    @labelled(payoffs=("rows columns", "rows columns"), target="rows columns")
    def __init__(
        self,
        payoffs: str | Sequence[ArrayLike],
        horizon: int | Sequence[int] = 1,
        sample: bool = False,
        target: ArrayLike | None = None,
    ) -> None:
        if isinstance(payoffs, str):
            payoffs = GAMES[as_option("game", payoffs, GAMES)]
        if len(payoffs) != 2:
            raise InputError("payoffs must be the name of a game, or two tables")
        self.payoffs = as_payoffs(*payoffs)
        self.is_along = np.ndim(horizon) > 0
        self.checkpoints = as_checkpoints("horizon", horizon)
        self.sample = sample
        shape = self.payoffs.row.shape
        self.target = None if target is None else as_distribution("target", target, shape)

    def draw(self, rng: Generator) -> Drawn:
        return {}
