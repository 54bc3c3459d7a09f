"""The scale of an axis, and which of Matplotlib's locators and formatters give it round ticks."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from regretlab.core.arrays import Floats


def set_scale(
    axes: Axes, which: str, numbers: Floats, scale: str | None = None, linear_up_to: float = 0
) -> None:
    """Unless told, use a logarithmic scale for positive numbers that span tenfold.

    A logarithmic scale that must show zero or less is linear around zero.
    """
    numbers = numbers[np.isfinite(numbers)]
    is_positive = len(numbers) > 0 and numbers.min() > 0
    if scale is None:
        scale = "log" if is_positive and numbers.max() >= 10 * numbers.min() else "linear"
    if scale == "log" and not is_positive:
        sizes = np.abs(numbers[numbers != 0]) if numbers.any() else np.ones(1)
        threshold = linear_up_to or max(sizes.min(), sizes.max() / 1e3)
        threshold = 10 ** np.floor(np.log10(threshold))
        getattr(axes, f"set_{which}scale")("symlog", linthresh=threshold)
    else:
        getattr(axes, f"set_{which}scale")(scale)
    # Margins were worked out on the scale that the axis had before.
    axes.autoscale(axis="x" if which == "x" else "y")


def set_ticks(all_axes: Sequence[Axes]) -> None:
    """The logarithmic axes of a figure all have plain numbers, or all have powers of ten."""
    axes = [axis for each in all_axes for axis in (each.xaxis, each.yaxis)]
    in_decades = [axis for axis in axes if _spans_decades(axis)]
    has_powers = any(not 1e-3 < end < 5e4 for axis in in_decades for end in _ends(axis))
    for axis in axes:
        axis.set_minor_locator(ticker.NullLocator())
        if axis in in_decades:
            _set_decades(axis, has_powers)
        else:
            _set_even_ticks(axis)
        # Each pass of the layout would find the ticks anew, and make those out of view too.
        low, high = sorted(axis.get_view_interval())
        ticks = [tick for tick in axis.get_majorticklocs() if low <= tick <= high]
        axis.set_major_locator(ticker.FixedLocator(ticks))


def _set_decades(axis: Axis, has_powers: bool) -> None:
    low, high = _ends(axis)
    if axis.get_scale() == "symlog":
        locator = ticker.SymmetricalLogLocator(axis.get_transform())
        locator.set_params(numticks=6)
        axis.set_major_locator(locator)
    elif math.floor(math.log10(high)) - math.ceil(math.log10(low)) < 1:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 3) if high > 12 * low else (1, 2, 5)))
    else:
        axis.set_major_locator(ticker.LogLocator(numticks=6))
    powers = ticker.LogFormatterSciNotation(minor_thresholds=(math.inf, math.inf))
    axis.set_major_formatter(powers if has_powers else _plain)


def _set_even_ticks(axis: Axis) -> None:
    first, last = map(float, axis.get_data_interval())
    largest = np.abs(axis.get_view_interval()).max()
    is_whole = last - first > 3 and first.is_integer() and last.is_integer()
    bins = 6 if axis is axis.axes.yaxis else 3 if largest > 1e4 else 4
    axis.set_major_locator(ticker.MaxNLocator(bins, steps=[1, 2, 2.5, 5, 10], integer=is_whole))
    with_factor = ticker.ScalarFormatter(useOffset=False, useMathText=True)
    with_factor.set_powerlimits((0, 0))
    axis.set_major_formatter(_plain if 1e-3 < largest < 1e6 else with_factor)


def _spans_decades(axis: Axis) -> bool:
    low, high = _ends(axis)
    return axis.get_scale() != "linear" and high > 5 * low


def _ends(axis: Axis) -> tuple[float, float]:
    """The least and the largest size on the logarithmic part of an axis."""
    low, high = sorted(np.abs(axis.get_view_interval()))
    return getattr(axis.get_transform(), "linthresh", low), high


def _plain(tick: float, _position: float) -> str:
    return f"{round(tick, 13):z,.12g}".replace("-", "−")
