"""Bugs to plant in the library, by which the scoreboard itself is measured."""

from typing import NamedTuple


class Bug(NamedTuple):
    name: str
    file: str
    """Inside the package. Its first folder is the family whose headline claims are run."""
    right: str
    """Text that stands exactly once in the file."""
    wrong: str
