"""Several files, or a folder of them, as one table with a column that names the file."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from regretlab.core.errors import InputError
from regretlab.core.wording import count_of, some
from regretlab.tables import limits
from regretlab.tables.table import RUN, Table

FILE = "file"
_SUFFIXES = {".csv", ".tsv", ".txt", ".dat", ".parquet", ".pq", ".xlsx", ".xlsm"}
_SUFFIXES |= {".jsonl", ".ndjson", ".npy", ".npz"}


def list_files(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A folder gives the tables in it and below it, apart from hidden ones."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = (
            sorted(_tables_in(path), key=lambda file: (len(str(file)), file))
            if path.is_dir()
            else [path]
        )
        if not found:
            raise InputError(f"{path}: the folder holds no tables")
        files |= {file.resolve(): file for file in found}
        limits.refuse_above(path, len(files), limits.MOST_FILES, "files")
    return list(files.values())


def read_files(files: Sequence[Path], read: Callable[[Path], Table]) -> Table:
    places = [file.parent.resolve() / file.name for file in files]
    folder = Path(os.path.commonpath(places))
    names = [place.relative_to(folder).as_posix() for place in places]
    frames: list[pd.DataFrame] = []
    notes: dict[str, None] = {}
    first, offsets, cells = read(files[0]), [0], 0
    is_point_usual = True
    for file in files:
        table = read(file) if frames else first
        cells += table.frame.size
        limits.refuse_above(folder, cells, limits.MOST_CELLS, "cells")
        frame = _aligned(table, first)
        if table.is_matrix:
            frame[RUN] = frame.get(RUN, 1) + offsets[-1]
        frames.append(frame.set_axis(frame.index + offsets[-1]))
        offsets.append(int(frames[-1].index[-1]))
        notes |= dict.fromkeys(table.notes)
        is_point_usual &= table.is_point_usual
    frame = pd.concat(frames)
    if not first.find(FILE):
        codes = np.repeat(np.arange(len(files)), [len(part) for part in frames])
        frame[FILE] = pd.Categorical.from_codes(codes, pd.Index(names))
    listed = f"Read {count_of(len(files), 'file')} ({some(names, 3)}) as one table."
    return replace(
        first,
        name=folder.name or str(folder),
        frame=frame,
        notes=[listed, *list(notes)[:5]],
        is_point_usual=is_point_usual,
        files=tuple(zip(offsets, names, strict=False)),
    )


def _tables_in(folder: Path) -> list[Path]:
    return [
        file
        for file in folder.rglob("*")
        if Path(file.name.lower().removesuffix(".gz")).suffix in _SUFFIXES
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        and file.is_file()
    ]


def _aligned(table: Table, first: Table) -> pd.DataFrame:
    frame = table.frame.rename(columns=lambda name: first.find(name) or name)
    unshared = [(table, name) for name in table.columns if not first.find(name)]
    unshared += [(first, name) for name in first.columns if name not in frame]
    is_optional = {RUN} if first.is_matrix and table.is_matrix else set()
    if odd := [
        name for each, name in unshared if name not in is_optional and each.is_numeric(name)
    ]:
        raise InputError(
            f"{table.name} and {first.name} do not have the same columns ({some(odd)}); "
            "name only the files of one experiment"
        )
    return frame
