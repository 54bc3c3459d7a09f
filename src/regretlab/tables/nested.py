"""Parquet and JSON Lines, whose cells may hold structs and lists."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json
import pyarrow.parquet as pq

from regretlab.core.arrays import Integers
from regretlab.core.errors import InputError
from regretlab.core.wording import some
from regretlab.tables import limits
from regretlab.tables.table import POSITION, RUN, Table

_INDEX = "__index_level_0__"
"""What pandas calls an index without a name."""
_LONGEST_JSON_LINE = 2**26


def read_parquet(path: Path) -> Table:
    schema = pq.read_schema(path)
    flat = [field.name for field in schema if not pa.types.is_nested(field.type)]
    file = pq.ParquetFile(path, read_dictionary=flat)
    limits.refuse_above(path, file.metadata.num_rows * len(schema), limits.MOST_CELLS, "cells")
    # One column at a time, so that the table is never in memory twice.
    parts = (file.read([name]) for name in sorted(schema.names, key=_INDEX.__ne__))
    table = _from_arrow(path, parts, "Read a Parquet file.")
    # pandas stores an evenly spaced index as metadata.
    for index in (schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, dict) and (index["name"] or (index["start"], index["step"]) != (0, 1)):
            steps = range(index["start"], index["stop"], index["step"])
            if len(steps) == len(table.frame) and index["name"] not in table.frame:
                table.frame.insert(0, index["name"] or "", steps)
    return table


def read_json_lines(path: Path) -> Table:
    limits.refuse_above(path, path.stat().st_size, limits.MOST_TEXT_BYTES, "bytes")
    options = pyarrow.json.ReadOptions(block_size=_LONGEST_JSON_LINE)
    with pa.input_stream(path) as file:
        text = file.read(limits.MOST_TEXT_BYTES + 1 if path.suffix == ".gz" else None)
    limits.refuse_above(path, len(text), limits.MOST_TEXT_BYTES, "bytes")
    # Python writes NaN and Infinity, which are not JSON.
    if b"Infinity" in text and (found := re.search(rb"[:,[] ?-?Infinity[],}]", text)):
        row = text.count(b"\n", 0, found.start()) + 1
        raise InputError(f"{path}, row {row}: a value is infinite")
    text = re.sub(rb"NaN(?=[],}])", b"null", text)
    cells = pyarrow.json.read_json(pa.BufferReader(text), options)
    return _from_arrow(path, [cells], "Read JSON Lines.")


def unfold(table: Table, column: str) -> Table:
    """A matrix, from a column whose lists are runs. Other lists of the same lengths come along."""
    lengths = pc.list_value_length(table.lists[column]).fill_null(0).to_numpy()
    limits.refuse_above(table.name, lengths.sum(), limits.MOST_MATRIX_CELLS, "cells")
    rows = np.repeat(np.arange(len(lengths)), lengths)
    frame = table.frame.iloc[rows].assign(**{POSITION: places_in_rows(lengths)})
    for name, cells in table.lists.items():
        if np.array_equal(pc.list_value_length(cells).fill_null(0).to_numpy(), lengths):
            frame[name] = cells.flatten().to_numpy(zero_copy_only=False)
    if not table.find(RUN):
        frame[RUN] = rows + 1
    table.notes.append(f"Took each list in {column!r} as a run.")
    return replace(table, frame=frame, lists={}, is_matrix=True)


def places_in_rows(lengths: Integers) -> Integers:
    """1, 2, ... up to each of the lengths in turn."""
    starts: Integers = np.repeat(lengths.cumsum() - lengths, lengths)
    return np.arange(1, len(starts) + 1) - starts


def _from_arrow(path: Path, parts: Iterable[pa.Table], note: str) -> Table:
    columns, lists, fields, left_out, height = {}, {}, {}, [], 0
    for part in parts:
        height = len(part)
        for name, cells in _flattened(part):
            if name not in part.column_names:
                fields[name] = name.rpartition(".")[2]
            kind = getattr(cells.type, "value_type", pa.null())
            if not pa.types.is_nested(cells.type):
                columns["" if name == _INDEX else name] = cells.to_pandas()
            elif pa.types.is_floating(kind) or pa.types.is_integer(kind):
                lists[name] = cells.combine_chunks()
            else:
                left_out.append(repr(name))
    frame = pd.DataFrame(columns, index=range(height), copy=False)
    frame.index += 1
    notes = [note, *[f"Left out the lists in {some(left_out)}."] * bool(left_out)]
    return Table(str(path), frame, notes, lists=lists, fields=fields)


def _flattened(part: pa.Table) -> Iterator[tuple[str, pa.ChunkedArray]]:
    while any(map(pa.types.is_struct, part.schema.types)):
        part = part.flatten()
    return zip(part.column_names, part.columns, strict=True)
