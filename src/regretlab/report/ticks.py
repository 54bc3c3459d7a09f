"""The scale of an axis, and as many round ticks as fit along it."""

import math
from collections.abc import Iterator
from itertools import count

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties

from regretlab.core.arrays import Floats
from regretlab.report.text import width_of

_MOST_TICKS = 7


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


def place_ticks(axis: Axis, inches: float, font: FontProperties, is_whole: bool = False) -> float:
    """Use the densest ticks whose labels stay apart, and return the widest label's width."""
    low, high = sorted(axis.get_view_interval())
    ends = axis.get_transform().transform(np.array([low, high]))
    line = font.get_size_in_points() / 72
    for candidates in _candidates(axis, low, high, is_whole):
        ticks = candidates[(low <= candidates) & (candidates <= high)]
        if len(ticks) > _MOST_TICKS:
            continue
        labels = _labels(ticks, axis.get_scale() != "linear")
        # The figures of a power are about as wide as they are in a plain number.
        widths = np.array([width_of(figures, font) for _, figures in labels])
        room = widths + 0.9 * line if axis.axis_name == "x" else np.full(len(ticks), 1.9 * line)  # type: ignore[attr-defined]
        gaps = np.diff(axis.get_transform().transform(ticks)) * inches / (ends[1] - ends[0])
        if (gaps >= (room[1:] + room[:-1]) / 2).all():
            break
    axis.set_major_locator(ticker.FixedLocator(ticks.tolist()))
    axis.set_major_formatter(ticker.FixedFormatter([label for label, _ in labels]))
    axis.set_minor_locator(ticker.NullLocator())
    return float(widths.max(initial=0))


def _candidates(axis: Axis, low: float, high: float, is_whole: bool) -> Iterator[Floats]:
    """Sets of ticks, from dense to sparse. The last has one tick at most."""
    scale = axis.get_scale()
    if scale == "symlog":
        first = round(math.log10(axis.get_transform().linthresh))  # type: ignore[attr-defined]
        last = math.ceil(math.log10(max(-low, high)))
        for stride in count(1):
            powers = 10.0 ** np.arange(first + stride - 1, last + 1, stride)
            yield np.concatenate([-powers[::-1], [0], powers])
    elif scale == "log" and high > 5 * low:
        exponents = np.arange(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        if high < 300 * low:
            yield from (np.outer(10.0**exponents, steps).ravel() for steps in ((1, 2, 5), (1, 3)))
        yield from (10.0 ** exponents[exponents % stride == 0] for stride in count(1))
    for bins in range(_MOST_TICKS, 0, -1):
        locator = ticker.MaxNLocator(bins, steps=[1, 2, 2.5, 5, 10], integer=is_whole)
        yield np.asarray(locator.tick_values(low, high))
    yield np.array([low])


def _labels(ticks: Floats, is_logarithmic: bool) -> list[tuple[str, str]]:
    """Each label, and its figures alone. One axis has either powers of ten or plain numbers."""
    ticks = np.where(
        np.abs(ticks) < 1e-12 * np.abs(ticks).max(initial=0) * (not is_logarithmic), 0, ticks
    )
    sizes = np.abs(ticks[ticks != 0])
    is_decades = is_logarithmic and np.allclose(np.log10(sizes), np.round(np.log10(sizes)))
    smallest, largest = (1e-2, 1e3) if is_decades else (1e-4, 9e5)
    if ((sizes > 0.99 * smallest) & (sizes < 1.01 * largest)).all():
        decimals = [len(f"{tick:.12f}".rstrip("0").partition(".")[2]) for tick in ticks]
        if not is_logarithmic:
            decimals = [max(decimals, default=0)] * len(ticks)
        plain = [
            f"{tick:z,.{n}f}".replace("-", "−") for tick, n in zip(ticks, decimals, strict=True)
        ]
        return [(label, label) for label in plain]
    return [_power(tick) if tick else ("0", "0") for tick in ticks]


def _power(tick: float) -> tuple[str, str]:
    digits, _, exponent = f"{tick:.9e}".partition("e")
    factor = f"{float(digits):.10g}×".replace("-", "−")
    factor = {"1×": "", "−1×": "−"}.get(factor, factor)
    power = int(exponent)
    return rf"{factor}10$\mathdefault{{^{{{power}}}}}$", f"{factor}10{power}"
