"""Sums that stay accurate to the last digit over millions of terms."""

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import compiled, inlined


@inlined
def rounding_of_sum(left: float, right: float) -> float:
    """Exactly what floating point leaves out of left + right (Knuth's two-sum)."""
    total = left + right
    right_part = total - left
    return (left - (total - right_part)) + (right - right_part)


def column_sums(table: Floats) -> Floats:
    sums, errors = np.zeros((2, table.shape[1]))
    _add_rows(sums, errors, table)
    return np.add(sums, errors)


@compiled
def _add_rows(sums: Floats, errors: Floats, table: Floats) -> None:
    for row in range(len(table)):
        for column in range(len(sums)):
            errors[column] += rounding_of_sum(sums[column], table[row, column])
            sums[column] += table[row, column]
