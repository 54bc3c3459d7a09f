"""Reading a file, several files or something in memory into a `Table`."""

import csv
import os
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from regretlab.core.errors import InputError
from regretlab.core.wording import count_of, some
from regretlab.tables import headers, limits, matrices, nested, text
from regretlab.tables.folders import list_files, read_files
from regretlab.tables.headers import SEARCHED_ROWS, Header
from regretlab.tables.numbers import MARKS, TEXT, Decimal
from regretlab.tables.options import option
from regretlab.tables.table import VALUE, Table
from regretlab.tables.workbooks import read_sheet

_OTHER_FORMATS = (".xls", ".ods", ".json", ".pkl", ".mat", ".zip")


def read_table(
    source: Any,
    *,
    sheet: str | None = None,
    decimal: Decimal | None = None,
    header: bool | None = None,
) -> Table:
    """Read files or a folder, or take an array, a DataFrame or whatever else makes one.

    Titles, empty rows and repeated headers are set aside, and `Table.notes` says so. `header`
    settles whether a first row that could be data holds the names of the columns.
    """
    if decimal not in (None, *MARKS):
        raise InputError(f"the decimal mark must be '.' or ',', not {decimal!r}")
    paths = source if isinstance(source, list | tuple) and source else [source]
    if all(isinstance(path, str | os.PathLike) for path in paths):
        read = partial(_read_file, sheet=sheet, has_header=header)
        files = list_files([Path(path) for path in paths])
        table = read_files(files, read) if len(files) > 1 else read(files[0])
    else:
        table = _tidy(_from_memory(source))
    return replace(table, decimal=decimal)


def _read_file(path: Path, sheet: str | None, has_header: bool | None) -> Table:
    if not path.is_file():
        raise InputError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in _OTHER_FORMATS:
        raise InputError(f"{path}: cannot read {suffix}; save it as CSV, Parquet or JSON Lines")
    try:
        if suffix in (".parquet", ".pq"):
            return _tidy(nested.read_parquet(path))
        if suffix in (".jsonl", ".ndjson"):
            return _tidy(nested.read_json_lines(path))
        if suffix in (".npy", ".npz"):
            return _tidy(matrices.read_numpy(path, sheet))
        if suffix in (".xlsx", ".xlsm"):
            return _tidy(_read_workbook(path, sheet, has_header))
        return _tidy(_read_text(path, has_header))
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as CSV UTF-8") from None
    except (pa.ArrowException, zipfile.BadZipFile, csv.Error, OSError) as error:
        raise InputError(f"{path}: cannot be read as {suffix or 'text'}: {error}") from None


def _from_memory(source: Any) -> Table:
    name = "the table"
    try:
        if isinstance(source, list | tuple) and source and np.ndim(source[0]) == 1:
            runs = pa.array([np.asarray(run, dtype=np.float64) for run in source])
            return matrices.from_lines(name, range(1, len(source) + 1), runs)
        if isinstance(source, list | tuple) and source and np.isscalar(source[0]):
            source = np.array(source, dtype=np.float64)
        if isinstance(source, np.ma.MaskedArray):
            source = np.ma.filled(source.astype(np.float64), np.nan)
        if isinstance(source, np.ndarray):
            return matrices.from_arrays(name, {VALUE: source})
        frame = source.to_pandas() if hasattr(source, "to_pandas") else pd.DataFrame(source)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"the table must be a path, an array or a DataFrame: {error}") from None
    if all(axis.equals(pd.RangeIndex(len(axis))) and not axis.name for axis in frame.axes):
        is_numbers = frame.size and all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
        if is_numbers:
            return matrices.from_arrays(name, {VALUE: frame.to_numpy(float, na_value=np.nan)})
    if frame.columns.nlevels > 1:
        frame = frame.set_axis([" ".join(map(str, levels)) for levels in frame.columns], axis=1)
    index = frame.index
    if any(level is not None and level not in frame for level in index.names):
        return Table(name, frame.reset_index())
    is_informative = index.names == [None] and not index.equals(pd.RangeIndex(len(index)))
    frame = frame.reset_index(drop=True)
    if is_informative and pd.api.types.is_numeric_dtype(index) and index.is_monotonic_increasing:
        frame.insert(0, "", index, allow_duplicates=True)
    return Table(name, frame)


def _read_text(path: Path, has_header: bool | None) -> Table:
    limits.refuse_above(path, path.stat().st_size, limits.MOST_TEXT_BYTES, "bytes")
    layout = text.find_layout(path)
    header, is_point_usual = layout.header, layout.separator != ";"
    if _is_matrix(path, layout.rows, header, has_header):
        table = matrices.from_lines(str(path), *text.read_lines(path, layout))
        return replace(table, is_point_usual=is_point_usual)
    if not any(layout.rows[header.place + 1 :]) and len(layout.rows) < SEARCHED_ROWS:
        raise InputError(f"{path}: the table has no rows")
    chunks, cells = [], 0
    for chunk in text.read_chunks(path, layout):
        cells += chunk.size
        limits.refuse_above(path, cells, limits.MOST_CELLS, "cells")
        chunks.append(chunk)
    body = pd.concat(chunks, ignore_index=True)
    body.index += header.place + 2
    beyond = body.iloc[:, len(header.names) :].notna().any(axis=1)
    if beyond.any():
        raise InputError(f"{path}, row {beyond.idxmax()}: more cells than the header has names")
    notes = [f"Read text separated by {text.SEPARATORS[layout.separator]}."]
    frame = _under_header(body, layout.rows, header, notes)
    return Table(str(path), frame, notes, is_point_usual=is_point_usual)


def _read_workbook(path: Path, sheet: str | None, has_header: bool | None) -> Table:
    sheet, cells = read_sheet(path, sheet)
    rows = cells.head(SEARCHED_ROWS).fillna("").astype(str).to_numpy().tolist()
    header = headers.find_header(rows)
    if _is_matrix(path, rows, header, has_header):
        body = cells.iloc[header.place :].dropna(how="all").fillna("").astype(str)
        lines = pa.array(body.to_numpy().tolist(), pa.list_(pa.large_string()))
        return matrices.from_lines(str(path), body.index, lines)
    notes = [f"Read the sheet {sheet!r}."]
    frame = _under_header(cells.iloc[header.place + 1 :], rows, header, notes)
    return Table(str(path), frame.infer_objects(), notes)


def _is_matrix(
    path: Path, rows: Sequence[Sequence[str]], header: Header, has_header: bool | None
) -> bool:
    """Whether there are only numbers. Any other table needs a header that is clearly one."""
    names, below = header.names[:100], rows[header.place + 1 :]
    is_numbers = headers.is_all_numbers(names)
    may_be_data = headers.may_be_data(names, below) or (is_numbers and not any(below))
    if has_header or (has_header is None and not may_be_data):
        return False
    if not is_numbers:
        raise InputError(
            f"{path}, row {header.place + 1}: no header, since the row looks like data "
            f"({some(names, 3)}); add a row of names, or pass {option('header', True)} if it is one"
        )
    return True


def _under_header(
    body: pd.DataFrame, rows: Sequence[Sequence[str]], header: Header, notes: list[str]
) -> pd.DataFrame:
    """Name the columns, and drop empty rows and repeats of the header."""
    names = header.names
    if any(cell.strip() for row in rows[: header.place + 1 - header.height] for cell in row):
        notes.append(f"Took row {header.place + 1} as the header, and set aside the text above it.")
    frame = body.iloc[:, : len(names)].set_axis(names, axis=1)
    named = [place for place, name in enumerate(names) if name][:3]
    is_repeat = pd.Series(bool(named), index=frame.index)
    for place in named:
        is_repeat &= (frame.iloc[:, place].astype(TEXT) == names[place]).fillna(False)
    frame = _without(frame, is_repeat, "repeated header", notes)
    return _without(frame, frame.isna().all(axis=1), "empty row", notes)


def _tidy(table: Table) -> Table:
    frame = table.frame
    names = [" ".join(str(column).split()) for column in frame.columns]
    kept = [place for place, name in enumerate(names) if name or frame.iloc[:, place].notna().any()]
    names = [names[place] or f"Unnamed: {place}" for place in kept]
    if repeated := [column for column, count in Counter(names).items() if count > 1]:
        raise InputError(f"{table.name}: two columns are named {repeated[0]!r}")
    if len(kept) < frame.shape[1]:
        frame = frame.iloc[:, kept]
    if not len(frame) or not (names or table.lists):
        raise InputError(f"{table.name}: the table has no rows")
    return replace(table, frame=frame.set_axis(names, axis=1))


def _without(
    frame: pd.DataFrame, is_unwanted: pd.Series, noun: str, notes: list[str]
) -> pd.DataFrame:
    rows = frame.index[is_unwanted.to_numpy(dtype=bool)]
    if rows.empty:
        return frame
    notes.append(f"Set aside {count_of(len(rows), noun)} (row {some(rows)}).")
    return frame.drop(index=rows)
