"""What each action of both players earns against the other's strategy."""

import math

import numpy as np

from regretlab.core.arrays import Flag, Floats
from regretlab.games.matrix.instances import Payoffs
from regretlab.games.seat import Seat
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import LEAST_POSITIVE, fill, is_within, set_mixture

# Two smaller tables stay in the processor's nearest cache, and reading them costs little.
_LARGE = 2500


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
        self.tables, self.table, self.total = Tables(payoffs), payoffs.row, total
        self.is_upward = False

    def write_utilities(self, row: Seat, column: Seat) -> None:
        if _plays_all(row.strategy) or _plays_all(column.strategy):
            _write_both(
                row.utilities, column.utilities, row.strategy, column.strategy,
                self.table, self.total, self.is_upward,
            )  # fmt: skip
            # The rows that were read last are still in the nearest cache, so they come first next.
            self.is_upward = not self.is_upward
        else:  # This way skips the actions that are not played.
            self.tables.write_utilities(row, column)


def tables_of(payoffs: Payoffs) -> Tables | _ConstantSum:
    total, is_large = payoffs.row.item(0) + payoffs.column.item(0), payoffs.row.size >= _LARGE
    if is_large and np.array_equal(total - payoffs.row, payoffs.column):
        return _ConstantSum(payoffs, total)
    return Tables(payoffs)


@inlined
def _plays_all(strategy: Floats) -> Flag:
    return is_within(strategy, LEAST_POSITIVE, math.inf)


@inlined
def _write_both(
    of_rows: Floats, of_columns: Floats, row: Floats, column: Floats, table: Floats, total: float,
    is_upward: bool,
) -> None:  # fmt: skip
    """of_rows = table @ column, and of_columns = row @ (total - table), four rows at a time."""
    fill(of_columns, 0.0)
    whole = len(row) - len(row) % 4
    for step in range(0, whole, 4):
        top = whole - 4 - step if is_upward else step
        of_rows[top], of_rows[top + 1], of_rows[top + 2], of_rows[top + 3] = _read_four(
            of_columns, column, total, table[top], table[top + 1], table[top + 2], table[top + 3],
            row[top], row[top + 1], row[top + 2], row[top + 3],
        )  # fmt: skip
    for action in range(whole, len(row)):
        of_rows[action] = _read_one(of_columns, column, total, table[action], row[action])


@entrywise
def _read_four(
    of_columns: Floats, column: Floats, total: float,
    first: Floats, second: Floats, third: Floats, fourth: Floats,
    first_chance: float, second_chance: float, third_chance: float, fourth_chance: float,
) -> tuple[float, float, float, float]:  # fmt: skip
    earned = np.sum(first * column), np.sum(second * column)
    more = np.sum(third * column), np.sum(fourth * column)
    upper = first_chance * (total - first) + second_chance * (total - second)
    of_columns += upper + (third_chance * (total - third) + fourth_chance * (total - fourth))
    return earned + more


@entrywise
def _read_one(
    of_columns: Floats, column: Floats, total: float, payoffs: Floats, chance: float
) -> float:
    of_columns += chance * (total - payoffs)
    return np.sum(payoffs * column)
