"""Numbers without names, as runs x rounds: arrays, .npy, .npz and the text of np.savetxt."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import some
from regretlab.tables import limits
from regretlab.tables.nested import places_in_rows
from regretlab.tables.numbers import TEXT
from regretlab.tables.options import option
from regretlab.tables.table import POSITION, RUN, VALUE, Table


def read_numpy(path: Path, sheet: str | None) -> Table:
    try:
        if not zipfile.is_zipfile(path):
            return from_arrays(str(path), {VALUE: np.load(path, mmap_mode="r")})
        with np.load(path) as archive:
            unzipped = sum(member.file_size for member in archive.zip.infolist())
            limits.refuse_above(path, unzipped, limits.MOST_TEXT_BYTES, "bytes once unzipped")
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
    except InputError:
        raise
    except (ValueError, EOFError):
        raise InputError(f"{path}: cannot be read as arrays of numbers without pickles") from None
    if sheet is not None and sheet not in arrays:
        raise InputError(f"{path}: {unknown_name('array', sheet, arrays)}")
    return from_arrays(str(path), arrays, sheet)


def from_arrays(name: str, arrays: Mapping[str, np.ndarray], chosen: str | None = None) -> Table:
    """A column for each array of the main shape, and for each that runs along its rounds."""
    if len(arrays) == 1 and (records := next(iter(arrays.values()))).dtype.names:
        return Table(name, pd.DataFrame(records, index=range(1, len(records) + 1)))
    usable = {key: array for key, array in arrays.items() if array.dtype.kind in "biuf"}
    depth = max((array.ndim for array in usable.values()), default=0)
    shapes = {key: array.shape for key, array in usable.items() if array.ndim == depth}
    if chosen is None and len(set(shapes.values())) > 1:
        raise InputError(f"{name}: choose one of the arrays {some(shapes)} with {option('sheet')}")
    shape = arrays[chosen].shape if chosen else next(iter(shapes.values()), ())
    if len(shape) not in (1, 2) or 0 in shape:
        found = f"the shape {shape}" if usable else "no numbers"
        raise InputError(f"{name}: expected numbers as runs x rounds, but found {found}")
    limits.refuse_above(name, int(np.prod(shape)), limits.MOST_MATRIX_CELLS, "cells")
    columns = {
        key: np.broadcast_to(array, shape).astype(np.float64).ravel()
        for key, array in usable.items()
        if array.shape in (shape, shape[-1:])
    }
    runs = shape[0] if len(shape) == 2 else 1
    table = _matrix(name, np.arange(1, runs + 1), np.full(runs, shape[-1]), columns)
    if others := [repr(key) for key in arrays if key not in columns]:
        table.notes.append(f"Left out the arrays {some(others)}.")
    return table


def from_lines(name: str, rows: Any, lines: pa.Array) -> Table:
    """From a list of cells for each row. A single column is one run."""
    lengths, cells = pc.list_value_length(lines).to_numpy(), lines.flatten()
    limits.refuse_above(name, len(cells), limits.MOST_MATRIX_CELLS, "cells")
    values = pd.array(cells, dtype=TEXT) if pa.types.is_large_string(cells.type) else cells
    if lengths.max() > 1 or len(lengths) == 1:
        return _matrix(name, np.array(rows), lengths, {VALUE: values})
    table = _matrix(name, np.ones(1, int), np.array([len(cells)]), {VALUE: values})
    table.frame.index = pd.Index(rows)
    return table


def _matrix(name: str, rows: np.ndarray, lengths: np.ndarray, columns: dict[str, Any]) -> Table:
    index = np.repeat(rows, lengths)
    places = {RUN: index} if len(rows) > 1 else {}
    columns = places | {POSITION: places_in_rows(lengths)} | columns
    note = f"Read numbers without a header, as {len(rows):,} x {lengths.max():,} (runs x rounds)."
    return Table(name, pd.DataFrame(columns, index=index, copy=False), [note], is_matrix=True)
