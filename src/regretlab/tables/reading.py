"""Reading CSV, TSV, Parquet, xlsx or a frame in memory into a `Table`."""

import csv
import os
import warnings
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from regretlab.core.errors import InputError, unknown_name
from regretlab.tables.headers import SEARCHED_ROWS, find_header, is_number
from regretlab.tables.numbers import MARKS, TEXT, Decimal
from regretlab.tables.table import Table
from regretlab.tables.text import SEPARATORS, find_layout, read_chunks
from regretlab.verdicts.wording import count_of, some

MOST_CELLS = 400_000_000
MOST_TEXT_BYTES = 2 * 10**9
MOST_WORKBOOK_BYTES = 500 * 10**6
"""After unzipping."""
_OTHER_FORMATS = (".xls", ".ods", ".json", ".jsonl", ".npy", ".npz", ".pkl", ".mat", ".zip")


def read_table(source: Any, *, sheet: str | None = None, decimal: Decimal | None = None) -> Table:
    """Read a file, or take a DataFrame or whatever else makes one, such as a dict of columns.

    Titles, empty rows and repeated headers are set aside, and `Table.notes` says so.
    """
    if decimal not in (None, *MARKS):
        raise InputError(f"the decimal mark must be '.' or ',', not {decimal!r}")
    if not isinstance(source, str | os.PathLike):
        return _tidy("the table", _from_memory(source), [], decimal)
    path = Path(source)
    if not path.is_file():
        raise InputError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}")
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise InputError(f"{path}: cannot read {suffix}; save it as CSV, Parquet or xlsx")
    try:
        if suffix in (".parquet", ".pq"):
            return _tidy(str(path), _read_parquet(path), ["Read a Parquet file."], decimal)
        if suffix in (".xlsx", ".xlsm"):
            return _read_workbook(path, sheet, decimal)
        return _read_text(path, decimal)
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as CSV UTF-8") from None
    except (pa.ArrowException, zipfile.BadZipFile, csv.Error, OSError) as error:
        raise InputError(f"{path}: cannot be read as {suffix or 'text'}: {error}") from None


def _from_memory(source: Any) -> pd.DataFrame:
    try:
        frame = source.to_pandas() if hasattr(source, "to_pandas") else pd.DataFrame(source)
    except (TypeError, ValueError) as error:
        raise InputError(f"the table must be a path or a DataFrame: {error}") from None
    is_labelled = any(name is not None and name not in frame for name in frame.index.names)
    return frame.reset_index(drop=not is_labelled)


def _read_parquet(path: Path) -> pd.DataFrame:
    schema = pq.read_schema(path)
    file = pq.ParquetFile(path, read_dictionary=schema.names)
    _refuse_above(path, file.metadata.num_rows * len(schema), MOST_CELLS, "cells")
    # One column at a time, so that the table is never in memory twice.
    columns = {
        name: file.read([name]).column(0).to_pandas()
        for name in schema.names
        if not name.startswith("__index_level_") and not pa.types.is_nested(schema.field(name).type)
    }
    frame = pd.DataFrame(columns, copy=False)
    frame.index += 1
    return frame


def _read_text(path: Path, decimal: Decimal | None) -> Table:
    _refuse_above(path, path.stat().st_size, MOST_TEXT_BYTES, "bytes")
    layout = find_layout(path)
    if not any(layout.rows[layout.header + 1 :]) and len(layout.rows) < SEARCHED_ROWS:
        raise InputError(f"{path}: the table has no rows")
    chunks, cells = [], 0
    for chunk in read_chunks(path, layout):
        cells += chunk.size
        _refuse_above(path, cells, MOST_CELLS, "cells")
        chunks.append(chunk)
    body = pd.concat(chunks, ignore_index=True)
    body.index += layout.header + 2
    notes = [f"Read text separated by {SEPARATORS[layout.separator]}."]
    names = layout.rows[layout.header]
    beyond = body.iloc[:, len(names) :].notna().any(axis=1)
    if beyond.any():
        raise InputError(f"{path}, row {beyond.idxmax()}: more cells than the header has names")
    frame = _under_header(path, body, layout.rows[: layout.header + 1], notes)
    return _tidy(str(path), frame, notes, decimal, is_point_usual=layout.separator != ";")


def _read_workbook(path: Path, sheet: str | None, decimal: Decimal | None) -> Table:
    with zipfile.ZipFile(path) as archive:
        unzipped = sum(member.file_size for member in archive.infolist())
    _refuse_above(path, unzipped, MOST_WORKBOOK_BYTES, "bytes once unzipped")
    try:
        # openpyxl warns of styles and extensions, none of which matter here.
        with warnings.catch_warnings(action="ignore"):
            sheets = pd.read_excel(
                path, None, header=None, dtype=object, engine="openpyxl", na_filter=False
            )
    except (KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: cannot be read as a workbook: {error}") from None
    if sheet is None:
        tables = [name for name, cells in sheets.items() if min(cells.shape) > 1]
        if len(tables) > 1:
            raise InputError(f"{path}: choose one of the sheets {some(tables)} with --sheet")
        sheet = tables[0] if tables else next(iter(sheets))
    if sheet not in sheets:
        raise InputError(f"{path}: {unknown_name('sheet', sheet, sheets)}")
    cells = sheets[sheet]
    if cells.empty:
        raise InputError(f"{path}: the sheet {sheet!r} is empty")
    cells.index += 1
    rows = cells.head(SEARCHED_ROWS).fillna("").astype(str).to_numpy().tolist()
    header = find_header(rows)
    notes = [f"Read the sheet {sheet!r}."]
    body = cells.iloc[header + 1 :].mask(lambda part: part == "")
    frame = _under_header(path, body, rows[: header + 1], notes)
    return _tidy(str(path), frame.infer_objects(), notes, decimal)


def _under_header(
    path: Path, body: pd.DataFrame, top: Sequence[Sequence[str]], notes: list[str]
) -> pd.DataFrame:
    """Name the columns after the last of the `top` rows, and drop its repeats."""
    names = [name.strip() for name in top[-1]]
    if names and all(map(is_number, names)):
        raise InputError(f"{path}, row {len(top)}: expected the names of the columns, not numbers")
    if any(cell.strip() for row in top[:-1] for cell in row):
        notes.append(f"Took row {len(top)} as the header, and set aside the text above it.")
    frame = body.iloc[:, : len(names)].set_axis(names, axis=1)
    named = [place for place, name in enumerate(names) if name][:3]
    is_repeat = pd.Series(bool(named), index=frame.index)
    for place in named:
        is_repeat &= (frame.iloc[:, place].astype(TEXT) == names[place]).fillna(False)
    return _without(frame, is_repeat, "repeated header", notes)


def _tidy(
    name: str,
    frame: pd.DataFrame,
    notes: list[str],
    decimal: Decimal | None,
    is_point_usual: bool = True,
) -> Table:
    names = [" ".join(str(column).split()) for column in frame.columns]
    is_filled = frame.notna()
    kept = [place for place, used in enumerate(is_filled.any()) if used or names[place]]
    names = [names[place] or f"Unnamed: {place}" for place in kept]
    if repeated := [column for column, count in Counter(names).items() if count > 1]:
        raise InputError(f"{name}: two columns are named {repeated[0]!r}")
    if len(kept) < frame.shape[1]:
        frame = frame.iloc[:, kept]
    frame = _without(frame.set_axis(names, axis=1), ~is_filled.any(axis=1), "empty row", notes)
    if frame.empty:
        raise InputError(f"{name}: the table has no rows")
    return Table(name, frame, notes, decimal, is_point_usual)


def _without(
    frame: pd.DataFrame, is_unwanted: pd.Series, noun: str, notes: list[str]
) -> pd.DataFrame:
    rows = frame.index[is_unwanted.to_numpy(dtype=bool)]
    if rows.empty:
        return frame
    notes.append(f"Set aside {count_of(len(rows), noun)} (row {some(rows)}).")
    return frame.drop(index=rows)


def _refuse_above(path: Path, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"{path}: more than the limit of {limit:,} {unit}")
