"""Finding the header among a table's first rows, below any title."""

import re
from collections import Counter
from collections.abc import Sequence

from regretlab.tables.numbers import MARKS, pattern

SEARCHED_ROWS = 200
_NUMBER = re.compile("|".join(map(pattern, MARKS)))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def usual_width(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))


def find_header(rows: Sequence[Sequence[str]]) -> int:
    """The place of the fullest row that is no wider than the table and lies above its numbers."""
    width = usual_width(rows)[0]
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    fullest = max((len(cells) for cells in filled if len(cells) <= width), default=0)
    if not any(is_number(cell) for cells in filled for cell in cells):
        return next((place for place, cells in enumerate(filled) if len(cells) == fullest), 0)
    header, most = 0, 0
    for place, cells in enumerate(filled):
        if 2 * most > fullest and any(map(is_number, cells)):
            # A title can hold a number too, but a full row of names then follows it.
            following = next((later for later in filled[place + 1 :] if later), [])
            if most >= fullest - 1 or any(map(is_number, following)):
                break
        # Of two rows of names, the lower is the header only if a title could pass for it.
        if len(cells) <= width and (len(cells) > most or len(cells) == most == 2):
            header, most = place, len(cells)
    return header
