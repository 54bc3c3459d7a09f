"""The cells of an xlsx workbook, with its errors and merged cells as its user sees them."""

import re
import warnings
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any

import pandas as pd

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import some
from regretlab.tables import limits
from regretlab.tables.options import option

_MERGE = re.compile(rb"<(\w+:)?mergeCell ")
_UNCOMPUTED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*</f>(<v ?/>|<v></v>)?</c>')


def read_sheet(path: Path, sheet: str | None) -> tuple[str, pd.DataFrame]:
    """A sheet's name and its cells, indexed by row number."""
    has_merges = _inspect(path)
    try:
        sheets = _read_sheets(path, has_merges)
    except (KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: cannot be read as a workbook: {error}") from None
    if sheet is None:
        tables = [name for name, cells in sheets.items() if min(cells.shape) > 1]
        if len(tables) > 1:
            choices = f"{some(tables)} with {option('sheet')}"
            raise InputError(f"{path}: choose one of the sheets {choices}")
        sheet = tables[0] if tables else next(iter(sheets))
    if sheet not in sheets:
        raise InputError(f"{path}: {unknown_name('sheet', sheet, sheets)}")
    if sheets[sheet].empty:
        raise InputError(f"{path}: the sheet {sheet!r} is empty")
    return sheet, sheets[sheet]


def _inspect(path: Path) -> bool:
    """Whether there are merged cells, which only openpyxl's slower mode reports."""
    has_merges = False
    with zipfile.ZipFile(path) as archive:
        unzipped = sum(member.file_size for member in archive.infolist())
        limits.refuse_above(path, unzipped, limits.MOST_WORKBOOK_BYTES, "bytes once unzipped")
        for member in archive.namelist():
            content = archive.read(member) if "worksheets/" in member else b""
            has_merges |= bool(_MERGE.search(content))
            # openpyxl would give such a cell as an empty one.
            if formula := _UNCOMPUTED.search(content):
                raise InputError(
                    f"{path}, cell {formula[1].decode()}: the formula has no stored value; "
                    "open the workbook in a spreadsheet and save it"
                )
    return has_merges


def _read_sheets(path: Path, has_merges: bool) -> dict[str, pd.DataFrame]:
    import openpyxl

    # openpyxl warns of styles and extensions, none of which matter here.
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(path, read_only=not has_merges, data_only=True)
        with closing(book):
            return {sheet.title: _cells(path, sheet, has_merges) for sheet in book.worksheets}


def _cells(path: Path, sheet: Any, has_merges: bool) -> pd.DataFrame:
    if has_merges:
        limits.refuse_above(path, sheet.max_row * sheet.max_column, limits.MOST_CELLS, "cells")
    else:
        sheet.reset_dimensions()  # Some programs store wrong ones.
    rows = sheet.iter_rows(min_row=1, min_col=1, values_only=True)
    cells = pd.DataFrame(list(rows), dtype=object)
    for merged in sheet.merged_cells.ranges if has_merges else ():
        left, top, right, bottom = merged.bounds
        # Cells merged across from the first column are a title, not a name for each column.
        right = left if left == sheet.min_column else right
        cells.iloc[top - 1 : bottom, left - 1 : right] = cells.iloc[top - 1, left - 1]
    cells.index += 1
    cells = cells.mask(cells == "")
    is_filled = cells.notna()
    return cells.loc[is_filled.any(axis=1)[::-1].cummax()[::-1], is_filled.any()]
