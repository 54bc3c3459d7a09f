"""Long tables, with a row for each pair of an arrival and an item."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import InputError
from regretlab.core.wording import count_of
from regretlab.replay.columns import Columns

MOST_CELLS = 200_000_000


class Names(NamedTuple):
    """The columns that the user has named."""

    value: str | None = None
    arrival: str | None = None
    item: str | None = None


class Pairs(NamedTuple):
    """Arrivals and items are numbered in order of appearance."""

    arrivals: Integers
    items: Integers
    names: list[str]
    """Of the items."""
    firsts: Integers
    """The place of each arrival's first row."""

    def highest(self, columns: Columns, values: Floats) -> Floats:
        """Arrivals x items, with the highest value of a pair that comes again."""
        matrix = zeros(columns, len(self.firsts), len(self.names))
        np.maximum.at(matrix, (self.arrivals, self.items), values)
        if lower := int((matrix[self.arrivals, self.items] > values).sum()):
            raised = count_of(lower, "bid")
            columns.table.notes.append(f"Took each bidder's highest bid, which replaces {raised}.")
        return matrix

    def sparse(self, columns: Columns, values: Floats) -> sparse.csr_array:
        """Arrivals x items. A pair may come again only with the same value."""
        cells = self.arrivals * len(self.names) + self.items
        _, firsts, places = np.unique(cells, return_index=True, return_inverse=True)
        columns.require(values == values[firsts][places], "an earlier row gave this another value")
        kept = firsts[values[firsts] != 0]
        shape = len(self.firsts), len(self.names)
        return sparse.csr_array((values[kept], (self.arrivals[kept], self.items[kept])), shape)

    def matrix(self, columns: Columns, values: Floats) -> Floats:
        out = zeros(columns, len(self.firsts), len(self.names))
        matrix: Floats = self.sparse(columns, values).toarray(out=out)
        return matrix


def find_pairs(
    columns: Columns,
    names: Names,
    arrivals: Sequence[str],
    items: Sequence[str],
    needs_items: bool = True,
) -> Pairs | None:
    """Read the columns that the user names, or two with usual names. A wide table has none."""
    arrival, item = names.arrival or columns.find(*arrivals), names.item or columns.find(*items)
    if not (arrival and item) and not (names.arrival or names.item):
        return None
    if not arrival or (needs_items and not item):
        kind, flag = (items[0], "--item") if arrival else (arrivals[0], "--arrival")
        raise InputError(f"{columns.table.name}: name the column of {kind}s with {flag}")
    taken = [columns.take(name) for name in (arrival, item) if name]
    labels = [columns.table.labels(name) for name in taken]
    for name, label in zip(taken, labels, strict=True):
        columns.require(label.codes >= 0, f"{name!r} is empty")
        if name not in columns.kept:
            _require_unlike(columns, name, label.categories)
    columns.table.notes.append(f"Took the rows with one {taken[0]!r} as one {arrivals[0]}.")
    codes = [label.codes.astype(np.int64) for label in labels]
    firsts = np.unique(codes[0], return_index=True)[1]
    return Pairs(codes[0], codes[-1], list(labels[1].categories) if item else [], firsts)


def _require_unlike(columns: Columns, name: str, labels: pd.Index) -> None:
    """Ask about labels such as "north" and "north.", which would silently count as two."""
    plain = labels.str.lower().str.replace(r"[\s\x00-\x1f]+|^[.,;:*]+|[.,;:*]+$", "", regex=True)
    if plain.has_duplicates:
        first, second = labels[plain == plain[plain.duplicated()][0]][:2]
        raise InputError(
            f"{columns.table.name}: {first!r} and {second!r} in {name!r} may be the same; "
            f"spell them alike, or pass --keep {name!r} if they differ"
        )


def zeros(columns: Columns, *shape: int) -> Floats:
    require_cells(columns, *shape)
    return np.zeros(shape)


def require_cells(columns: Columns, *shape: int) -> None:
    if math.prod(shape) > MOST_CELLS:
        raise InputError(
            f"{columns.table.name} needs {' x '.join(f'{size:,}' for size in shape)} numbers, "
            f"above the limit of {MOST_CELLS:,}"
        )
