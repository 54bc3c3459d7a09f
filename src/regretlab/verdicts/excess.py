"""The excess of the data's order over the claim's, allowing for an order that drifts with size."""

from typing import NamedTuple

from regretlab.core.arrays import Floats
from regretlab.verdicts.fitting import Fit, Fitter
from regretlab.verdicts.gate import bottom_window, top_window
from regretlab.verdicts.resampling import CLEAR, Sample, interval

REFUTING_MARGIN = 0.05
"""Keeps tiny standard errors from refuting a claim over trivia."""
CONFIRMING_MARGIN = 0.08
"""Just under the gap from 2/3 to 3/4."""
SMALLEST_DRIFT = 0.01


class Excess(NamedTuple):
    """An estimate with two intervals: refuting a claim allows for more drift than confirming."""

    estimate: float
    confirming: tuple[float, float]
    refuting: tuple[float, float]
    order: float
    is_drifting: bool
    whole: Fit
    top: Fit


def measure_excess(sample: Sample, claimed: Floats, fitter: Fitter) -> Excess:
    """Fit all sizes, the largest and the smallest. If they disagree, trust the largest."""
    count = len(sample.sizes)
    whole = fitter(sample, claimed)
    top, bottom = (
        fitter(sample.at(window), claimed[window])
        for window in (top_window(count), bottom_window(count))
    )
    drift = top.excess - bottom.excess
    least, most = interval(top.excess_draws - bottom.excess_draws, CLEAR)
    if abs(drift) > SMALLEST_DRIFT and (least > 0 or most < 0):
        ends = interval(top.excess_draws)
        confirming, refuting = _stretch(ends, drift / 3), _stretch(ends, 2 * drift / 3)
        return Excess(top.excess, confirming, refuting, top.order, True, whole, top)
    low, high = interval(whole.excess_draws)
    top_low, top_high = interval(top.excess_draws, 0.9)
    ends = (min(low, top_high), max(high, top_low))
    return Excess(whole.excess, ends, ends, whole.order, False, whole, top)


def _stretch(ends: tuple[float, float], drift: float) -> tuple[float, float]:
    return ends[0] + min(drift, 0), ends[1] + max(drift, 0)
