"""Numbers as people write them: with a decimal point or comma, and perhaps grouped in thousands."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regretlab.core.arrays import Floats

Decimal: TypeAlias = Literal[".", ","]
MARKS: tuple[Decimal, Decimal] = (".", ",")
TEXT = "string[pyarrow]"
MISSING = ("", "-", "--", "–", "—", "?", "na", "n/a", "nan", "-nan", "null", "none", "<na>")
ERROR = r"#(?:[A-Z][A-Z/0_]+[!?]|N/A|NV|#+)|Err:[0-9]+"
"""What a spreadsheet shows in place of a value, such as #REF!."""


def pattern(decimal: Decimal) -> str:
    """A regular expression for a number with this decimal mark."""
    grouping = ",.".replace(decimal, "") + " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouping}][0-9]{{3}})+)"
    digits = f"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return f"[-+−]?(?:{digits}(?:[eE][-+]?[0-9]+)?|[iI]nf(?:inity)?)"


def filled_text(cells: pd.Series) -> pd.Series:
    """The cells that hold something, as trimmed text."""
    text = cells.dropna().astype(TEXT).str.strip()
    return text[~text.str.lower().isin(MISSING)]


def has_number(cells: pd.Series) -> bool:
    either = "|".join([*map(pattern, MARKS), ERROR])
    if any(re.fullmatch(either, str(cell)) for cell in cells.array[:5]):
        return True
    return bool(filled_text(cells.drop_duplicates()).str.fullmatch(f"(?:{either})").any())


def plain_floats(cells: pd.Series) -> Floats | None:
    """Text as programs write numbers, unless each point in it could be a thousands grouping."""
    if not isinstance(cells.dtype, pd.StringDtype):
        return None
    text = pa.array(cells.array)
    try:
        floats: Floats = text.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    if pc.any(pc.match_substring(text, ".")).as_py():
        ungrouped = r"\.(?:[0-9]{0,2}|[0-9]{4,})$|[0-9]{4}\.|^-?0?\.|\..*[eE]"
        parts = (text[:1000], text)
        if not any(pc.any(pc.match_substring_regex(part, ungrouped)).as_py() for part in parts):
            return None
    return floats


def fitting_marks(text: pd.Series) -> set[Decimal]:
    """The decimal marks under which every cell is a number."""
    # The first cells nearly always rule out one mark, which saves a pass over the rest.
    parts = (text.head(1000), text) if len(text) > 1000 else (text,)
    return {
        mark for mark in MARKS if all(part.str.fullmatch(pattern(mark)).all() for part in parts)
    }


def shown_marks(columns: Iterable[pd.Series]) -> set[Decimal]:
    """The decimal marks that some column can only be read with."""
    fitting = (fitting_marks(filled_text(cells)) for cells in columns)
    return {mark for marks in fitting if len(marks) == 1 for mark in marks}


def to_floats(text: pd.Series, decimal: Decimal) -> pd.Series:
    """Convert cells that match `pattern(decimal)`."""
    if text.str.contains("[^-+.0-9eE]" if decimal == "." else "[^-+0-9eE]").any():
        text = text.str.replace("−", "-").str.replace(f"[^-+0-9A-Za-z{decimal}]", "", regex=True)
        text = text.str.replace(",", ".")
    return text.astype("float64[pyarrow]").astype("float64")
