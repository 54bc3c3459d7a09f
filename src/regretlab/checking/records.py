"""A table of any form as one record for each value, with the values turned into totals."""

import re
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from regretlab.checking.columns import Columns, sizes_in_header
from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.errors import InputError
from regretlab.core.wording import count_of, some
from regretlab.tables import Table
from regretlab.tables.options import option
from regretlab.tables.totals import TOTAL

ValueKind: TypeAlias = Literal["total", "average", "per-round"]


@dataclass(frozen=True)
class Records:
    """Parallel arrays, sorted by seed and then by the axes."""

    axes: dict[str, Floats]
    seeds: Integers
    values: Floats
    rows: Integers
    """Where in the table each record stands."""
    seed_names: list[str]
    """Empty if the table does not speak of seeds."""

    def keep(self, kept: Flags | Integers) -> "Records":
        if kept.dtype == bool and kept.all():
            return self
        axes = {name: axis[kept] for name, axis in self.axes.items()}
        return Records(axes, self.seeds[kept], self.values[kept], self.rows[kept], self.seed_names)

    def as_frame(self) -> pd.DataFrame:
        seeds = {"seed": np.array(self.seed_names, object)[self.seeds]} if self.seed_names else {}
        return pd.DataFrame({**self.axes, **seeds, "value": self.values})


def find_diverged(records: Records) -> str:
    """Say which runs have no value at any size. The text is empty if there are none."""
    size, *others = records.axes.values()
    is_empty = np.isnan(records.values)
    if not is_empty.any():
        return ""
    keys = pd.DataFrame(dict(enumerate([records.seeds, *others])))
    runs = keys.assign(is_empty=is_empty)[size > 0].groupby(list(keys))["is_empty"].all()
    lost = runs.index.get_level_values(0)[runs.to_numpy()].unique()
    if records.seed_names and len(lost):
        names = some([records.seed_names[seed] for seed in lost])
        return f"{runs.sum():,} of {count_of(len(runs), 'run')} have no values ({names})"
    # Without seeds, each size lacks at least as many values as there are lost runs.
    gaps = pd.Series(is_empty[size > 0]).groupby(size[size > 0]).sum()
    if records.seed_names or gaps.empty or not gaps.min():
        return ""
    return f"Every size has {count_of(gaps.min(), 'run')} or more without a value"


def as_totals(
    table: Table, columns: Columns, records: Records, kind: ValueKind | None, minus: float | None
) -> Records:
    """Set aside what is empty, refuse what is doubled, and note both on the table."""
    if np.isinf(records.values).any():
        row = records.rows[np.isinf(records.values).argmax()]
        raise InputError(f"{table.place(row)}: the value is infinite, so there is no mean to judge")
    for name in columns.axes:
        records = set_aside(table, records, ~np.isfinite(records.axes[name]), f"no {name}")
    is_empty = np.isnan(records.values)
    if len(columns.values) > 1 and is_empty.any() and not is_empty.all():
        table.notes.append(f"Skipped {count_of(int(is_empty.sum()), 'empty cell')}.")
        records = records.keep(~is_empty)
    else:
        records = set_aside(table, records, is_empty, "no value")
    records = _with_distinct_seeds(table, columns, _sorted(records))
    if minus is not None:
        records = _distances(table, records, minus)
    if kind == "average":
        table.notes.append(f"Multiplied each average by {columns.axes[0]} to get the total.")
        return replace(records, values=records.values * records.axes[columns.axes[0]])
    return _accumulated(table, records) if kind == "per-round" else records


def set_aside(table: Table, records: Records, is_unwanted: Flags, cause: str) -> Records:
    if not is_unwanted.any():
        return records
    if is_unwanted.all():
        raise InputError(f"{table.name}: every row has {cause}")
    table.note_set_aside(np.unique(records.rows[is_unwanted]), cause)
    return records.keep(~is_unwanted)


def gather(table: Table, columns: Columns) -> Records:
    """A record for each cell of the columns of values, in the table's order."""
    height, width = len(table.frame), len(columns.values)
    values = np.concatenate([table.numbers(column) for column in columns.values])
    rows = np.tile(np.arange(height), width)
    axes = {
        name: np.tile(table.numbers(name), width)
        if name in table.frame
        else np.repeat(_header_sizes(table, columns), height)
        for name in columns.axes
    }
    if columns.seed:
        labels = table.labels(columns.seed)
        seeds, names = np.tile(labels.codes.astype(np.int64), width), list(labels.categories)
        if statistic := next((name for name in names if re.fullmatch(TOTAL, name.lower())), None):
            raise InputError(
                f"{table.place(int(np.argmax(labels == statistic)))}: {statistic!r} is a "
                "statistic, not a seed; "
                f"leave it out with {option('where', f'{columns.seed}!={statistic}')}"
            )
        has_size = ~np.isnan(axes[columns.axes[0]])
        if (is_orphan := (seeds < 0) & ~np.isnan(values) & has_size).any():
            raise InputError(
                f"{table.place(rows[is_orphan.argmax()])}: there is a value but no "
                f"{columns.seed!r}; fill it in, or leave the row out with {option('skip_row')}"
            )
        records = Records(axes, _ranks(names)[seeds], values, rows, sorted(names, key=_natural))
        return records.keep((seeds >= 0) | ~has_size)
    if columns.is_by_size:
        return Records(axes, rows, values, rows, list(map(table.row, range(height))))
    names = list(columns.values)
    seeds = np.repeat(_ranks(names)[:-1], height)
    return Records(axes, seeds, values, rows, sorted(names, key=_natural) if width > 1 else [])


def _header_sizes(table: Table, columns: Columns) -> Floats:
    sizes = sizes_in_header(table)
    header = pd.DataFrame({"size": [sizes[name] for name in columns.values]})
    try:
        return Table(table.name, header, decimal=table.decimal).numbers("size")
    except InputError as error:
        cause = str(error).partition("column 'size': ")[2]
        raise InputError(f"{table.name}, in the header: {cause}") from None


def _distances(table: Table, records: Records, optimum: float) -> Records:
    """The gaps to the optimum. They are made positive, since negative ones pass any O(...)."""
    gaps = records.values - optimum
    if gaps.mean() < 0:
        table.notes.append(f"The values lie below {optimum:.10g}, so subtracted them from it.")
        return replace(records, values=-gaps)
    table.notes.append(f"Subtracted {optimum:.10g} from each value.")
    return replace(records, values=gaps)


def _natural(name: str) -> tuple[int, str]:
    return len(name), name


def _ranks(names: list[str]) -> Integers:
    """Number the seeds by name, so that the order of the rows cannot change a verdict."""
    order = sorted(range(len(names)), key=lambda place: _natural(names[place]))
    return np.append(np.argsort(order), 0).astype(np.int64)


def _sorted(records: Records) -> Records:
    """By seed, then by the other axes, then by the first."""
    keys = records.seeds
    if len(records.axes) == 1:
        (sizes,) = records.axes.values()
        if ((keys[1:] > keys[:-1]) | ((keys[1:] == keys[:-1]) & (sizes[1:] >= sizes[:-1]))).all():
            return records
    for axis in reversed(records.axes.values()):
        codes, distinct = pd.factorize(axis, sort=True)
        if int(keys.max()) * len(distinct) > 2**62:
            keys = pd.factorize(keys, sort=True)[0]
        keys = keys * len(distinct) + codes
    return records if (keys[1:] >= keys[:-1]).all() else records.keep(keys.argsort(kind="stable"))


def _continues(records: Records, axes: list[Floats]) -> Flags:
    """Whether each record agrees with the one before it in its seed and in these axes."""
    is_same = np.logical_and.reduce([part[1:] == part[:-1] for part in (records.seeds, *axes)])
    return np.concatenate([[False], is_same])


def _with_distinct_seeds(table: Table, columns: Columns, records: Records) -> Records:
    is_repeat = _continues(records, list(records.axes.values()))
    if not is_repeat.any():
        return _merge_single_use_seeds(table, records)
    place = int(is_repeat.argmax())
    first, second = (table.frame.iloc[records.rows[at]].astype(str) for at in (place - 1, place))
    others = [
        column
        for column in table.columns
        if column not in columns.values and first.fillna("")[column] != second.fillna("")[column]
    ]
    if not records.seed_names and len(table.columns) == len(columns.axes) + 1:
        table.notes.append("There is no column of seeds, so took repeats of a size as seeds.")
        return _numbered_within_sizes(records)
    sameness = "size and seed" if records.seed_names else "size"
    advice = "keep one of them"
    if others:
        column = min(others, key=lambda name: table.frame[name].nunique())
        options = f"{option('by')}, {option('where')}, {option('seed')} or {option('size')}"
        advice = f"they differ in {column!r}, so name that column in {options}"
    rows = " and ".join(table.row(records.rows[at]) for at in (place - 1, place))
    raise InputError(f"{table.name}: {rows} have the same {sameness}; {advice}")


def _merge_single_use_seeds(table: Table, records: Records) -> Records:
    if len(records.seed_names) < 2 or _continues(records, []).any():
        return records
    table.notes.append("No seed occurs at two sizes, so took all runs as independent.")
    return _numbered_within_sizes(records)


def _numbered_within_sizes(records: Records) -> Records:
    points = pd.DataFrame(records.axes)
    seeds = points.groupby(list(points), sort=False).cumcount().to_numpy()
    names = [f"repeat {seed + 1}" for seed in range(seeds.max() + 1)]
    return _sorted(replace(records, seeds=seeds, seed_names=names))


def _accumulated(table: Table, records: Records) -> Records:
    """Sum each run over its rounds. A logged round also stands for those skipped before it."""
    (name, rounds), *others = records.axes.items()
    continues = _continues(records, [axis for _, axis in others])
    lengths = np.where(continues, np.diff(rounds, prepend=0), np.maximum(rounds, 1))
    note = f"Summed each run's values over {name} to get the total"
    skipped = ", with each logged round standing for the rounds skipped before it"
    table.notes.append(f"{note}{'' if (lengths == 1).all() else skipped}.")
    totals = pd.Series(records.values * lengths).groupby(np.cumsum(~continues)).cumsum()
    return replace(records, values=totals.to_numpy())
