"""What a judgement consists of."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from regretlab.core.arrays import Floats

Verdict: TypeAlias = Literal["tight", "slack", "holds", "vacuous", "violated", "inconclusive"]
PASSES: tuple[Verdict, ...] = ("tight", "holds", "slack")
Ground: TypeAlias = Literal["ratio", "falling", "rising", "tail", "sign", "order", "data", ""]
"""What decided a rate: the likelihood ratio; a guard that saw the order still falling or rising, or
a steeper tail; the sign of the mean; its order, where it has no logarithm; or unfit data."""


class Curve(NamedTuple):
    """What was judged, size by size, for a figure to show."""

    sizes: Floats
    values: Floats
    """The mean, the norm of the mean vector, or the run nearest to breaking its bound."""
    lower: Floats
    upper: Floats
    """A 95% interval for each value; equal to the value where there is no sampling error."""
    claimed: Floats
    """The claimed formula, bound or limit."""


@dataclass(frozen=True)
class Judgement:
    """A verdict with its evidence. Numbers that could not be estimated are NaN."""

    verdict: Verdict
    reason: str
    """What was found. When inconclusive, it says what data would settle the matter."""
    quantity: str
    """What `estimate` and `interval` measure, such as "excess order"."""
    estimate: float
    interval: tuple[float, float]
    order: float
    """The data's order of growth: below 0 bounded, 0 logarithmic, 0.5 square root, 1 linear."""
    seeds: int
    curve: Curve
    warnings: tuple[str, ...] = ()
    strength: float = math.nan
    """The likelihood ratio for a claimed rate: above 1 it favours the claim, below 1 its rivals."""
    decided_by: Ground = ""
    """Empty where a bound or a limit was judged."""
    not_excluded: tuple[str, ...] = ()
    """Neighbouring rates that explain the data nearly as well as the claim, or better."""
