"""Rows of verdicts in a Parquet file."""

from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path

import pyarrow as pa

from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import open_table, read_provenance
from regretlab.report.rows import Row

_TYPES: dict[object, pa.DataType] = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    float | None: pa.float64(),
    list[str]: pa.list_(pa.string()),
    list[float]: pa.list_(pa.float64()),
}
_SCHEMA = pa.schema({column.name: _TYPES.get(column.type, pa.string()) for column in fields(Row)})


def as_table(rows: Iterable[Row]) -> pa.Table:
    return pa.Table.from_pylist([vars(row) for row in rows], _SCHEMA)


def read_rows(path: Path) -> list[Row]:
    return [
        Row(**{name: value for name, value in stored.items() if value is not None})
        for stored in open_table(path).read().to_pylist()
    ]


def stored_rows(folder: Path) -> dict[str, list[Row]]:
    """The rows of each claim on the folder's scoreboard, unless its job failed."""
    rows: dict[str, list[Row]] = {}
    if read_provenance(folder / layout.VERDICTS):
        for row in read_rows(folder / layout.VERDICTS):
            if row.status != "failed":
                rows.setdefault(row.claim, []).append(row)
    return rows
