"""Choosing a table's columns, and turning them into checked arrays with a row for each arrival."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.errors import InputError
from regretlab.tables import Table
from regretlab.tables.table import fold_label
from regretlab.verdicts.wording import count_of, some

MOST_CELLS = 200_000_000

_IDENTIFIER = re.compile(r"(.+ )?(id|date|timestamp)|unnamed.*|column \d+|")
_MAYBE_LABEL = re.compile(
    r"(.+ )?(index|nr|no|number|#)|row|t|round|arrival|order|buyer|auction|customer|user"
)
_QUANTITY = re.compile(r"[$€£]?\s*-?\d+([.,]\d+)*\s*[^\d\s:/-]*")
_ANSWERS = {"yes": 1, "y": 1, "true": 1, "x": 1, "no": 0, "n": 0, "false": 0}
_REQUIREMENTS: dict[str, Callable[[Floats], Flags]] = {
    "finite": np.isfinite,
    "non-negative": lambda column: column >= 0,
    "positive": lambda column: column > 0,
    "0 or 1": lambda column: (column == 0) | (column == 1),
}
_LEAST_ROWS_FOR_A_PATTERN = 5
_CHOOSE = "say which it is with --ignore COL or --keep COL"


class Columns:
    """The columns of a table that have not been used yet."""

    def __init__(self, table: Table, ignore: Sequence[str], keep: Sequence[str]) -> None:
        self.table = table
        ignored = {table.column(name) for name in ignore}
        self.unused = [name for name in table.columns if name not in ignored]
        self._kept = {table.column(name) for name in keep}
        self._converted: dict[str, Floats] = {}
        self._drop_totals()
        if table.frame.empty:
            raise InputError(f"{table.name} has no rows")

    @property
    def rows(self) -> Integers:
        """Each arrival's row in the file."""
        return np.asarray(self.table.frame.index, dtype=np.int64)

    def find(self, *names: str) -> str | None:
        """An unused column with one of these names, perhaps followed by "id" or "name"."""
        wanted = {f"{name}{ending}" for name in names for ending in ("", " id", "id", " name")}
        return next((column for column in self.unused if _words(column) in wanted), None)

    def take(self, name: str) -> str:
        if (column := self.table.column(name)) not in self.unused:
            raise InputError(f"{self.table.name}: the column {column!r} is ignored or used twice")
        self.unused.remove(column)
        return column

    def numbers(self, name: str, requirement: str = "finite") -> Floats:
        """One column, in which every cell must be filled."""
        return self.matrix([self.take(name)], requirement, is_empty_zero=False)[:, 0]

    def rest(self, kind: str, named: Sequence[str] = (), may_be_none: bool = False) -> list[str]:
        """The columns of numbers that are left, apart from those that only label the rows."""
        wanted = self._kept | {self.table.column(name) for name in named}
        chosen = [name for name in self.unused if name in wanted or self._holds_data(name)]
        if labels := [repr(name) for name in self.unused if name not in chosen]:
            self.table.notes.append(f"Left out {some(labels)}, taken to be labels or text.")
        if not chosen and not may_be_none:
            raise InputError(f"{self.table.name} has no column of numbers for the {kind}")
        for name in set(chosen) - wanted:
            values = self._read(name)
            if len(values) >= 2 * _LEAST_ROWS_FOR_A_PATTERN and (np.diff(values) == 1).all():
                raise InputError(
                    f"{self.table.name}: the column {name!r} counts up by 1, like a row number; "
                    f"{_CHOOSE}"
                )
        self.table.notes.append(f"The {kind} are {some(list(map(repr, chosen)), 8) or 'none'}.")
        self.unused = []
        return chosen

    def matrix(self, names: Sequence[str], requirement: str, is_empty_zero: bool = True) -> Floats:
        values = np.empty((len(self.table.frame), len(names)))
        empties = 0
        for index, name in enumerate(names):
            column = self._read(name)
            is_empty = np.isnan(column)
            if not is_empty_zero:
                self.require(~is_empty, f"{name!r} is empty")
            empties += int(is_empty.sum())
            values[:, index] = column = np.where(is_empty, 0, column)
            is_valid = np.isfinite(column) & _REQUIREMENTS[requirement](column)
            self.require(is_valid, f"{name!r} must be {requirement}")
        if empties:
            self.table.notes.append(f"Read {count_of(empties, 'empty cell')} as 0.")
        return values

    def require(self, is_valid: Flags, problem: str) -> None:
        if not is_valid.all():
            raise InputError(f"{self.table.place(int(np.argmin(is_valid)))}: {problem}")

    def pivot(self, row: str, column: str, values: Floats) -> tuple[Floats, list[str], Integers]:
        """A long table as a matrix, with its column names and the first file row of each row."""
        rows, columns = (self.table.labels(self.take(name)) for name in (row, column))
        self.require((rows.codes >= 0) & (columns.codes >= 0), f"{row!r} or {column!r} is empty")
        shape = len(rows.categories), len(columns.categories)
        if shape[0] * shape[1] > MOST_CELLS:
            raise InputError(
                f"{self.table.name} has {shape[0]:,} x {shape[1]:,} pairs of {row} and {column}, "
                f"above the limit of {MOST_CELLS:,}"
            )
        cells = rows.codes.astype(np.int64) * shape[1] + columns.codes
        matrix = np.zeros(shape)
        matrix.flat[cells] = values
        self.require(matrix.flat[cells] == values, f"this {row} and {column} come again later")
        self.table.notes.append(f"Read a row for each {row} and {column}.")
        firsts = np.unique(rows.codes, return_index=True)[1]
        return matrix, list(columns.categories), self.rows[firsts]

    def require_one_row_each(self, kind: str, layout: str) -> None:
        """Refuse a long table that would pass for a wide one, since a label of it repeats."""
        for name in set(self.unused) - self._kept:
            is_label = _words(name).partition(" ")[0] == kind or _words(name).endswith(" id")
            if is_label and self.table.frame[name].dropna().duplicated().any():
                raise InputError(
                    f"{self.table.name}: {name!r} repeats, but each row must be one {kind}; for a "
                    f"long table, name the columns {layout}; or else --ignore it"
                )

    def _holds_data(self, name: str) -> bool:
        """Whether an unclaimed column is data or a label. Where it could be either, ask."""
        cells = self.table.frame[name]
        if _IDENTIFIER.fullmatch(_words(name)) or pd.api.types.is_datetime64_any_dtype(cells):
            return False
        is_label_name = _MAYBE_LABEL.fullmatch(_words(name))
        if not self._is_numbers(name):
            sample = cells.dropna().head(100).astype(str).str.strip()
            if not is_label_name and len(sample) and all(map(_QUANTITY.fullmatch, sample)):
                raise InputError(
                    f"{self.table.name}: {name!r} holds quantities such as {sample.iloc[0]!r}; "
                    "write plain numbers, or leave it out with --ignore"
                )
            return False
        if not is_label_name:
            return True
        values = self._read(name)
        if len(np.unique(values)) == len(values) > 2 and (values == np.round(values)).all():
            return False
        raise InputError(f"{self.table.name}: {name!r} may be a label or data; {_CHOOSE}")

    def _is_numbers(self, name: str) -> bool:
        return self.table.is_numeric(name) or self._is_answers(name)

    def _is_answers(self, name: str) -> bool:
        cells = self.table.frame[name]
        if self.table.is_numeric(name):
            return False
        words = {fold_label(str(word).strip()) for word in cells.dropna().unique()} - {""}
        return bool(words) and words <= _ANSWERS.keys()

    def _read(self, name: str) -> Floats:
        if name not in self._converted:
            if self._is_answers(name):
                words = self.table.frame[name].astype("string").str.strip().str.casefold()
                self._converted[name] = np.asarray(words.map(_ANSWERS), dtype=np.float64)
            else:
                self._converted[name] = self.table.numbers(name)
        return self._converted[name][: len(self.table.frame)]

    def _drop_totals(self) -> None:
        """A last row that is labelled as a total, or is the sum of the others, is no arrival."""
        frame = self.table.frame
        if len(frame) < 3:
            return
        words = {str(cell).strip(" :").casefold() for cell in frame.iloc[-1]}
        is_total = bool(words & {"total", "totals", "sum", "grand total"})
        if not is_total and len(frame) > _LEAST_ROWS_FOR_A_PATTERN:
            numeric = [
                name
                for name in self.unused
                if self._is_numbers(name) and not _is_named_as_label(name)
            ]
            is_total = bool(numeric) and all(_ends_in_its_sum(self._read(name)) for name in numeric)
        if is_total:
            self.table.note_set_aside(np.array([len(frame) - 1]), "totals")
            self.table = replace(self.table, frame=frame.iloc[:-1])


def stock_of(columns: Columns, stocks: Sequence[str], kind: str) -> tuple[list[str], Floats]:
    """The columns that are left, and their stock from `AMOUNT` or `NAME=AMOUNT` options."""
    amounts: dict[str, float] = {}
    for stock in stocks:
        name, _, amount = stock.rpartition("=")
        try:
            value = float(amount)
        except ValueError:
            raise InputError(f"--stock takes AMOUNT or NAME=AMOUNT, not {stock!r}") from None
        if not 0 < value < np.inf:
            raise InputError(f"--stock must be positive, not {stock!r}")
        column = name and columns.table.column(name)
        if column in amounts or (column and column not in columns.unused):
            raise InputError(f"--stock {stock!r} repeats a stock, or names a column that has none")
        amounts[column] = value
    names = columns.rest(kind, named=list(filter(None, amounts)))
    for name in names:
        if name not in amounts and "" not in amounts:
            raise InputError(
                f"the column {name!r} has no stock; give it with --stock NAME=AMOUNT, or leave "
                "the column out with --ignore"
            )
    return names, np.array([amounts.get(name) or amounts[""] for name in names])


def _ends_in_its_sum(values: Floats) -> bool:
    total = np.nansum(values[:-1])
    return bool(np.isclose(values[-1], total, rtol=1e-4) and total > np.nanmax(values[:-1]))


def _is_named_as_label(name: str) -> bool:
    return any(pattern.fullmatch(_words(name)) for pattern in (_IDENTIFIER, _MAYBE_LABEL))


def _words(name: str) -> str:
    """AuctionID, auction_id and Auction Id. all become "auction id"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name).casefold().split())
