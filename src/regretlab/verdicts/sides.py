"""The two sides of a rate: do the data grow no faster than the formula, and no more slowly?"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts import signs
from regretlab.verdicts.excess import CONFIRMING_MARGIN, REFUTING_MARGIN, Excess, measure_excess
from regretlab.verdicts.fitting import ORDERS, fit_order, fit_slope
from regretlab.verdicts.gate import top_window
from regretlab.verdicts.resampling import Sample, interval

CONSTANT_ORDER = -0.2
"""Every negative order is bounded; this one lies a safe distance below the logarithm's 0."""
FLAT_SLOPE = 0.03
STALLED_SLOPE = 0.1


class Scale(NamedTuple):
    power: int
    """2 where the square of a norm is judged, which doubles every order; otherwise 1."""
    margins: int
    """The factor on the confirming and refuting margins."""


@dataclass(frozen=True)
class Sides:
    """Each side is true if confirmed, false if refuted, and `None` if the data leave it open."""

    upper: bool | None
    lower: bool | None
    estimate: float = np.nan
    interval: tuple[float, float] = (np.nan, np.nan)
    order: float = np.nan
    quantity: str = "excess order"
    is_drifting: bool = False
    obstacle: str = ""
    """A sentence on why a side is open, where noise and drift are not the cause."""


def weigh(sample: Sample, claimed: Floats, scale: Scale) -> Sides:
    """Choose the test that suits the shape of the formula."""
    if np.ptp(claimed) <= 1e-12 * np.abs(claimed).max():
        return _weigh_constant(sample, scale)
    if claimed[-1] < claimed[0]:
        return _weigh_without_offset(sample, claimed, scale)
    return _weigh_growth(sample, claimed, scale)


def weigh_up_to_logs(sample: Sample, claimed: Floats, scale: Scale) -> Sides:
    """O~(g) holds if the data stay under g log, and is violated if they outgrow g log^3."""
    logs = np.log(sample.sizes * max(1, 2 / sample.sizes[0])) ** scale.power
    test = _weigh_without_offset if claimed[-1] < claimed[0] else _weigh_growth
    one, three = test(sample, claimed * logs, scale), test(sample, claimed * logs**3, scale)
    if three.upper is False:
        return replace(three, quantity=f"{three.quantity} over the rate times log^3")
    plain, margin = weigh(sample, claimed, scale), REFUTING_MARGIN * scale.margins
    shown = replace(one, lower=plain.lower, quantity=f"{one.quantity} over the rate times log")
    if plain.upper or (one.upper and not one.interval[1] >= margin):
        return replace(shown, upper=True)
    obstacle = (
        "The data outgrow the rate times log but not clearly the rate times log^3, so logs cannot "
        "be told from a power; state the log factor, or add much larger sizes."
    )
    return replace(shown, upper=None, obstacle=obstacle if one.estimate > margin else one.obstacle)


def _weigh_growth(sample: Sample, claimed: Floats, scale: Scale) -> Sides:
    excess = measure_excess(sample, claimed, fit_order)
    if max(excess.whole.claimed_order, excess.top.claimed_order) >= ORDERS[-1]:
        # Off the grid of orders, and so steep that no offset matters.
        return _weigh_without_offset(sample, claimed, scale)
    sides = _read_margins(excess, scale)
    # Where the top window is flat its order is unidentified, and its slope is read instead.
    is_far_below = excess.refuting[1] < -0.25 * scale.power
    if sides.lower is None and (is_far_below or _is_plateau(sample, excess)):
        top = top_window(len(claimed))
        if (sample.mean[top] > 0).all() and (claimed[top] > 0).all():
            slope = fit_slope(sample.at(top), claimed[top])
            if interval(slope.draws)[1] < min(STALLED_SLOPE * scale.power, slope.claimed_order / 2):
                ends = interval(slope.excess_draws)
                return Sides(True, False, slope.excess, ends, slope.order, "excess log-log slope")
    return sides


def _weigh_without_offset(sample: Sample, claimed: Floats, scale: Scale) -> Sides:
    """Used for decay, where an error floor must count against the claim."""
    if (sample.mean > 0).all():
        sides = _read_margins(measure_excess(sample, claimed, fit_slope), scale)
        return replace(sides, quantity="excess log-log slope")
    if claimed[-1] < claimed[0] and signs.ends_positive(sample) and signs.rises(sample):
        return Sides(False, True)
    size = sample.sizes[np.argmax(sample.mean <= 0)]
    obstacle = (
        f"The mean is not positive at size {size:g}, so it has no log-log slope; "
        "use more seeds, or sizes at which it is positive."
    )
    return Sides(None, None, obstacle=obstacle)


def _weigh_constant(sample: Sample, scale: Scale) -> Sides:
    """Bounded means a negative order or a flat slope; not vanishing, a rise or a flat slope."""
    reference = -(sample.sizes**CONSTANT_ORDER)
    excess = measure_excess(sample, reference, fit_order)
    slope = _weigh_without_offset(sample, np.ones_like(reference), scale)
    is_rising = signs.rises(sample)
    if _is_plateau(sample, excess) and not np.isnan(slope.estimate):
        is_flat = slope.interval[1] < FLAT_SLOPE * scale.power
        if is_flat or slope.lower is False:
            return replace(slope, upper=True, quantity="log-log slope")
    sides = _read_margins(excess, scale)
    upper = sides.upper
    if not excess.is_drifting and excess.refuting[0] > REFUTING_MARGIN * scale.margins:
        upper = False if is_rising else None
    lower = True if is_rising and signs.ends_positive(sample) else slope.lower
    return replace(sides, upper=upper, lower=lower)


def _is_plateau(sample: Sample, excess: Excess) -> bool:
    return (excess.whole.draws < -0.5).mean() > 0.1 and not signs.ends_on_a_rise(sample)


def _read_margins(excess: Excess, scale: Scale) -> Sides:
    confirming, refuting = CONFIRMING_MARGIN * scale.margins, REFUTING_MARGIN * scale.margins
    top_low, top_high = interval(excess.top.excess_draws, 0.9)
    # A refutation must also show at the largest sizes, or an early regime could cause it.
    is_above = excess.refuting[0] > refuting and top_low > refuting / 2
    is_below = excess.refuting[1] < -refuting and top_high < -refuting / 2
    upper = False if is_above else (excess.confirming[1] < confirming or None)
    lower = False if is_below else (excess.confirming[0] > -confirming or None)
    ends = excess.refuting if is_above or is_below else excess.confirming
    return Sides(upper, lower, excess.estimate, ends, excess.order, is_drifting=excess.is_drifting)
