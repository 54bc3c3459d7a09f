"""The two sides of a rate: do the data grow no faster than the formula, and no more slowly?"""

from dataclasses import dataclass, replace

from regretlab.core.arrays import Floats
from regretlab.verdicts.guards import find_bend, has_steeper_tail, unseeded_scatter
from regretlab.verdicts.hypotheses import POWERS, Rules
from regretlab.verdicts.noise import sampling_covariance
from regretlab.verdicts.outcomes import Ground
from regretlab.verdicts.ratio import Ratios, likelihood_ratios
from regretlab.verdicts.resampling import Sample

REFUTING_MARGIN = 0.05
"""A bending curve refutes a side only if its slope is heading at least this far beyond it."""


@dataclass(frozen=True)
class Side:
    strength: float
    holds: bool | None
    """True if confirmed, false if refuted, and `None` if the data leave it open."""
    ground: Ground = "ratio"


def weigh(
    sample: Sample, claimed: Floats, rules: Rules, threshold: float
) -> tuple[Side, Side, Ratios]:
    """The upper and the lower side of a positive formula, on a positive sample."""
    covariance = sampling_covariance(sample)
    ratios = likelihood_ratios(sample.sizes, sample.mean, covariance, claimed, rules)
    scatter = unseeded_scatter(sample, claimed)
    bend = find_bend(sample.sizes, sample.mean / claimed, covariance, scatter)
    margins = 2 if rules.doubled_margins else 1
    # An offset bends the slope up towards the claim's. The tail shows whether it will go beyond.
    may_be_offset = bend.direction > 0 > bend.slope

    def side(strength: float, outwards: int) -> Side:
        holds = True if strength >= threshold else False if strength <= 1 / threshold else None
        heading = outwards * bend.heading / margins
        is_leaving = bend.direction == outwards and heading > POWERS[0] and not may_be_offset
        is_returning = bend.direction == -outwards and heading < REFUTING_MARGIN
        if (is_leaving and holds is not False) or (is_returning and not holds):
            return Side(strength, None, "rising" if bend.direction > 0 else "falling")
        return Side(strength, holds)

    upper, lower = side(ratios.upper, 1), side(ratios.lower, -1)
    if upper.holds and has_steeper_tail(sample, claimed, scatter):
        upper = replace(upper, holds=None, ground="tail")
    return upper, lower, ratios
