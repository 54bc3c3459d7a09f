"""Finding the header among a table's first rows, and telling it from a row of data."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regretlab.tables.numbers import MARKS, MISSING, pattern

SEARCHED_ROWS = 200
_NUMBER = re.compile("|".join(map(pattern, MARKS)))


class Header(NamedTuple):
    place: int
    """The index of the header's last row, counted from 0."""
    names: list[str]
    height: int = 1


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def usual_width(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))


def find_header(rows: Sequence[Sequence[str]]) -> Header:
    if stacked := _stacked_header(rows):
        return stacked
    place = _fullest_row(rows)
    return Header(place, [name.strip() for name in rows[place]] if rows else [])


def is_all_numbers(cells: Sequence[str]) -> bool:
    known = [cell for cell in cells if cell.strip().lower() not in MISSING]
    return any(map(str.strip, cells[:1])) and all(map(is_number, known))


def may_be_data(names: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether nothing sets the supposed header apart from the rows below it."""
    below = [[cell.strip() for cell in row[: len(names)]] for row in below[:40]]
    below = [row for row in below if any(row) and row != list(names)]
    columns = [[row[at] for row in below if at < len(row)] for at in range(len(names))]
    pairs = [(name, cells) for name, cells in zip(names, columns, strict=True) if cells]
    worded = [(name, cells) for name, cells in pairs if not is_number(name)]
    fractions = sum(bool(re.fullmatch(r"-?\d+\.\d*[1-9]\d*", name)) for name in names)
    has_index = fractions < 0.7 * len(names)
    for name, cells in worded:
        # An index from pandas or R has no name.
        is_name = name.lower() not in MISSING or (has_index and not name and cells is columns[0])
        known = [cell for cell in cells if cell.lower() not in MISSING]
        if is_name and known and all(map(is_number, known)):
            return False
    repeats = [_shape(name) in map(_shape, cells) for name, cells in worded if name]
    numbered = [(name, cells) for name, cells in pairs if is_number(name)]
    if not numbered:
        return bool(repeats) and (all(repeats) or is_all_numbers(names))
    if any(repeats) or not all(name.isdecimal() for name, _ in numbered):
        return True
    heads = np.array([float(name) for name, _ in numbered])
    if len(heads) > 2 and heads[0] > 0 and _is_geometric(heads):
        return False
    is_near = [_is_near(float(name), cells) for name, cells in numbered]
    return not worded or len(set(heads)) < len(heads) or 2 * sum(is_near) >= len(is_near)


def _is_geometric(heads: np.ndarray) -> bool:
    return bool(heads[1] > heads[0] and (heads[1:] * heads[0] == heads[:-1] * heads[1]).all())


def _is_near(head: float, cells: Sequence[str]) -> bool:
    values = [float(cell) for cell in cells if re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", cell)]
    return bool(values) and min(values) / 2 <= head <= 2 * max(values)


def _shape(cell: str) -> str:
    return re.sub(r"[0-9]+(\.[0-9]+)?", "0", cell)


def _stacked_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """As pandas writes several levels: a row for each, and then a row that names the index."""
    for place in range(2, min(5, len(rows) - 1)):
        last = [cell.strip() for cell in rows[place]]
        index = [cell for cell in last if cell]
        levels = [[cell.strip() for cell in row[len(index) :]] for row in rows[:place]]
        is_index = index and last[: len(index)] == index and not any(map(is_number, index))
        is_full = all(len(level) == len(last) - len(index) > 1 and all(level) for level in levels)
        # In an ordinary header, the names differ.
        is_grouped = len(set(levels[0])) < len(levels[0]) and not any(map(is_number, levels[0]))
        if is_index and is_full and is_grouped:
            names = map(" ".join, zip(*levels, strict=True))
            return Header(place, [*index, *names], place + 1)
    return None


def _fullest_row(rows: Sequence[Sequence[str]]) -> int:
    """The place of the fullest row that is no wider than the table and lies above its numbers."""
    width = usual_width(rows)[0]
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    fullest = max((len(cells) for cells in filled if len(cells) <= width), default=0)
    if not any(is_number(cell) for cells in filled for cell in cells):
        return next((place for place, cells in enumerate(filled) if len(cells) == fullest), 0)
    header, most = 0, 0
    for place, cells in enumerate(filled):
        if len(cells) > max(2, 2 * most - 1) and is_all_numbers(cells):
            return place
        if 2 * most > fullest and any(map(is_number, cells)):
            # A title can hold a number too, but a full row of names then follows it.
            following = next((later for later in filled[place + 1 :] if later), [])
            if most >= fullest - 1 or any(map(is_number, following)):
                break
        # Of two rows of names, the lower is the header only if a title could pass for it.
        is_gappy = most > 1 and any(cell.strip().lower() in MISSING for cell in cells)
        if len(cells) <= width and not is_gappy and (len(cells) > most or len(cells) == most == 2):
            header, most = place, len(cells)
    return header
