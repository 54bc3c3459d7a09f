"""Which columns hold the sizes, the seeds and the values."""

import re
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import numpy as np

from regretlab.checking.series import group_runs
from regretlab.checking.summaries import STATISTIC, Summary, find_summaries
from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import count_of, some
from regretlab.tables import Table
from regretlab.tables.folders import FILE
from regretlab.tables.options import option
from regretlab.tables.table import POSITION, RUN, fold_name, words

_SIZES = (
    *("n", "T", "step", "round", "horizon", "size", "iteration", "iter", "episode", "epoch"),
    *("steps", "rounds", "horizons", "sizes", "iterations", "episodes", "epochs"),
    *("stop val", "time step", "time steps", "global step"),
)
_SEEDS = (
    *("seed", "random seed", "run", "run id", "trial"),
    *("rep", "idx rep", "repeat", "replicate", "repetition"),
)
_SYNONYMS = (("eps", "epsilon", "ε", "varepsilon"), ("delta", "δ"), ("Delta", "Δ"))
_NOT_A_RUN = re.compile(r"(?i)(^|- )_(step|runtime|timestamp)$|^unnamed: \d+$|^wall.?time$")
_AVERAGE = re.compile(r"(?i)(mean|average|median)")
_INDEX = "Unnamed: 0"


class Columns(NamedTuple):
    """A long table has one column of values. A wide one has one for each seed, or for each size."""

    axes: tuple[str, ...]
    seed: str | None
    values: tuple[str, ...]
    label: str
    is_by_size: bool = False
    summary: Summary | None = None

    def describe(self) -> str:
        listed = f"{count_of(len(self.values), 'column')} ({some(self.values, 3)})"
        if self.is_by_size:
            return f"Took each row as a seed, and each of {listed} as a size."
        sizes = f"Took sizes from {', '.join(map(repr, self.axes))}"
        if self.summary:
            return f"{sizes}, means from {self.values[0]!r} and errors from {self.summary.source}."
        if len(self.values) > 1:
            return f"{sizes}, and each of {listed} as a seed."
        seeds = f", seeds from {self.seed!r}" if self.seed else ""
        return f"{sizes}{seeds} and values from {self.values[0]!r}."


def spellings(table: Table) -> set[str]:
    """The names by which a formula may call the columns."""
    names = {*table.columns, *(name for group in _SYNONYMS for name in group), "n"}
    return names | {change(name) for name in names for change in (str.lower, str.upper)}


def bind_variables(table: Table, names: Collection[str], size: str | None) -> dict[str, str]:
    """The column of each variable. A rate's only variable stands for the size, by any name."""
    found = {name: _find_variable(table, name) for name in sorted(names)}
    missing = [name for name, column in found.items() if column is None]
    if missing and (len(missing) > 1 or len(found) > 1 or len(missing[0]) > 1):
        is_the_size = size is not None and missing == ["n"] and size not in found.values()
        is_in_header = len(missing) == 1 and is_size_name(missing[0]) and sizes_in_header(table)
        if not (is_the_size or is_in_header or (len(found) == 1 and is_size_name(missing[0]))):
            raise InputError(f"{table.name}: {unknown_name('column', missing[0], table.columns)}")
    taken = set(found.values())
    return {name: column or size or find_size(table, taken) for name, column in found.items()}


def find_size(table: Table, taken: Collection[str | None] = ()) -> str:
    """The column with a size's usual name, `n` for sizes in the header, or else the index."""
    found = [column for column in map(table.find, _SIZES) if column and column not in taken]
    if len(found) > 1 and fold_name(found[0]) != "n":
        found = [name for name in found if table.frame[name].nunique() > 1] or found[:1]
        if not all(_is_proportional(table, found[0], other) for other in found[1:]):
            raise InputError(
                f"{table.name}: the size could be {' or '.join(map(repr, found))}; "
                f"choose one with {option('size')}"
            )
    if found and (not sizes_in_header(table) or table.frame[found[0]].nunique() > 1):
        return found[0]
    if sizes_in_header(table):
        return "n"
    if _has_sizes_as_index(table):
        return _INDEX
    listed = some(table.columns, 8)
    raise InputError(f"{table.name}: no column 'n'; choose one of {listed} with {option('size')}")


def is_size_name(name: str) -> bool:
    return fold_name(name) in map(fold_name, _SIZES)


def sizes_in_header(table: Table) -> dict[str, str]:
    """The number in each name such as `64`, `t=64` or R's `X64`, unless these may be seeds."""
    parts = {
        name: re.fullmatch(r"(.*?)[ _=:@]*(\d[\d., ]*(?:[eE]\+?\d+)?)", name)
        for name in table.columns
    }
    sizes = {name: part[2] for name, part in parts.items() if part and _is_size_prefix(part[1])}
    if len(sizes) < 3:
        return {}
    if any(is_size_name(re.sub(r"[\W\d_]", "", name)) for name in sizes):
        return sizes
    if _first_free(table, _SEEDS, ()):
        return sizes
    others = [name for name in table.columns if name not in sizes and table.is_numeric(name)]
    could_be_size = any(
        table.frame[name].nunique() > len(table.frame) / 2 for name in others if name != _INDEX
    )
    is_counting = {str(number) for number in range(1, len(sizes))} <= set(sizes.values())
    may_be_seeds = len(sizes) <= len(table.frame) or len(sizes) < 100
    return {} if could_be_size or (is_counting and may_be_seeds) else sizes


def find_columns(
    table: Table,
    axes: Sequence[str],
    seed: str | None,
    value: str | None,
    count: int | None,
    taken: Collection[str],
) -> dict[str, Columns]:
    """Assign the columns. There are several answers if a wide table holds several series."""
    seeds = (*_SEEDS, FILE) if table.files else _SEEDS
    seed = table.column(seed) if seed else _first_free(table, seeds, {*axes, *taken})
    if axes[0] not in table.frame:
        return {"": Columns(tuple(axes), seed, tuple(sizes_in_header(table)), "value", True)}
    used = {*axes, seed, *taken, *(POSITION, RUN) * table.is_matrix}
    free = [column for column in table.columns if column not in used]
    named = table.find(value or "value")
    if named and named not in free:
        raise InputError(f"{table.name}: {named!r} cannot be the value and also play another part")

    matching = [named] if named else [name for name in free if not value or _matches(name, value)]
    if value and not matching and not any(words(value) in words(name) for name in free):
        table.column(value)
    runs = [name for name in matching if name == named or _may_be_a_run(table, name)]
    runs = [name for name in runs if not _AVERAGE.fullmatch(name)] or runs
    series = {value: runs} if value and "*" in value else group_runs(runs)
    summaries = {} if seed else find_summaries(table, free, value, count)
    is_wide = any(len(members) > 1 for members in series.values())
    if summaries and (not is_wide or set(runs) <= set(summaries)):
        return {
            mean: Columns(tuple(axes), None, (mean,), mean, summary=summary)
            for mean, summary in summaries.items()
        }
    if count is not None:
        raise InputError(f"{table.name}: {option('count')} is for a table of means and spreads")
    # An empty column among the runs is a run that diverged. Alone, it is nothing.
    series = {
        name: members
        for name, members in series.items()
        if members and (named or not all(map(table.is_empty, members)))
    }
    runs = [column for members in series.values() for column in members]
    if not runs or (seed and len(runs) > 1):
        listed = f"choose one of {some(free, 8)} with {option('value')}" if free else "add one"
        raise InputError(f"{table.name}: no column {value or 'value'!r}; {listed}")
    if unused := [column for column in matching if column not in runs]:
        table.notes.append(f"Left out {count_of(len(unused), 'column')} ({some(unused, 3)}).")
    return {
        name: Columns(tuple(axes), seed, tuple(members), _label(name, members))
        for name, members in series.items()
    }


def _may_be_a_run(table: Table, column: str) -> bool:
    if _NOT_A_RUN.search(column) or STATISTIC.search(words(column)):
        return False
    return table.is_numeric(column) or table.is_empty(column)


def _is_size_prefix(prefix: str) -> bool:
    last = words(re.sub(r"\W", " ", prefix)).rpartition(" ")[2]
    return prefix in ("", "X") or last == "at" or is_size_name(last)


def _is_proportional(table: Table, first: str, second: str) -> bool:
    one, other = table.numbers(first), table.numbers(second)
    return np.allclose(one * np.nanmax(other), other * np.nanmax(one), equal_nan=True)


def _has_sizes_as_index(table: Table) -> bool:
    """Whether an index without a name is more than row numbers, and nothing else can be a size."""
    if _INDEX not in table.frame or (index := table.numbers_if_all(_INDEX)) is None:
        return False
    others = set(table.columns) - {_INDEX, *map(table.find, _SEEDS)}
    series = group_runs([name for name in others if _may_be_a_run(table, name)])
    return len(series) == 1 and bool((np.diff(index) > 1).any()) and index.min() > 0


def _label(pattern: str, members: Sequence[str]) -> str:
    """What a group of columns holds: `regret` for `* - regret`, and `value` for `seed_*`."""
    if len(members) == 1:
        return members[0]
    return re.sub(r"(?i)[\W_]*(seed|run|trial|rep)?[\W_]*\*", "", pattern).strip(" -_") or "value"


def _find_variable(table: Table, name: str) -> str | None:
    synonyms = next((group for group in _SYNONYMS if name in group), ())
    return next(filter(None, map(table.find, (name, *synonyms))), None)


def _first_free(table: Table, names: Iterable[str], taken: Collection[str]) -> str | None:
    return next((found for found in map(table.find, names) if found and found not in taken), None)


def _matches(column: str, wanted: str) -> bool:
    """A pattern with *, or the metric in a tracker's `run - metric`."""
    column, wanted = column.casefold(), wanted.casefold()
    return fnmatchcase(column, wanted) or column.endswith(f" - {wanted}")
