"""Choosing a table's columns, and turning them into checked arrays with a row for each arrival."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.errors import InputError
from regretlab.core.wording import count_of, some
from regretlab.tables import Table
from regretlab.tables.numbers import MISSING
from regretlab.tables.table import words
from regretlab.tables.totals import total_columns, without_totals

_IDENTIFIER = re.compile(r"(.+ )?(id|date|timestamp)|unnamed.*|column \d+|")
_ARRIVAL = re.compile(
    r"row|t|round|arrival|order|buyer|auction|lot|customer|user|basket|impression|query"
)
_MAYBE_LABEL = re.compile(rf"(.+ )?(index|nr|no|number|#|code|name)|{_ARRIVAL.pattern}")
_QUANTITY = re.compile(r"[$€£]?\s*-?\d+([.,]\d+)*\s*[^\d\s:/-]*")
_ANSWERS = {"yes": 1, "y": 1, "true": 1, "x": 1, "no": 0, "n": 0, "false": 0}
_REQUIREMENTS: dict[str, Callable[[Floats], Flags]] = {
    "finite": np.isfinite,
    "non-negative": lambda column: column >= 0,
    "positive": lambda column: column > 0,
    "0 or 1": lambda column: (column == 0) | (column == 1),
}
_LEAST_ROWS_FOR_A_PATTERN = 5


class Columns:
    """The columns of a table that have not been used yet."""

    def __init__(
        self,
        table: Table,
        ignore: Sequence[str] = (),
        keep: Sequence[str] = (),
        skip_rows: Sequence[int] = (),
        keep_rows: Sequence[int] = (),
    ) -> None:
        if table.is_matrix:
            raise InputError(f"{table.name}: no header; add a row of names, or pass --header")
        ignored = {table.column(name) for name in ignore}
        self.unused = [name for name in table.columns if name not in ignored]
        if not self.unused:
            raise InputError(f"{table.name} has no column of numbers or labels left")
        self.kept = {table.column(name) for name in keep}
        self.table = without_totals(table, table.columns, skip_rows, keep_rows)

    @property
    def rows(self) -> Integers:
        """Each arrival's row in the file."""
        return np.asarray(self.table.frame.index, dtype=np.int64)

    def find(self, *names: str) -> str | None:
        """An unused column with one of these names, perhaps followed by "id" or "name"."""
        wanted = {f"{name}{ending}" for name in names for ending in ("", " id", "id", " name")}
        return next((column for column in self.unused if words(column) in wanted), None)

    def take(self, name: str) -> str:
        if (column := self.table.column(name)) not in self.unused:
            raise InputError(f"{self.table.name}: the column {column!r} is ignored or used twice")
        self.unused.remove(column)
        return column

    def value(self, given: str | None, *usual: str) -> str:
        """The column that `--value` names, or else one with a usual name."""
        if found := given or self.find(*usual):
            return found
        listed = some(list(map(repr, self.unused)), 8)
        raise InputError(
            f"{self.table.name}: no column {usual[0]!r}; choose one of {listed} with --value"
        )

    def numbers(self, name: str, requirement: str = "finite") -> Floats:
        """One column, in which every cell must be filled."""
        return self.matrix([self.take(name)], requirement, is_empty_zero=False)[:, 0]

    def data(self, named: Sequence[str] = ()) -> list[str]:
        """The unused columns of numbers, apart from those that only label the rows."""
        wanted = self.kept | {self.table.column(name) for name in named}
        return [name for name in self.unused if name in wanted or self._holds_data(name)]

    def rest(self, kind: str, named: Sequence[str] = (), may_be_none: bool = False) -> list[str]:
        """Use up the columns: return those of data. Where one may be a label or a total, ask."""
        chosen = self.data(named)
        if labels := [repr(name) for name in self.unused if name not in chosen]:
            self.table.notes.append(f"Left out {some(labels)}, taken to be labels or text.")
        if not chosen and not may_be_none:
            raise InputError(f"{self.table.name} has no column of numbers for the {kind}")
        wanted = self.kept | {self.table.column(name) for name in named}
        values = list(map(self._read, chosen))
        for place, name in enumerate(chosen):
            is_first = name == self.table.columns[0] or kind == "bidders"
            if name not in wanted and _looks_like_labels(values, place, is_first):
                raise self._ask(name, "may be a label, like a row number, or data")
        # A feature that sums up others changes no fit.
        for name, is_certain in list(total_columns(chosen, values)) if kind != "features" else ():
            if name not in wanted:
                if not is_certain:
                    raise self._ask(name, "may be a total of the others, or data")
                self.table.notes.append(f"Left out {name!r}, which sums up the other columns.")
                chosen.remove(name)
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
            self.require(np.isfinite(column), f"{name!r} must be finite")
            self.require(_REQUIREMENTS[requirement](column), f"{name!r} must be {requirement}")
        if empties:
            self.table.notes.append(f"Read {count_of(empties, 'empty cell')} as 0.")
        return values

    def require(self, is_valid: Flags, problem: str) -> None:
        if not is_valid.all():
            raise InputError(f"{self.table.place(int(np.argmin(is_valid)))}: {problem}")

    def require_one_row_each(self, kind: str, item: str) -> None:
        """Refuse a long table that would pass for a wide one, since its arrivals repeat."""
        frame = self.table.frame
        names = [name for name in self.unused if name not in self.kept]
        labels = [name for name in names if _names_arrivals(name) and len(name) > 1]
        if any(frame[name].dropna().is_unique for name in labels):
            return
        texts = [name for name in names[1:] if not self._is_numbers(name)]
        if texts and len(names) - len(texts) <= (1 if kind == "order" else 2):
            labels += [name for name in names[:1] if self.table.columns[0] == name]
        for name in labels:
            if not frame[name].dropna().is_unique:
                raise InputError(
                    f"{self.table.name}: {name!r} repeats. If its rows belong to one {kind}, pass "
                    f"--arrival {name!r} and name the column of {item}s with --item; if each row "
                    f"is one {kind}, --ignore it or --keep it"
                )

    def _holds_data(self, name: str) -> bool:
        """Whether an unclaimed column is data or a label. Where it could be either, ask."""
        cells = self.table.frame[name]
        if _IDENTIFIER.fullmatch(words(name)) or pd.api.types.is_datetime64_any_dtype(cells):
            return False
        if not _MAYBE_LABEL.fullmatch(words(name)):
            sample = cells.dropna().head(100).astype(str).str.strip()
            if self._is_numbers(name) or not (
                len(sample) and all(map(_QUANTITY.fullmatch, sample))
            ):
                return self._is_numbers(name)
            raise InputError(
                f"{self.table.name}: {name!r} holds quantities such as {sample.iloc[0]!r}; "
                "write plain numbers, or leave it out with --ignore"
            )
        if (values := self.table.numbers_if_all(name)) is None and not self._is_answers(name):
            return False
        is_distinct = values is not None and len(values) > 2 and _is_distinct_and_whole(values)
        if is_distinct and (_names_arrivals(name) or (np.diff(self._read(name)) == 1).all()):
            return False
        raise self._ask(name, "may be a label or data")

    def _ask(self, name: str, doubt: str) -> InputError:
        return InputError(
            f"{self.table.name}: the column {name!r} {doubt}; "
            f"say which with --ignore {name!r} or --keep {name!r}"
        )

    def _is_numbers(self, name: str) -> bool:
        return self.table.is_numeric(name) or self._is_answers(name)

    def _is_answers(self, name: str) -> bool:
        """Whether any cell says yes or no. Single letters count only if there is nothing else."""
        cells = self.table.frame[name]
        if pd.api.types.is_numeric_dtype(cells) or self.table.numbers_if_all(name) is not None:
            return False
        said = set(cells.drop_duplicates().dropna().astype(str).str.strip().str.casefold())
        said -= set(MISSING)
        answers = said & _ANSWERS.keys()
        return any(len(word) > 1 for word in answers) or 0 < len(said) <= 2 * len(answers)

    def _read(self, name: str) -> Floats:
        if not self._is_answers(name):
            return self.table.numbers(name)
        said = self.table.frame[name].astype("string").str.strip().str.casefold().fillna("")
        values = np.asarray(said.map(_ANSWERS | {"1": 1, "0": 0}), dtype=np.float64)
        if (is_odd := np.isnan(values) & ~said.isin(MISSING).to_numpy()).any():
            cell = self.table.cell(int(is_odd.argmax()), name)
            raise InputError(f"{cell} is neither yes nor no; correct it, or --ignore the column")
        return values


def _names_arrivals(name: str) -> bool:
    return bool(re.fullmatch(rf"({_ARRIVAL.pattern})( (number|nr|no|name))?|(.+ )?id", words(name)))


def _is_distinct_and_whole(values: Floats) -> bool:
    return bool((values == np.round(values)).all()) and pd.Series(values).is_unique


def _looks_like_labels(columns: Sequence[Floats], place: int, is_first: bool) -> bool:
    """Distinct whole numbers that count up, or that come first and are unlike all others."""
    values = columns[place]
    if len(values) < _LEAST_ROWS_FOR_A_PATTERN or not _is_distinct_and_whole(values[:1000]):
        return False
    if len(values) >= 2 * _LEAST_ROWS_FOR_A_PATTERN and (np.diff(values) > 0).all():
        return is_first or bool((np.diff(values) == 1).all())
    others = [np.nanmax(other, initial=0) for other in columns if other is not values]
    return is_first and bool(others) and bool(values.min() > 2 * max(others))
