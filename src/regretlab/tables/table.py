"""A user's table, with columns found by name and errors that name the cell."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import InputError, unknown_name
from regretlab.tables import numbers
from regretlab.tables.numbers import Decimal
from regretlab.verdicts.wording import count_of, some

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

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    def find(self, name: str) -> str | None:
        """The column of this name. Letter case and spacing count only to break a tie."""
        if name in self.frame.columns:
            return name
        matches = [column for column in self.columns if _fold(column) == _fold(name)]
        if len(matches) > 1:
            raise InputError(f"{self.name}: {name!r} could be {matches[0]!r} or {matches[1]!r}")
        return matches[0] if matches else None

    def column(self, name: str) -> str:
        """Like `find`, but the column must exist."""
        if (found := self.find(name)) is None:
            raise InputError(f"{self.name}: {unknown_name('column', name, self.columns)}")
        return found

    def place(self, position: int) -> str:
        return f"{self.name}, row {self.frame.index[position]}"

    def note_set_aside(self, positions: Integers, cause: str) -> None:
        listed = some(self.frame.index[positions])
        rows = count_of(len(positions), "row")
        self.notes.append(f"Set aside {rows} with {cause} (row {listed}).")

    def is_numeric(self, column: str) -> bool:
        """Whether the column is meant to hold numbers, going by most of its first cells."""
        cells = self.frame[column]
        if pd.api.types.is_numeric_dtype(cells):
            return bool(cells.notna().any())
        text = numbers.filled_text(cells.dropna().head(_SAMPLE))
        either = "|".join(map(numbers.pattern, numbers.MARKS))
        return bool(2 * text.str.fullmatch(f"(?:{either})").sum() > len(text))

    def numbers(self, column: str) -> Floats:
        """The column as floats, with NaN for empty cells and for marks such as n/a."""
        cells = self.frame[column]
        if not pd.api.types.is_numeric_dtype(cells):
            text = numbers.filled_text(cells)
            cells = numbers.to_floats(text, self._decimal_of(column, text)).reindex(cells.index)
        floats: Floats = cells.to_numpy(dtype=np.float64, na_value=np.nan)
        return floats

    def labels(self, column: str) -> pd.Categorical:
        """The column as trimmed text, in order of appearance. `UCB` after `ucb` is `ucb`."""
        codes, distinct = pd.factorize(self.frame[column])
        spelt = [str(label).strip() for label in distinct]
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

    def _decimal_of(self, column: str, text: pd.Series) -> Decimal:
        allowed = (self.decimal,) if self.decimal else numbers.MARKS
        fitting = numbers.fitting_marks(text).intersection(allowed)
        if not fitting:
            readings = [text.str.fullmatch(numbers.pattern(mark)) for mark in allowed]
            row = max(readings, key=lambda is_number: is_number.sum()).idxmin()
            is_mixed = any(is_number[row] for is_number in readings)
            cause = "has another decimal mark than the rest" if is_mixed else "is not a number"
            raise InputError(f"{self._cell(row, column, text)} {cause}")
        if len(fitting) == 2:
            marked = text[text.str.contains("[.,]")]
            if marked.empty:
                return "."
            fitting = self._shown_marks
            if self.is_point_usual and "," not in fitting and "," not in marked.iloc[0]:
                return "."
            if len(fitting) != 1:
                raise InputError(
                    f"{self._cell(marked.index[0], column, text)} may be a decimal or a thousands "
                    "grouping; state the decimal mark with --decimal"
                )
        (mark,) = fitting
        if mark == "," and (note := "Read commas as decimal marks.") not in self.notes:
            self.notes.append(note)
        return mark

    @cached_property
    def _shown_marks(self) -> set[Decimal]:
        sample = self.frame.head(_SAMPLE).select_dtypes(exclude="number")
        return numbers.shown_marks(cells for _, cells in sample.items())

    def _cell(self, row: int, column: str, text: pd.Series) -> str:
        return f"{self.name}, row {row}, column {column!r}: {text[row][:40]!r}"


def fold_label(label: str) -> str:
    """Letter case, and how an accent is encoded, do not tell labels apart."""
    return unicodedata.normalize("NFKC", label).casefold()


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
