"""The `--stock` options, matched to a table's columns or to a long table's items."""

from collections.abc import Callable, Sequence

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.replay.columns import Columns
from regretlab.tables.table import fold_label


def stocked_items(items: Sequence[str], stocks: Sequence[str], kind: str) -> Floats:
    spellings = {fold_label(item): item for item in items}

    def resolve(name: str) -> str:
        if fold_label(name) not in spellings:
            raise InputError(f"--stock: {unknown_name(kind, name, items)}")
        return spellings[fold_label(name)]

    return _amounts_of(items, _parse(stocks, resolve))


def _parse(stocks: Sequence[str], resolve: Callable[[str], str]) -> dict[str, float]:
    """The amounts in `NAME=AMOUNT` options by `resolve(NAME)`, and a bare `AMOUNT` under ""."""
    amounts: dict[str, float] = {}
    for stock in stocks:
        name, _, amount = stock.rpartition("=")
        try:
            value = float(amount)
        except ValueError:
            raise InputError(f"--stock takes AMOUNT or NAME=AMOUNT, not {stock!r}") from None
        if not 0 < value < np.inf:
            raise InputError(f"--stock must be positive, not {stock!r}")
        if (key := name and resolve(name)) in amounts:
            raise InputError(f"--stock {stock!r} repeats a stock")
        amounts[key] = value
    return amounts


def stocked_columns(columns: Columns, stocks: Sequence[str], kind: str) -> tuple[list[str], Floats]:
    """The columns that are left, and their stock."""
    amounts = _parse(stocks, columns.table.column)
    if taken := set(amounts) - {"", *columns.unused}:
        raise InputError(
            f"--stock names {taken.pop()!r}, a column that is ignored or has another role"
        )
    names = columns.rest(kind, named=list(filter(None, amounts)))
    return names, _amounts_of(names, amounts)


def _amounts_of(names: Sequence[str], amounts: dict[str, float]) -> Floats:
    for name in names:
        if name not in amounts and "" not in amounts:
            raise InputError(
                f"{name!r} has no stock; give it with --stock NAME=AMOUNT, or leave a column out "
                "with --ignore"
            )
    return np.array([amounts.get(name) or amounts[""] for name in names])
