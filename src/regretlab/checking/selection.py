"""Choosing rows by conditions such as `metric=regret`, and splitting them into groups."""

import operator
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from regretlab.core.arrays import Flags
from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import count_of
from regretlab.tables import Table
from regretlab.tables.options import option
from regretlab.tables.table import fold_label

MOST_GROUPS = 1000
_COMPARISONS = {
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


def select_rows(table: Table, condition: str) -> Table:
    parts = re.split(f"({'|'.join(_COMPARISONS)})", condition, maxsplit=1)
    if len(parts) != 3:
        raise InputError(f"cannot read the condition {condition!r}: write it as metric=regret")
    name, sign, wanted = (part.strip() for part in parts)
    is_kept = _compare(table, table.column(name), sign, wanted)
    if not is_kept.any():
        raise InputError(f"{table.name}: no row has {condition}")
    table.notes.append(f"Kept {is_kept.sum():,} of {count_of(len(is_kept), 'row')}: {condition}.")
    return replace(table, frame=table.frame[is_kept])


def with_sizes(table: Table, size: str) -> Table:
    """Set aside rows without a size, such as a total, which would form a group of their own."""
    if size not in table.columns:
        return table
    is_empty = np.isnan(table.numbers(size))
    return table.without(is_empty, f"no {size}")


def require_one_group(table: Table, used: Collection[str | None]) -> None:
    """Where each row is a run, a label that some rows share may mark several experiments."""
    for column in table.columns:
        if column not in used and 1 < table.frame[column].nunique() <= len(table.frame) / 2:
            raise InputError(
                f"{table.name}: the runs differ in {column!r}; judge each group with "
                f"{option('by', column)}, or choose one with {option('where')}"
            )


def split(table: Table, columns: Sequence[str]) -> Iterator[tuple[str, Table]]:
    """The rows of each combination of labels, in order of appearance."""
    labels = [table.labels(column) for column in columns]
    for column, label in zip(columns, labels, strict=True):
        if label.isna().any():
            raise InputError(f"{table.place(label.isna().argmax())}: {column!r} is empty")
    codes = np.zeros(len(table.frame), dtype=np.int64)
    for label in labels:
        codes = pd.factorize(codes * len(label.categories) + label.codes)[0]
    if (count := codes.max() + 1) > MOST_GROUPS:
        raise InputError(f"{table.name}: {count:,} groups, above the limit of {MOST_GROUPS:,}")
    for rows in np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1]):
        name = ", ".join(label[rows[0]] for label in labels)
        yield name, replace(table, frame=table.frame.iloc[rows], notes=[*table.notes])


def _compare(table: Table, column: str, sign: str, wanted: str) -> Flags:
    is_ordering = sign not in ("=", "==", "!=")
    is_numbers = (
        table.is_numeric(column) if is_ordering else table.numbers_if_all(column) is not None
    )
    if is_numbers and not pd.api.types.is_bool_dtype(table.frame[column]):
        try:
            number = float(wanted)
        except ValueError:
            raise InputError(f"{column!r} holds numbers, and {wanted!r} is not one") from None
        return np.asarray(_COMPARISONS[sign](table.numbers(column), number))
    labels = table.labels(column)
    if is_ordering:
        raise InputError(f"{column!r} holds text, so it can only be compared with = or !=")
    spellings = {fold_label(label): label for label in labels.categories}
    if fold_label(wanted) not in spellings:
        raise InputError(f"{table.name}: {unknown_name(column, wanted, labels.categories)}")
    return np.asarray(_COMPARISONS[sign](labels, spellings[fold_label(wanted)]))
