"""Which columns hold the sizes, the seeds and the values."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from regretlab.core.errors import InputError, unknown_name
from regretlab.tables import Table
from regretlab.tables.headers import is_number
from regretlab.verdicts.wording import count_of, some

SERIES = "series"
"""Stands for a wide table's groups of columns in `by`."""
_SIZES = ("n", "T", "step", "steps", "round", "rounds", "horizon", "size", "iteration", "episode")
_SEEDS = ("seed", "run", "run id", "trial", "rep", "repeat", "replicate", "repetition")
_SYNONYMS = (("eps", "epsilon", "ε", "varepsilon"), ("delta", "δ"), ("Delta", "Δ"))
_NOT_A_RUN = re.compile(
    r"(?i)(^|[ _])(min|max|std|sd|se|sem|stderr)$|(^|- )_(step|runtime|timestamp)$"
    r"|^unnamed: \d+$|^wall.?time$"
)
_SUMMARY = re.compile(r"(?i)(mean|average|median)")


class Columns(NamedTuple):
    """A long table has one column of values. A wide one has one for each seed, or for each size."""

    axes: tuple[str, ...]
    seed: str | None
    values: tuple[str, ...]
    label: str
    is_by_size: bool = False

    def describe(self) -> str:
        listed = f"{count_of(len(self.values), 'column')} ({some(self.values, 3)})"
        if self.is_by_size:
            return f"Took each row as a seed, and each of {listed} as a size."
        sizes = f"Took sizes from {', '.join(map(repr, self.axes))}"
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
        if not is_the_size:
            raise InputError(f"{table.name}: {unknown_name('column', missing[0], table.columns)}")
    return {name: column or size or find_size(table) for name, column in found.items()}


def find_size(table: Table) -> str:
    """The column `n`, or else one with another usual name, or `n` for sizes in the header."""
    found = next(filter(None, map(table.find, _SIZES)), None)
    if found is None and not _has_sizes_in_header(table):
        listed = some(table.columns, 8)
        raise InputError(f"{table.name}: no column 'n'; choose one of {listed} with --size")
    return found or "n"


def usualness(column: str) -> bool:
    """Sorts a column with a size's usual name, such as T, before others, such as d."""
    return column.casefold() not in map(str.casefold, _SIZES)


def find_columns(
    table: Table, axes: Sequence[str], seed: str | None, value: str | None, taken: Collection[str]
) -> dict[str, Columns]:
    """Assign the columns. There are several answers if a wide table holds several series."""
    seed = table.column(seed) if seed else _first_free(table, _SEEDS, {*axes, *taken})
    if axes[0] not in table.columns:
        by_size = tuple(filter(is_number, table.columns))
        return {"": Columns(tuple(axes), seed, by_size, "value", is_by_size=True)}
    free = [column for column in table.columns if column not in {*axes, seed, *taken}]
    named = table.find(value or "value")
    if named and named not in free:
        raise InputError(f"{table.name}: {named!r} cannot be the value and also play another part")
    if named:
        return {"": Columns(tuple(axes), seed, (named,), named)}

    matching = [column for column in free if not value or _matches(column, value)]
    if value and not matching:
        table.column(value)
    numeric = list(filter(table.is_numeric, matching))
    runs = [column for column in numeric if not _NOT_A_RUN.search(column)]
    runs = [column for column in runs if not _SUMMARY.fullmatch(column)] or runs
    if not runs or (seed and len(runs) > 1):
        listed = f"choose one of {some(free, 8)} with --value" if free else "add one"
        raise InputError(f"{table.name}: no column {value or 'value'!r}; {listed}")
    if unused := [column for column in matching if column not in runs]:
        table.notes.append(f"Left out {count_of(len(unused), 'column')} ({some(unused, 3)}).")
    series = {value: runs} if value and "*" in value else _series(runs)
    return {
        name: Columns(tuple(axes), seed, tuple(members), _label(name, members))
        for name, members in series.items()
    }


def _has_sizes_in_header(table: Table) -> bool:
    """Not if the numbers there could be seeds, or if another column could be the size."""
    numbers = list(filter(is_number, table.columns))
    others = set(table.columns) - {*numbers, *map(table.find, _SEEDS)}
    is_counting = all(str(number) in numbers for number in range(1, len(numbers)))
    return len(numbers) >= 3 and not is_counting and not any(map(table.is_numeric, others))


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


def _series(columns: Sequence[str]) -> dict[str, list[str]]:
    """Group the columns whose names differ only in the number of the run."""
    groups = defaultdict(list)
    for column in columns:
        run, dash, metric = column.partition(" - ")
        # Trackers make up names such as brisk-sun-12.
        is_made_up = dash and re.fullmatch(r"[a-z]+-(?!seed|run|trial|rep)[a-z]+-\d+", run)
        name, numbered = re.subn(r"(?i)(seed|run|trial|rep)(\W*|_)\d+", r"\1\2*", run)
        if not numbered:
            name = re.sub(r"(?<![\d.=])\d+$", "*", run)
        groups[f"{'*' if is_made_up else name}{dash}{metric}"].append(column)
    for name, members in list(groups.items()):
        prefixes = defaultdict(list)
        for column in members:
            prefixes[re.sub(r"\d+ - ", "* - ", column, count=1)].append(column)
        # Made-up names seldom repeat. These do, so they name algorithms.
        if name.startswith("* - ") and 1 < len(prefixes) <= len(members) / 2:
            del groups[name]
            groups.update(prefixes)
    return groups
