"""Finding a mean with its spread and count among a table's columns."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import InputError
from regretlab.tables import Table
from regretlab.tables.options import option
from regretlab.tables.table import words

_PARTS = {
    "mean": "mean|avg|average",
    "error": "se|sem|stderr|std err|std error|standard error",
    "deviation": "std dev|std|sd|stdev|stddev|standard deviation",
    "variance": "var|variance",
    "count": "count|(?:n|num) ?(?:runs|seeds|reps|trials)|runs|seeds|reps|trials|n|size|len",
}
STATISTIC = re.compile(
    rf"(^| )(min|max|count|{_PARTS['error']}|{_PARTS['deviation']}|{_PARTS['variance']})$"
    r"|^(std|sd|se|var|count) "
)
"""The words of a column that describes runs, and is not one."""


class Summary(NamedTuple):
    spread: str
    kind: str
    """What the spread is: an error, a deviation or a variance."""
    runs: str | int
    """A column of counts, or the count itself. It is 0 if unknown."""

    @property
    def source(self) -> str:
        return f"{self.spread!r} and {self.runs!r}" + " runs" * isinstance(self.runs, int)

    def read(self, table: Table, rows: Integers) -> tuple[Floats, Floats]:
        """The standard error of the mean, and the number of runs, in these rows."""
        if not self.runs:
            raise InputError(
                f"{table.name}: {self.spread!r} is a spread, but of how many runs? "
                f"Add a column 'count', or pass {option('count')}"
            )
        if isinstance(self.runs, int):
            counts = np.full(len(rows), float(self.runs))
        else:
            counts = table.numbers(self.runs)[rows]
            if not (is_valid := (counts >= 1) & (counts % 1 == 0)).all():
                cell = table.cell(rows[is_valid.argmin()], self.runs)
                raise InputError(f"{cell} is not a number of runs")
        spreads = np.where(counts > 1, table.numbers(self.spread)[rows], 0)
        if not (is_valid := (spreads >= 0) & np.isfinite(spreads)).all():
            raise InputError(f"{table.cell(rows[is_valid.argmin()], self.spread)} is not a spread")
        spreads = np.sqrt(spreads) if self.kind == "variance" else spreads
        return spreads if self.kind == "error" else spreads / np.sqrt(counts), counts


def find_summaries(
    table: Table, free: Sequence[str], value: str | None, count: int | None
) -> dict[str, Summary]:
    """Each column of means that has a spread, as `mean, std` or `regret, regret_sd` do."""
    parts = {column: _part(column) for column in free}
    named = {part: column for column, part in reversed(parts.items())}
    found = {}
    for column, (kind, stem) in parts.items():
        is_mean = kind == "mean" or (not kind and ("mean", stem) not in named)
        stems = (stem, "") if kind or ("mean", "") not in named else (stem,)
        spreads = [(each, at) for at in stems for each in ("error", "deviation", "variance")]
        spread = next(filter(named.__contains__, spreads), None)
        if is_mean and spread and table.is_numeric(column) and not STATISTIC.search(words(column)):
            counts = named.get(("count", stem)) or named.get(("count", ""))
            found[column] = Summary(named[spread], spread[0], count or counts or 0)
    if value:
        chosen = table.find(value)
        if found and chosen in parts and parts[str(chosen)][0] not in ("", "mean"):
            raise InputError(f"{table.name}: {chosen!r} describes the runs; judge their mean")
        return {name: each for name, each in found.items() if _is_asked(name, value)}
    means = [name for name in found if parts[name][0] or words(name) == "value"] or list(found)
    is_shared = len({found[name].spread for name in means}) < len(means)
    return {} if is_shared else {name: found[name] for name in means}


def _is_asked(column: str, value: str) -> bool:
    return words(value) in (words(column), _part(column)[1]) or fnmatchcase(column, value)


def _part(column: str) -> tuple[str, str]:
    """("mean", "regret") for regret_mean or MeanRegret, and ("", "regret") for regret."""
    name = words(column)
    for kind, spellings in _PARTS.items():
        for form in (f"(?:{spellings})()", f"(.*) (?:{spellings})", f"(?:{spellings}) (.*)"):
            if match := re.fullmatch(form, name):
                return kind, match[1]
    return "", name
