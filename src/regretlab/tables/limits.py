"""The largest tables that are read."""

from regretlab.core.errors import InputError

MOST_CELLS = 400_000_000
MOST_MATRIX_CELLS = 100_000_000
MOST_TEXT_BYTES = 2 * 10**9
MOST_WORKBOOK_BYTES = 500 * 10**6
"""After unzipping."""
MOST_FILES = 100_000


def refuse_above(name: object, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"{name}: more than the limit of {limit:,} {unit}")
