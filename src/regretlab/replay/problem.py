"""What each kind of table offers to a replay."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.random import Generator
from numpy.typing import NDArray

from regretlab.core.arrays import Floats, Integers


class Played(NamedTuple):
    """One policy on one order of the arrivals. Arrays have an entry for each arrival."""

    gains: Floats
    decisions: Mapping[str, NDArray[Any]]
    remarks: Mapping[str, float] = {}
    """Further results, such as how much was oversold."""


@dataclass(frozen=True)
class Problem:
    """A table that has been read and solved with hindsight."""

    measure: str
    """What a gain is, such as revenue."""
    benchmark: str
    """What the hindsight solution is, and so how far it can be trusted as an optimum."""
    best_gains: Floats
    """The hindsight solution's gain from each arrival."""
    rows: Integers
    """Each arrival's row in the file."""
    policies: Mapping[str, Callable[..., Any]]
    play: Callable[[Callable[..., Any], Integers, Generator], Played]
    """Given a policy's class, the order of the arrivals and the policy's generator."""
    unfit: Mapping[str, str] = field(default_factory=dict)
    """The policies that do not run unless asked for, each with the reason."""
    has_share: bool = True
    """False if gains have no natural zero, so that a share of the benchmark means nothing."""
