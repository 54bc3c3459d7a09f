"""Numbers, counts and lists as they are written in messages and reports."""

from collections.abc import Collection
from itertools import islice
from typing import Any


def readable(value: float, digits: int = 3) -> str:
    """To `digits` significant digits, but a whole part below 10^12 is written out."""
    return f"{value:z,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e12 else f"{value:z,.{digits}g}"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(items: Collection[Any], most: int = 4) -> str:
    """The first few items, and how many are left."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, islice(items, most))) + more


def printable(text: str) -> str:
    """Replace control characters by spaces, so that a user's text cannot steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
