"""Giving sizes to a matrix of runs x rounds, once it is clear that it is one."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regretlab.checking.columns import is_size_name
from regretlab.core.arrays import Floats, as_floats
from regretlab.core.errors import InputError
from regretlab.core.wording import some
from regretlab.tables import Table
from regretlab.tables.nested import unfold
from regretlab.tables.options import option
from regretlab.tables.table import POSITION, RUN, VALUE, fold_name

_FEWEST_ROUNDS = 6


def with_rounds(
    table: Table, size: str | None, sizes: ArrayLike | None, value: str | None, header: bool | None
) -> Table:
    """Add the column `n` to a matrix that has no sizes. Other tables stay as they are."""
    table = _with_lists_as_runs(table, size, value)
    if not table.is_matrix:
        if sizes is not None:
            raise InputError(f"{table.name} has a header; {option('sizes')} is for a matrix")
        return table
    if sizes is None and (size or _size_columns(table)):
        return table
    places = table.frame[POSITION].to_numpy()
    width = int(places.max())
    if header and sizes is None and RUN in table.frame and VALUE in table.frame:
        sizes = table.numbers(VALUE)[:width]
        table, places = replace(table, frame=table.frame.iloc[width:]), places[width:]
    if sizes is not None:
        rounds = as_floats("sizes", sizes, (None,))
        if len(rounds) != width or len(np.unique(rounds)) < width:
            raise InputError(
                f"{table.name}: {option('sizes')} must have {width:,} distinct entries, one for "
                "each column of runs x rounds"
            )
        return _with_sizes(table, rounds[places - 1])
    if header is None:
        _require_only_runs(table, width)
    table.notes.append("Took the rounds as n = 1, 2, 3 and so on.")
    return _with_sizes(table, places)


def _with_sizes(table: Table, sizes: np.ndarray) -> Table:
    numbers = {VALUE: table.numbers(VALUE)} if VALUE in table.frame else {}
    return replace(table, frame=table.frame.assign(n=sizes, **numbers))


def _size_columns(table: Table) -> list[str]:
    return [
        name for name in table.columns if is_size_name(name) and table.frame[name].nunique() > 1
    ]


def _with_lists_as_runs(table: Table, size: str | None, value: str | None) -> Table:
    if not table.lists:
        return table
    wanted = {fold_name(name) for name in (size, value) if name}
    named = [name for name in table.lists if fold_name(name) in wanted]
    has_size = size or _size_columns(table) or value
    if not named and has_size:
        table.notes.append(f"Left out the lists in {some(list(map(repr, table.lists)))}.")
        return table
    return unfold(table, (named or list(table.lists))[0])


def _require_only_runs(table: Table, width: int) -> None:
    """Ask about a row or an array of sizes, a column of labels, and runs that go down the page."""
    settle = f"or pass {option('header', False)} if it is runs x rounds and nothing else"
    names = [name for name in table.columns if name not in (RUN, POSITION)]
    columns = {name: table.numbers(name) for name in names if table.is_numeric(name)}
    for name, values in columns.items():
        if name != VALUE and len(columns) > 1 and _counts_up(values[:width]):
            raise InputError(
                f"{table.name}: {name!r} may hold the sizes; "
                f"name it with {option('size')}, {settle}"
            )
    if len(columns) != 1 or RUN not in table.frame:
        return
    (values,) = columns.values()
    starts = np.flatnonzero(table.frame[POSITION].to_numpy() == 1)
    levels = pd.Series(np.add.reduceat(np.nan_to_num(values), starts))
    is_ordered = levels.nunique() > 1 and abs(levels.rank().corr(levels.index.to_series())) > 0.9
    if width < _FEWEST_ROUNDS or (len(starts) > width and is_ordered):
        doubt = "no header, and the rows do not look like runs; add a row of names, transpose it"
    elif _counts_up(values[:width]) and not _counts_up(values[width : 2 * width]):
        doubt = f"the first row may hold the sizes; pass {option('header', True)} if it does"
    elif len(starts) > 3 and _counts_up(values[starts]):
        doubt = "no header, and the first column may be seeds or sizes; add a row of names"
    else:
        return
    raise InputError(f"{table.name}: {doubt}, {settle}")


def _counts_up(values: Floats) -> bool:
    return bool((values == np.round(values)).all() and (np.diff(values) > 0).all())
