"""What each action of both players earns against the other's strategy."""

import numpy as np

from regretlab.core.arrays import Flag, Floats
from regretlab.games.matrix.instances import Payoffs
from regretlab.games.seat import Seat
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import add_scaled, aligned, dot, fill, set_mixture, set_scaled

# Two smaller tables stay in the processor's nearest cache, and reading them costs little.
_LARGE = 2500
_MOST_RANGES = 100


@compiled
class Tables:
    """Each player's payoffs, as the other's action x its own."""

    def __init__(self, payoffs: Payoffs) -> None:
        self.of_row, self.of_column = np.ascontiguousarray(payoffs.row.T), payoffs.column

    def write_utilities(self, row: Seat, column: Seat) -> None:
        set_mixture(row.utilities, column.strategy, self.of_row)
        set_mixture(column.utilities, row.strategy, self.of_column)


@compiled
class _ConstantSum:
    """The payoffs add up to `total`, so one reading of the row player's table serves both."""

    def __init__(self, payoffs: Payoffs, total: float) -> None:
        self.tables, self.total, self.is_upward = Tables(payoffs), total, False
        # Columns of zeros align the rows, and the two vectors that are read with each.
        rows, columns = payoffs.row.shape
        padded = aligned(rows + 2, columns)
        self.table, self.strategy, self.losses = padded[:rows], padded[rows], padded[rows + 1]
        padded[:], self.table[:, :columns] = 0, payoffs.row

    def write_utilities(self, row: Seat, column: Seat) -> None:
        mass, row_plays_all = _support(row.strategy)
        if not (row_plays_all or _support(column.strategy)[1]):
            self.tables.write_utilities(row, column)  # This skips the actions that are not played.
            return
        columns = len(column.strategy)
        set_scaled(self.strategy[:columns], 1.0, column.strategy)
        _multiply_both_ways(
            row.utilities, self.losses, row.strategy, self.table, self.strategy, self.is_upward
        )
        _write_remainders(column.utilities, mass * self.total, self.losses[:columns])
        # The rows that were read last are still in the nearest cache, so they come first next.
        self.is_upward = not self.is_upward


def tables_of(payoffs: Payoffs) -> Tables | _ConstantSum:
    row, column = payoffs
    total = row.item(0) + column.item(0)
    # Subtracting from a total far above the range of the payoffs would cost digits.
    is_suited = row.size >= _LARGE and abs(total) <= _MOST_RANGES * np.ptp(column)
    if is_suited and np.array_equal(total - row, column):
        return _ConstantSum(payoffs, total)
    return Tables(payoffs)


@entrywise
def _support(strategy: Floats) -> tuple[float, Flag]:
    """Its sum, and whether it plays every action."""
    return np.sum(strategy), np.all(strategy > 0)


@entrywise
def _write_remainders(remainders: Floats, total: float, parts: Floats) -> None:
    remainders[:] = total - parts


@inlined
def _multiply_both_ways(
    by_row: Floats, by_column: Floats, left: Floats, table: Floats, right: Floats, is_upward: bool
) -> None:
    """by_row = table @ right, and by_column = left @ table, four rows at a time."""
    fill(by_column, 0.0)
    whole = len(left) - len(left) % 4
    for step in range(0, whole, 4):
        top = whole - 4 - step if is_upward else step
        by_row[top], by_row[top + 1], by_row[top + 2], by_row[top + 3] = _read_four(
            by_column, right, table[top], table[top + 1], table[top + 2], table[top + 3],
            left[top], left[top + 1], left[top + 2], left[top + 3],
        )  # fmt: skip
    for action in range(whole, len(left)):
        by_row[action] = dot(table[action], right)
        add_scaled(by_column, left[action], table[action])


@entrywise
def _read_four(
    by_column: Floats, right: Floats, first: Floats, second: Floats, third: Floats, fourth: Floats,
    first_weight: float, second_weight: float, third_weight: float, fourth_weight: float,
) -> tuple[float, float, float, float]:  # fmt: skip
    upper = np.sum(first * right), np.sum(second * right)
    lower = np.sum(third * right), np.sum(fourth * right)
    by_column += (first_weight * first + second_weight * second) + (
        third_weight * third + fourth_weight * fourth
    )
    return upper + lower
