"""Delimited text: working out the separator and the header, then reading it with pandas."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from regretlab.core.errors import InputError
from regretlab.tables.headers import SEARCHED_ROWS, find_header, is_number, usual_width
from regretlab.tables.numbers import TEXT

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_LONGEST_LINE = 2**22
_CHUNK_CELLS = 2**20


class Layout(NamedTuple):
    separator: str
    rows: list[list[str]]
    """The file's first rows."""
    header: int


def find_layout(path: Path) -> Layout:
    """Choose the separator that splits the most rows, header included, into equally many cells."""
    with _open(path) as file:
        lines = list(islice(iter(lambda: file.readline(_LONGEST_LINE), ""), SEARCHED_ROWS))
    # np.savetxt writes its header as a comment, and Excel may be told the separator in a title.
    lines = [re.sub(r"^(# +|sep=.\s*$)", "", line) for line in lines]
    layouts = []
    for separator in SEPARATORS:
        trimmed = [line.strip() + "\n" for line in lines] if separator == " " else lines
        rows = list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True))
        layouts.append(Layout(separator, rows, find_header(rows)))
    return max(layouts, key=_merit)


def read_chunks(path: Path, layout: Layout) -> Iterator[pd.DataFrame]:
    """The rows below the header, as text."""
    width = max(map(len, layout.rows[layout.header :]))
    with _open(path) as file:
        try:
            yield from pd.read_csv(
                file,
                sep=r"\s+" if layout.separator == " " else layout.separator,
                header=None,
                names=range(width),
                skiprows=layout.header + 1,
                skip_blank_lines=False,
                skipinitialspace=True,
                dtype=TEXT,
                keep_default_na=False,
                na_values=[""],
                chunksize=max(_CHUNK_CELLS // width, 1000),
            )
        except pd.errors.ParserError as error:
            raise InputError(f"{path}: {str(error).rpartition('error: ')[2].strip()}") from None


def _merit(layout: Layout) -> tuple[bool, int]:
    if not layout.rows:
        return False, 0
    names, body = layout.rows[layout.header], layout.rows[layout.header + 1 :]
    width, agreeing = usual_width([names, *body])
    # Decimal commas split rows evenly too, but leave the header whole.
    has_header = len(names) == width > 1 and not all(map(is_number, names))
    has_numbers = any(is_number(cell) for row in body[:5] for cell in row[:50])
    return has_header and has_numbers, agreeing


def _open(path: Path) -> io.TextIOWrapper:
    return io.TextIOWrapper(pa.input_stream(path), encoding="utf-8-sig")
