"""Rows and columns that may be totals or averages of the others.

There are two signs: a name such as "Total", and the arithmetic. With both, the row or column is
set aside. With one, the user is asked.
"""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import pandas as pd

from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.errors import InputError
from regretlab.tables.numbers import TEXT
from regretlab.tables.options import option
from regretlab.tables.table import Table, words

TOTAL = "(?:sub|grand ?)?totals?|sum|summe|gesamt|average|avg|mean|median|std|stdev"
_SEARCHED_ROWS = 1000
"""An unmarked total is looked for this far from the top, and in the last three rows."""
_SEARCHED_COLUMNS = 12
_CONVINCING_TERMS = 4


def without_totals(
    table: Table, columns: Sequence[str], skip_rows: Collection[int], keep_rows: Collection[int]
) -> Table:
    """Set aside the rows of totals, and those in `skip_rows`. Those in `keep_rows` are data."""
    index = table.frame.index
    if unknown := [row for row in (*skip_rows, *keep_rows) if row not in index]:
        raise InputError(f"{table.name} has no row {unknown[0]} of data")
    is_skipped, is_kept = index.isin(list(skip_rows)), index.isin(list(keep_rows))
    read = {name: table.numbers_if_all(name) for name in columns[:_SEARCHED_COLUMNS]}
    is_named, is_plain = np.zeros((2, len(index)), dtype=bool)
    for name in (name for name, values in read.items() if values is None):
        named, plain = _named_rows(table.frame[name])
        is_named |= named & ~is_kept
        is_plain |= plain
    is_bare = table.frame[columns[0]].isna().to_numpy()
    is_searched = is_named | is_bare
    is_searched[:_SEARCHED_ROWS] = is_searched[-3:] = True
    rows = np.flatnonzero(is_searched & ~is_kept & ~is_skipped)
    numbers = [values for values in read.values() if values is not None]
    adds_up = np.zeros(len(index), dtype=bool)
    adds_up[rows] = _adds_up(numbers, rows, is_named | is_skipped, is_bare[rows])

    is_doubtful = ((adds_up & ~is_named) | (is_named & is_plain & ~adds_up)) & ~is_skipped
    if is_doubtful.any():
        place = int(is_doubtful.argmax())
        sign = "is named like" if is_named[place] else "has the numbers of"
        row = int(index[place])
        raise InputError(
            f"{table.place(place)}: the row {sign} a total or an average; leave it out with "
            f"{option('skip_row', row)}, or use it with {option('keep_row', row)}"
        )
    return table.without(is_skipped | adds_up, "totals" if adds_up.any() else "a request to skip")


def total_columns(names: Sequence[str], values: Sequence[Floats]) -> Iterator[tuple[str, bool]]:
    """Each column that may sum up the others, and whether it certainly does."""
    if not names:
        return
    cells = np.nan_to_num(np.column_stack([column[:_SEARCHED_ROWS] for column in values]))
    is_named = np.array([bool(re.search(rf"\b({TOTAL})\b", words(name))) for name in names])
    plain = cells[:, ~is_named]
    ranked = np.sort(np.c_[np.full((len(cells), 2), -np.inf), plain], axis=1)
    for name, column, named in zip(names, cells.T, is_named, strict=True):
        others = plain.shape[1] - (not named)
        total = plain.sum(axis=1) - (0 if named else column)
        is_top = (column == ranked[:, -1]) & (named | (column == ranked[:, -2]))
        matches = others > 1 and (
            np.allclose(column, total, rtol=2e-3, atol=0)
            or np.allclose(column, total / others, rtol=5e-2 if named else 2e-3, atol=0)
            or bool(is_top.all())
        )
        if named or (matches and len(np.unique(column)) > 3):
            yield name, bool(named and matches)


def _named_rows(cells: pd.Series) -> tuple[Flags, Flags]:
    """The rows whose label mentions a total, and those where it is not a name that recurs."""
    codes, distinct = pd.factorize(cells)
    labels = pd.Series(np.asarray(distinct), dtype=object).astype(TEXT).str.lower().str.strip(" :")
    mentions = labels.str.contains(f"(?:^|[^a-z])(?:{TOTAL})(?:$|[^a-z])").to_numpy(dtype=bool)
    is_single = np.bincount(codes + 1, minlength=len(labels) + 1)[1:] == 1
    is_plain = mentions & (is_single | labels.str.fullmatch(f"(?:{TOTAL})").to_numpy(dtype=bool))
    return np.append(mentions, False)[codes], np.append(is_plain, False)[codes]


def _adds_up(columns: Sequence[Floats], rows: Integers, is_out: Flags, is_bare: Flags) -> Flags:
    """Whether each of the rows sums or averages those above it, its block, or those below it.

    The less else marks a row, the more the arithmetic must show.
    """
    height, is_named = len(is_out), is_out[rows]
    breaks = np.concatenate([[0], np.flatnonzero(is_out) + 1])
    block = np.searchsorted(breaks, rows, side="right")
    below = rows + 1, np.where(rows == 0, height, rows + 1)
    spans = [(0 * rows, rows), (breaks[block - 1], rows), below]
    sums, means = np.zeros((2, len(spans), len(rows)), dtype=int)
    filled, is_evident = np.zeros(len(rows), dtype=int), np.zeros(len(rows), dtype=bool)
    is_last = rows >= height - 3
    is_edge = is_last | (rows == 0)
    for column in columns:
        terms = np.where(is_out | ~np.isfinite(column), 0, column)
        running = [np.append(0, np.cumsum(part)) for part in (terms, terms != 0, ~is_out)]
        value, is_one_signed = column[rows], terms.min() >= 0
        filled += ~np.isnan(value)
        for span, (start, stop) in enumerate(spans):
            total, nonzero, count = (part[stop] - part[start] for part in running)
            mean = total / np.maximum(count, 1)
            is_sum = np.isclose(value, total, rtol=1e-4, atol=0) & (nonzero > 1 - is_named)
            is_mean = np.isclose(value, mean, rtol=np.where(is_named, 5e-2, 2e-2), atol=0)
            sums[span] += is_sum
            means[span] += is_mean & (count > 1)
            # A mean to the last digit, and a sum of many terms, are no accident.
            is_exact = np.isclose(value, mean, rtol=1e-9, atol=0) & (value != np.round(value, 2))
            is_many = (nonzero >= _CONVINCING_TERMS) & (np.abs(value) > 1.01 * np.abs(mean))
            is_varied = value != column[rows - 1]
            is_evident |= is_edge & is_many & is_sum & is_one_signed
            is_evident |= is_edge & is_exact & is_varied & (count >= _CONVINCING_TERMS)
    all_sums, all_means = (((hits == filled) & (hits > 0)).any(axis=0) for hits in (sums, means))
    is_marked = is_bare & (all_sums | (all_means & is_last))
    is_unmarked = all_sums & (filled > 1) & (rows >= 3)
    found: Flags = np.where(
        is_named, sums.any(axis=0) | all_means, is_evident | is_marked | is_unmarked
    )
    return found
