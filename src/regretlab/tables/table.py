"""A user's table, with columns found by name and errors that name the cell."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import count_of, some
from regretlab.tables import numbers
from regretlab.tables.numbers import Decimal
from regretlab.tables.options import option

RUN, POSITION, VALUE = "run", "place in row", "value"
"""The columns of a matrix, which is kept with a row for each of its cells."""
_SAMPLE = 1000


@dataclass(frozen=True)
class Table:
    """Cells are still as the file had them; `numbers` and `labels` convert a column."""

    name: str
    frame: pd.DataFrame
    """Indexed by row number, as an editor or a spreadsheet shows it."""
    notes: list[str] = field(default_factory=list)
    """Sentences on how the table was read, and on what was set aside."""
    decimal: Decimal | None = None
    """The decimal mark, if the user has stated it."""
    is_point_usual: bool = True
    """False for semicolon-separated text, where 1.024 may well mean 1024."""
    is_matrix: bool = False
    lists: dict[str, pa.Array] = field(default_factory=dict)
    """Columns with a list of numbers in each cell. They are not in the frame."""
    fields: dict[str, str] = field(default_factory=dict)
    """The short name of each column that came from a struct."""
    files: tuple[tuple[int, str], ...] = ()
    """For several files in one table: what was added to each one's row numbers, and its name."""

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    def find(self, name: str) -> str | None:
        """The column of this name. Letter case and spacing count only to break a tie."""
        if name in self.frame.columns:
            return name
        matches = self._by_spelling.get(fold_name(name), [])
        if len(matches) > 1:
            raise InputError(f"{self.name}: {name!r} could be {matches[0]!r} or {matches[1]!r}")
        return matches[0] if matches else None

    def column(self, name: str) -> str:
        """Like `find`, but the column must exist."""
        if (found := self.find(name)) is None:
            raise InputError(f"{self.name}: {unknown_name('column', name, self.columns)}")
        return found

    def row(self, position: int) -> str:
        """`row 7`, or `row 7 of a.csv` in a table of several files."""
        number = self.frame.index[position]
        if not self.files:
            return f"row {number}"
        offset, name = self.files[bisect_left(self.files, (number, "")) - 1]
        return f"row {number - offset} of {name}"

    def place(self, position: int) -> str:
        return f"{self.name}, {self.row(position)}"

    def cell(self, position: int, column: str) -> str:
        cell = self.frame[column].iloc[position]
        content = "" if pd.isna(cell) else str(cell).strip()[:40]
        across = self.frame[POSITION].iloc[position] if self.is_matrix else repr(column)
        return f"{self.place(position)}, column {across}: {content!r}"

    def note_set_aside(self, positions: Integers, cause: str) -> None:
        count = len(positions)
        if self.is_matrix:
            self.notes.append(f"Set aside {count_of(count, 'cell')} with {cause}.")
            return
        rows = [self.row(position).removeprefix("row ") for position in positions[:4]]
        listed = ", ".join(rows) + (f" and {count - 4:,} more" if count > 4 else "")
        self.notes.append(f"Set aside {count_of(count, 'row')} with {cause} (row {listed}).")

    def without(self, is_unwanted: Flags, cause: str) -> "Table":
        if not is_unwanted.any():
            return self
        if is_unwanted.all():
            raise InputError(f"{self.name}: every row has {cause}")
        self.note_set_aside(np.flatnonzero(is_unwanted), cause)
        return replace(self, frame=self.frame[~is_unwanted])

    def is_numeric(self, column: str) -> bool:
        """Whether any cell is a number or a spreadsheet's error.

        One is enough, so that odd cells are refused by `numbers` and never hide a column.
        """
        cells = self.frame[column]
        if pd.api.types.is_numeric_dtype(cells):
            return bool(cells.notna().any())
        return numbers.has_number(cells)

    def is_empty(self, column: str) -> bool:
        cells = self.frame[column]
        return all(numbers.filled_text(part).empty for part in (cells.head(20), cells))

    def numbers(self, column: str) -> Floats:
        """The column as floats, with NaN for empty cells and for marks such as n/a."""
        cells = self.frame[column]
        if pd.api.types.is_numeric_dtype(cells):
            floats: Floats = cells.to_numpy(dtype=np.float64, na_value=np.nan)
            return floats
        if column not in self._converted:
            plain = None if self.decimal == "," else numbers.plain_floats(cells)
            self._converted[column] = self._as_typed(column) if plain is None else plain
        return self._converted[column]

    def numbers_if_all(self, column: str) -> Floats | None:
        """The column as floats, unless some cell is not a number."""
        try:
            return self.numbers(column) if self.is_numeric(column) else None
        except InputError:
            return None

    def labels(self, column: str) -> pd.Categorical:
        """The column as trimmed text, in order of appearance. `UCB` after `ucb` is `ucb`."""
        codes, distinct = pd.factorize(self.frame[column])
        spelt = [str(label).strip() for label in distinct]
        for code, label in enumerate(spelt):
            if label.startswith("#") and re.fullmatch(numbers.ERROR, label):
                raise self._unreadable(int(np.argmax(codes == code)), column)
        firsts: dict[str, str] = {}
        names = [firsts.setdefault(fold_label(label), label) or None for label in spelt]
        merges = [
            f"{old!r} as {new!r}"
            for old, new in zip(spelt, names, strict=True)
            if new and old != new
        ]
        if merges:
            self.notes.append(f"In {column!r}, read {some(merges)}.")
        merged, categories = pd.factorize(np.array([*names, None], dtype=object))
        return pd.Categorical.from_codes(merged[codes], categories)

    def _as_typed(self, column: str) -> Floats:
        text = numbers.filled_text(self.frame[column].reset_index(drop=True))
        floats = np.full(len(self.frame), np.nan)
        floats[text.index] = numbers.to_floats(text, self._decimal_of(column, text))
        return floats

    def _decimal_of(self, column: str, text: pd.Series) -> Decimal:
        allowed = (self.decimal,) if self.decimal else numbers.MARKS
        fitting = numbers.fitting_marks(text).intersection(allowed)
        if not fitting:
            readings = [text.str.fullmatch(numbers.pattern(mark)) for mark in allowed]
            row = int(max(readings, key=lambda is_number: is_number.sum()).idxmin())
            if any(is_number[row] for is_number in readings):
                raise InputError(f"{self.cell(row, column)} has another decimal mark than the rest")
            raise self._unreadable(row, column)
        if len(fitting) == 2:
            is_marked = text.str.contains("[.,]")
            if not is_marked.any():
                return "."
            row, fitting = int(is_marked.idxmax()), self._shown_marks
            # Three decimals in every cell are a format. Beside 980, they may be a grouping.
            is_format = (is_marked | (text == "0")).all() and "," not in text[row]
            if self.is_point_usual and is_format and "," not in fitting:
                return "."
            if len(fitting) != 1:
                raise InputError(
                    f"{self.cell(row, column)} may be a decimal or a thousands grouping; "
                    f"state the decimal mark with {option('decimal')}"
                )
        (mark,) = fitting
        if mark == "," and (note := "Read commas as decimal marks.") not in self.notes:
            self.notes.append(note)
        return mark

    def _unreadable(self, position: int, column: str) -> InputError:
        is_error = re.fullmatch(numbers.ERROR, str(self.frame[column].iloc[position]).strip())
        cause = "is a spreadsheet's error" if is_error else "is not a number"
        return InputError(f"{self.cell(position, column)} {cause}; correct the cell or empty it")

    @cached_property
    def _converted(self) -> dict[str, Floats]:
        return {}

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        spellings = defaultdict(list)
        for column in self.columns:
            for name in {column, self.fields.get(column, column)}:
                spellings[fold_name(name)].append(column)
        return spellings

    @cached_property
    def _shown_marks(self) -> set[Decimal]:
        sample = self.frame.head(_SAMPLE).select_dtypes(exclude="number")
        return numbers.shown_marks(cells for _, cells in sample.items())


def fold_label(label: str) -> str:
    """Letter case, and how an accent is encoded, do not tell labels apart."""
    return unicodedata.normalize("NFKC", label).casefold()


def fold_name(name: str) -> str:
    return re.sub(r"[\s_-]+|\.(?!\d)", "", name).casefold()


def words(name: str) -> str:
    """AuctionID, auction_id and Auction Id. all become "auction id"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_./()-]", " ", name).casefold().split())
