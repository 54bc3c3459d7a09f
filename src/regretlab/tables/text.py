"""Delimited text: working out the separator and the header, then reading the rest."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from regretlab.core.errors import InputError
from regretlab.tables import headers, limits
from regretlab.tables.headers import SEARCHED_ROWS, Header, is_number
from regretlab.tables.numbers import TEXT

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_SEARCHED_CHARACTERS = 2**13
_SEARCHED_CELLS = 50
"""How many cells are looked at in a line that is longer than `_SEARCHED_CHARACTERS`."""
_BLOCK_BYTES = 2**23
_CHUNK_CELLS = 2**20


class Layout(NamedTuple):
    separator: str
    rows: list[list[str]]
    """The file's first rows. Long ones are cut short."""
    header: Header
    is_plain: bool = False
    """Whether it starts as programs write it, with no title and no padding."""


def find_layout(path: Path) -> Layout:
    """Choose the separator that gives a header and splits the most rows as it splits that."""
    with _open(path) as file:
        lines = [_uncommented(line[:_SEARCHED_CHARACTERS]) for line in islice(file, SEARCHED_ROWS)]
    is_cut = any(len(line) >= _SEARCHED_CHARACTERS - 10 for line in lines)
    sample = "".join(lines)
    # Tabs are always tried, since a single column has no separator.
    separators = [each for each in SEPARATORS if each in sample or each == "\t"]
    layout = max((_layout(lines, separator, is_cut) for separator in separators), key=_merit)
    is_padded = layout.separator == " " or f"{layout.separator} " in sample
    layout = layout._replace(is_plain=not is_padded and layout.header.place == 0)
    if is_cut and not headers.is_all_numbers(layout.header.names):
        with _open(path) as file:
            top = [_uncommented(line) for line in islice(file, layout.header.place + 2)]
        return layout._replace(header=_layout(top, layout.separator, False).header)
    return layout


def read_chunks(path: Path, layout: Layout) -> Iterator[pd.DataFrame]:
    """The rows below the header, as text."""
    width = max(map(len, [layout.header.names, *layout.rows[layout.header.place :]]))
    if layout.is_plain and (body := _read_plain(path, layout.separator, width)) is not None:
        yield body
        return
    with _open(path) as file:
        try:
            yield from pd.read_csv(
                file,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                header=None,
                names=range(width),
                skiprows=layout.header.place + 1,
                skip_blank_lines=False,
                skipinitialspace=True,
                dtype=TEXT,
                keep_default_na=False,
                na_values=[""],
                chunksize=max(_CHUNK_CELLS // width, 1000),
            )
        except pd.errors.ParserError as error:
            raise InputError(f"{path}: {str(error).rpartition('error: ')[2].strip()}") from None


def read_lines(path: Path, layout: Layout) -> tuple[list[int], pa.Array]:
    """The row numbers and cells of a file without a header, whose lines may have any length."""
    rows, lines = [], []
    with _open(path) as file:
        for row, line in islice(enumerate(file, 1), layout.header.place, None):
            if line.strip(layout.separator + " \n") and not line.startswith("# "):
                rows.append(row)
                lines.append(line.replace('"', "").strip(" \n").rstrip(layout.separator))
    text = pa.array(lines, pa.large_string())
    if layout.separator == " ":
        return rows, pc.utf8_split_whitespace(text)
    return rows, pc.split_pattern(text, layout.separator)


def _read_plain(path: Path, separator: str, width: int) -> pd.DataFrame | None:
    """Arrow is several times as fast as pandas, but takes only rows of equal width."""
    names = list(map(str, range(width)))
    chunks, size = [], 0
    try:
        for chunk in pyarrow.csv.open_csv(
            path,
            pyarrow.csv.ReadOptions(column_names=names, block_size=_BLOCK_BYTES),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.large_string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        ):
            size += chunk.num_rows * width
            limits.refuse_above(path, size, limits.MOST_CELLS, "cells")
            chunks.append(chunk)
    except pa.ArrowInvalid:
        return None
    body = pa.Table.from_batches(chunks).slice(1)
    return body.to_pandas(types_mapper=lambda _: pd.StringDtype("pyarrow"))


def _uncommented(line: str) -> str:
    """np.savetxt writes its header as a comment, and Excel may be told the separator in a title."""
    return re.sub(r"^(# +|sep=.\s*$)", "", line)


def _layout(lines: list[str], separator: str, is_cut: bool) -> Layout:
    trimmed = [line.strip() + "\n" for line in lines] if separator == " " else lines
    rows = list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True))
    rows = [row[:_SEARCHED_CELLS] for row in rows] if is_cut else rows
    header = headers.find_header(rows)
    below = header.place + 1
    # R's write.table gives its quoted row numbers no name.
    is_numbered = below < len(rows) and lines[below].startswith('"1"')
    if is_numbered and len(rows[below]) == len(header.names) + 1:
        header = header._replace(names=["", *header.names])
    return Layout(separator, rows, header)


def _merit(layout: Layout) -> tuple[bool, float, float]:
    names = layout.header.names
    body = [row for row in layout.rows[layout.header.place + 1 :] if any(row)]
    cells = [cell for row in body[:5] or [names] for cell in row[:_SEARCHED_CELLS] if cell]
    numbers = sum(map(is_number, cells))
    split = sum(len(row) > 1 for row in body)
    if len(names) > 1:
        fits = 2 * split > len(body) and headers.usual_width(body)[0] <= len(names) + 1
    else:
        fits = not split and 0 < numbers == len(cells)
    if fits and not headers.may_be_data(names, body):
        # Spaces also stand within cells, so they separate only if nothing else does.
        rank = 0 if len(names) == 1 else 1 if layout.separator == " " else 2
        return True, rank, headers.usual_width([names, *body])[1]
    return False, numbers / max(len(cells), 1), numbers


def _open(path: Path) -> io.TextIOWrapper:
    return io.TextIOWrapper(pa.input_stream(path), encoding="utf-8-sig")
