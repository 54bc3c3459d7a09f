"""The excess of the data's order over the claim's, and what it shows on each side.

Terms of lower order and early regimes make the order drift with size, so it is fitted three
times: on all sizes, on the top window and on the bottom window. The constants were chosen on the
calibration suite; measure any change with benchmarks/verdicts.py.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from regretlab.core.arrays import Floats
from regretlab.verdicts.fitting import Fit, Fitter, fit_slope
from regretlab.verdicts.gate import bottom_window, is_long_range, top_window
from regretlab.verdicts.resampling import Sample, interval

REFUTING_MARGIN = 0.05
"""Keeps tiny standard errors from refuting a claim over trivia."""
CONFIRMING_MARGIN = 0.08
"""Just under the gap from 2/3 to 3/4."""
SMALLEST_DRIFT = 0.01
EARLY_REGIME = 0.2
"""An excess this large at the smallest sizes means that they follow another law."""

Direction: TypeAlias = Literal[1, -1]
"""1 asks whether the data grow faster than the claim, and -1 whether they grow more slowly."""


@dataclass(frozen=True)
class Excess:
    """The three fits of one curve. `margins` multiplies every margin."""

    sample: Sample
    claimed: Floats
    margins: int
    whole: Fit
    top: Fit
    bottom: Fit

    @property
    def drift(self) -> float:
        return self.top.excess - self.bottom.excess

    @cached_property
    def is_drifting(self) -> bool:
        low, high = self.sample.clear_interval(self.drift_draws)
        return abs(self.drift) > SMALLEST_DRIFT and (low > 0 or high < 0)

    @property
    def trusted(self) -> Fit:
        return self.top if self.is_drifting else self.whole

    @cached_property
    def confirming(self) -> tuple[float, float]:
        """A 90% interval, so that each side is a test at 5%."""
        return self._interval(level=0.9, share_of_drift=1 / 6)

    @cached_property
    def refuting(self) -> tuple[float, float]:
        """A 95% interval that allows for more drift: a refutation needs the stronger evidence."""
        return self._interval(level=0.95, share_of_drift=1 / 3)

    @cached_property
    def top_slope(self) -> Fit | None:
        """The offset-free fit of the top window, if the curve is positive there."""
        window = top_window(len(self.claimed))
        top, claimed = self.sample.at(window), self.claimed[window]
        return fit_slope(top, claimed) if (top.mean > 0).all() and (claimed > 0).all() else None

    def is_within(self, direction: Direction) -> bool:
        """Whether the excess in this direction is shown to be under the confirming margin."""
        reach = _farthest(self.confirming, direction)
        return reach < CONFIRMING_MARGIN * self.margins and not self.top_objects(direction)

    def top_objects(self, direction: Direction) -> bool:
        """Whether the largest sizes cast doubt on a confirmation that rests on all sizes."""
        margin = CONFIRMING_MARGIN * self.margins
        if direction * self.bottom.excess < -EARLY_REGIME * self.margins:
            # An early regime flatters the claim, so the top window must confirm it alone.
            return _farthest(self._top_interval, direction) >= margin
        # A term of higher order shows first at the top.
        is_showing = _nearest(self._top_interval, direction) > REFUTING_MARGIN * self.margins / 2
        return is_showing and direction * self.top.excess >= margin

    def is_beyond(self, direction: Direction) -> bool:
        """Whether the excess passes the refuting margin, and not only at the smallest sizes."""
        margin = REFUTING_MARGIN * self.margins
        if _nearest(self.refuting, direction) <= margin:
            return False
        if not is_long_range(self.sample.sizes):
            # A short range shows only part of a drift, so allow for twice as much to come.
            hidden = -2 * _nearest(interval(self.drift_draws, 0.5), direction)
            if direction * self.top.excess - hidden <= margin:
                return False
        if self.is_drifting or _nearest(self._top_interval, direction) > margin / 2:
            return True
        # The top window's order is too noisy to say. Its slope is steadier and may stand in,
        # unless the order seems to be on its way to the claim's.
        is_closing = _farthest(interval(self.drift_draws, 0.5), direction) < 0
        if is_closing or direction * self.top.excess <= margin / 2 or self.top_slope is None:
            return False
        return _nearest(interval(self.top_slope.excess_draws, 0.9), direction) > 0

    @cached_property
    def _top_interval(self) -> tuple[float, float]:
        return interval(self.top.excess_draws, 0.9)

    @cached_property
    def drift_draws(self) -> Floats:
        if abs(self.drift) < REFUTING_MARGIN * self.margins:
            return self.top.excess_draws - self.bottom.excess_draws
        # A large drift is itself misfit, so the noise that stands for misfit must not hide it.
        return self.drift + self.top.sampling_errors - self.bottom.sampling_errors

    def _interval(self, level: float, share_of_drift: float) -> tuple[float, float]:
        low, high = interval(self.trusted.excess_draws, level)
        if self.is_drifting:
            still_to_come = share_of_drift * self.drift
            return low + min(still_to_come, 0), high + max(still_to_come, 0)
        top_low, top_high = self._top_interval
        return min(low, top_high), max(high, top_low)


def measure_excess(sample: Sample, claimed: Floats, fitter: Fitter, margins: int) -> Excess:
    windows = (slice(None), top_window(len(claimed)), bottom_window(len(claimed)))
    whole, top, bottom = (fitter(sample.at(window), claimed[window]) for window in windows)
    return Excess(sample, claimed, margins, whole, top, bottom)


def _nearest(ends: tuple[float, float], direction: Direction) -> float:
    return min(direction * end for end in ends)


def _farthest(ends: tuple[float, float], direction: Direction) -> float:
    return max(direction * end for end in ends)
