"""The two sides of a rate: do the data grow no faster than the formula, and no more slowly?"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts import signs
from regretlab.verdicts.excess import CONFIRMING_MARGIN, REFUTING_MARGIN, Excess, measure_excess
from regretlab.verdicts.fitting import ORDERS, PRECISION, fit_order, fit_slope
from regretlab.verdicts.gate import top_window
from regretlab.verdicts.resampling import Sample, interval

CONSTANT_ORDER = -0.2
"""Every negative order is bounded; this one lies a safe distance below the logarithm's 0."""
FLAT_SLOPE = 0.03
STALLED_SLOPE = 0.1
_SLOPE = "excess log-log slope"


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


def weigh_up_to_logs(sample: Sample, claimed: Floats, scale: Scale, log_factor: float) -> Sides:
    """O~(g) holds if the data stay under g log, and is violated if they outgrow g log^3."""
    logs = np.log(sample.sizes * max(log_factor, 2 / sample.sizes[0])) ** scale.power
    test = _weigh_without_offset if claimed[-1] < claimed[0] else _weigh_growth
    one, three = test(sample, claimed * logs, scale), test(sample, claimed * logs**3, scale)
    if three.upper is False:
        return replace(three, quantity=f"{three.quantity} over the rate times log^3")
    plain, margin = weigh(sample, claimed, scale), REFUTING_MARGIN * scale.margins
    shown = replace(one, lower=plain.lower, quantity=f"{one.quantity} over the rate times log")
    if plain.upper:
        return plain
    if one.upper and not one.interval[1] >= margin:
        return replace(shown, upper=True)
    obstacle = (
        "The data outgrow the rate times log but not clearly the rate times log^3, so logs cannot "
        "be told from a power; state the log factor, or add much larger sizes."
    )
    return replace(shown, upper=None, obstacle=obstacle if one.estimate > margin else one.obstacle)


def _weigh_growth(sample: Sample, claimed: Floats, scale: Scale) -> Sides:
    excess = measure_excess(sample, claimed, fit_order, scale.margins)
    if max(excess.whole.claimed_order, excess.top.claimed_order) >= ORDERS[-1]:
        # Off the grid of orders, and so steep that no offset matters.
        return _weigh_without_offset(sample, claimed, scale)
    sides = _read_margins(excess, "excess order")
    if sides.upper is None or sides.lower is None:
        return _stalled(excess, scale) or _proportional(excess) or _with_steady_slope(sides, excess)
    return sides


def _stalled(excess: Excess, scale: Scale) -> Sides | None:
    """A flat top window has no order to speak of, but its slope shows that growth has stopped."""
    slope = excess.top_slope
    if slope is None:
        return None
    low, high = interval(slope.draws)
    # Without seeds every ripple is a clear rise, so only the misfit can show that it is not one.
    is_ripple = excess.sample.seeds == 1 and low <= 0
    if not (excess.refuting[1] < -0.25 * scale.power or _is_plateau(excess) or is_ripple):
        return None
    if high >= min(STALLED_SLOPE * scale.power, slope.claimed_order / 2):
        return None
    return Sides(True, False, slope.excess, interval(slope.excess_draws), slope.order, _SLOPE)


def _proportional(excess: Excess) -> Sides | None:
    """Noise blurs the order long before the slope, so accept a flat mean/claim if both agree."""
    sample, margin = excess.sample, CONFIRMING_MARGIN * excess.margins
    if excess.is_drifting or (sample.mean <= 0).any() or (excess.claimed <= 0).any():
        return None
    reach = np.abs(interval(excess.whole.excess_draws, 0.5)).max()
    if reach >= margin or excess.top_objects(1) or excess.top_objects(-1):
        return None
    slope = fit_slope(sample, excess.claimed)
    ends = interval(slope.excess_draws, 0.9)
    if np.abs(ends).max() >= margin:
        return None
    return Sides(True, True, slope.excess, ends, excess.whole.order, _SLOPE)


def _with_steady_slope(sides: Sides, excess: Excess) -> Sides:
    """Let the log-log slope settle an open side, after allowing for all that could bend it.

    An offset or an early regime biases the slope, but also makes it drift with size. So its
    interval is stretched by twice as much drift as the noise may hide.
    """
    sample = excess.sample
    # Without seeds there is no measure of what the noise may hide.
    if sample.seeds == 1 or (sample.mean <= 0).any() or (excess.claimed <= 0).any():
        return sides
    slope = measure_excess(sample, excess.claimed, fit_slope, excess.margins)
    low, high = interval(slope.whole.excess_draws, 0.9)
    least_drift, most_drift = interval(slope.drift_draws, 0.9)
    low, high = low + 2 * min(least_drift, 0), high + 2 * max(most_drift, 0)
    refuting, confirming = REFUTING_MARGIN * excess.margins, CONFIRMING_MARGIN * excess.margins
    # A slope that refutes what the order has confirmed is bent by an offset, and settles nothing.
    if (sides.lower and high < -refuting) or (sides.upper and low > refuting):
        return sides

    def side(known: bool | None, nearest: float, farthest: float) -> bool | None:
        if known is not None:
            return known
        return False if nearest > refuting else farthest < confirming or None

    upper, lower = side(sides.upper, low, high), side(sides.lower, -high, -low)
    if (upper, lower) == (sides.upper, sides.lower):
        return sides
    return Sides(
        upper, lower, slope.whole.excess, (low, high), sides.order, _SLOPE, sides.is_drifting
    )


def _weigh_without_offset(sample: Sample, claimed: Floats, scale: Scale) -> Sides:
    """Used for decay, where an error floor must count against the claim."""
    if (sample.mean > 0).all():
        return _read_margins(measure_excess(sample, claimed, fit_slope, scale.margins), _SLOPE)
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
    excess = measure_excess(sample, -(sample.sizes**CONSTANT_ORDER), fit_order, scale.margins)
    slope = _weigh_without_offset(sample, np.ones_like(sample.sizes), scale)
    is_rising = signs.rises(sample)
    is_flat_or_falling = slope.interval[1] < FLAT_SLOPE * scale.power or slope.lower is False
    # A small slope is no plateau if the rise goes on, as in 100 + log n.
    has_stopped = _is_plateau(excess) and not is_rising
    is_creeping = _creeps(sample, slope)
    if is_flat_or_falling and not is_creeping and (has_stopped or slope.interval[0] <= 0):
        return replace(slope, upper=True, quantity="log-log slope")
    sides = _read_margins(excess, "excess order")
    is_unbounded = excess.refuting[0] > REFUTING_MARGIN * scale.margins
    upper = False if is_unbounded and is_rising and not excess.is_drifting else sides.upper
    # A curve that has converged has no order on the top window, so a flat slope answers for it.
    if excess.confirming[1] < CONFIRMING_MARGIN * scale.margins and _ends_flat(sample, scale):
        upper = True
    lower = True if is_rising and signs.ends_positive(sample) else slope.lower
    ends = (sides.interval[0] + CONSTANT_ORDER, sides.interval[1] + CONSTANT_ORDER)
    found = Sides(upper, lower, sides.order, ends, sides.order, "order", sides.is_drifting)
    if upper is None:
        steady = _with_steady_slope(found, replace(excess, claimed=np.ones_like(sample.sizes)))
        # A slope under the margin may still be a logarithm's, so here it can only refute.
        return replace(steady, quantity="log-log slope") if steady.upper is False else found
    return found


def _ends_flat(sample: Sample, scale: Scale) -> bool:
    top = sample.at(top_window(len(sample.sizes)))
    if (top.mean <= 0).any():
        return False
    draws = fit_slope(top, np.ones_like(top.sizes)).draws
    return interval(draws, 0.9)[1] < FLAT_SLOPE * scale.power


def _creeps(sample: Sample, slope: Sides) -> bool:
    """Whether the log-log slope is positive, with no sign that it is dying away."""
    if slope.is_drifting or not slope.estimate > 0:
        return False
    draws = fit_slope(sample, np.ones_like(sample.sizes)).draws
    return interval(draws, 0.9)[0] > PRECISION / float(np.log(sample.sizes[-1] / sample.sizes[0]))


def _is_plateau(excess: Excess) -> bool:
    may_be_level = (excess.whole.draws < -0.5).mean() > 0.1 or not signs.climbs(excess.sample)
    return may_be_level and not signs.ends_on_a_rise(excess.sample)


def _read_margins(excess: Excess, quantity: str) -> Sides:
    is_above, is_below = excess.is_beyond(1), excess.is_beyond(-1)
    upper = False if is_above else (is_below or excess.is_within(1) or None)
    lower = False if is_below else (is_above or excess.is_within(-1) or None)
    ends = excess.refuting if is_above or is_below else excess.confirming
    is_drifting = excess.is_drifting
    fit = excess.trusted
    return Sides(upper, lower, fit.excess, ends, fit.order, quantity, is_drifting)
