"""A zero-sum game solved by the simplex method, inside a round loop."""

import math

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import SolverError
from regretlab.jit.compiling import compiled

_TINY = 1e-11
_PIVOTS_PER_VARIABLE = 200


@compiled
def write_minimax(mix: Floats, tableau: Floats, labels: Integers) -> float:
    """Set `mix` to the x that minimises the largest cost of a reply, and return that cost.

    `tableau` has a row for each reply and a column for each action, which hold the costs, and one
    more of each. It is overwritten, as is `labels`, which has an entry for each action and reply.
    With costs C scaled to [1, 2], x is proportional to the u >= 0 of largest sum with C u <= 1.
    """
    actions, replies = len(mix), len(tableau) - 1
    lowest, highest = math.inf, -math.inf
    for reply in range(replies):
        for action in range(actions):
            lowest = min(lowest, tableau[reply, action])
            highest = max(highest, tableau[reply, action])
    if lowest == highest:
        mix.fill(1 / actions)
        return lowest
    for reply in range(replies):
        for action in range(actions):
            tableau[reply, action] = 1 + (tableau[reply, action] - lowest) / (highest - lowest)
        tableau[reply, actions] = 1.0
    tableau[replies].fill(-1.0)
    tableau[replies, actions] = 0.0
    for variable in range(len(labels)):
        labels[variable] = variable

    _maximise(tableau, labels[:actions], labels[actions:])
    mix.fill(0.0)
    for row in range(replies):
        if labels[actions + row] < actions:
            mix[labels[actions + row]] = max(tableau[row, actions], 0.0) / tableau[replies, actions]
    return float(lowest + (highest - lowest) * (1 / tableau[replies, actions] - 1))


@compiled
def _maximise(tableau: Floats, column_labels: Integers, row_labels: Integers) -> None:
    columns, rows = len(column_labels), len(row_labels)
    for pivots in range(_PIVOTS_PER_VARIABLE * (rows + columns)):
        # The steepest column is quick but can cycle, so Bland's rule takes over in a long solve.
        is_careful = pivots > 2 * (rows + columns)
        column, first = -1, math.inf
        for other in range(columns):
            rank = float(column_labels[other]) if is_careful else tableau[rows, other]
            if tableau[rows, other] < -_TINY and rank < first:
                column, first = other, rank
        if column < 0:
            return
        row = _leaving_row(tableau, column, row_labels)
        if row < 0:
            break
        _pivot(tableau, row, column)
        row_labels[row], column_labels[column] = column_labels[column], row_labels[row]
    raise SolverError("the simplex method did not solve a round's zero-sum game")


@compiled
def _leaving_row(tableau: Floats, column: int, row_labels: Integers) -> int:
    row, least = -1, math.inf
    for other in range(len(row_labels)):
        if tableau[other, column] > 100 * _TINY:
            ratio = max(tableau[other, -1], 0.0) / tableau[other, column]
            if ratio < least or (ratio == least and row_labels[other] < row_labels[row]):
                row, least = other, ratio
    return row


@compiled
def _pivot(tableau: Floats, row: int, column: int) -> None:
    inverse = 1 / tableau[row, column]
    tableau[row, column] = 1.0
    for index in range(tableau.shape[1]):
        tableau[row, index] *= inverse
    for other in range(len(tableau)):
        if other != row:
            factor = tableau[other, column]
            tableau[other, column] = 0.0
            for index in range(tableau.shape[1]):
                tableau[other, index] -= factor * tableau[row, index]
