"""Curves with intervals on one pair of axes, and figures that consist of such panels alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regretlab.core.arrays import Floats
from regretlab.report.style import PENS, Page, Pen, Style, styled
from regretlab.verdicts.expressions import Expression
from regretlab.verdicts.outcomes import Curve

_MOST_MARKERS = 16


@dataclass(frozen=True)
class Panel:
    """Named curves of one quantity against one size."""

    label: str
    size: Expression
    curves: dict[str, Curve]
    x_scale: str | None = None
    y_scale: str | None = None
    failed_runs: dict[str, int] = field(default_factory=dict)
    algorithms: dict[str, str] = field(default_factory=dict)
    """For a curve that shows one algorithm, a name that is the same wherever it appears."""


def draw_panels(panels: Sequence[Panel], title: str, caption: str, style: Style) -> Figure:
    """A figure without a verdict."""
    with styled(style):
        page = Page(style, len(panels))
        lines = fill_panels(page, page.axes, panels)
        return page.finish(
            title, [(line, page.wrap(name, 1.1)) for name, line in lines.items()], caption
        )


def fill_panels(
    page: Page, all_axes: Sequence[Axes], panels: Sequence[Panel], taken: Mapping[Pen, str] = {}
) -> dict[str, Any]:
    """Draw the panels, and return a line for each name, for the key below them.

    `taken` are the pens in use on the page, each with the algorithm that it stands for. A curve of
    one of those algorithms gets its pen, and any other a new one.
    """
    colours = {pen.color for pen in taken}
    spare = [pen for pen in PENS if pen.color not in colours] or list(PENS)
    dashes = ("-", (0, (4, 1.5)), (0, (4, 1.5, 1, 1.5)))
    fresh = cycle(pen._replace(linestyle=dash) for dash in dashes for pen in spare)
    lent = {algorithm: pen for pen, algorithm in reversed(list(taken.items())) if algorithm}
    pens: dict[str, Pen] = {}
    lines = {}
    for axes, panel in zip(all_axes, panels, strict=True):
        for name, curve in panel.curves.items():
            if name not in pens:
                pens[name] = lent.pop(panel.algorithms.get(name, ""), None) or next(fresh)
            failed = panel.failed_runs.get(name)
            remark = f" (no point where any of {failed} runs failed)" if failed else ""
            lines[name + remark] = draw_curve(axes, curve, pens[name])
        curves = panel.curves.values()
        set_scale(axes, "x", np.concatenate([curve.sizes for curve in curves]), panel.x_scale)
        set_scale(axes, "y", np.concatenate([curve.values for curve in curves]), panel.y_scale)
        axes.set(xlabel=f"${panel.size.tex()}$", ylabel=page.axis_label(panel.label))
    return lines


def draw_curve(axes: Axes, curve: Curve, pen: Pen) -> Any:
    """Draw the values, with their intervals as a band, and return the line."""
    step = max(1, len(curve.sizes) // _MOST_MARKERS)
    (line,) = axes.plot(curve.sizes, curve.values, markevery=step, **pen._asdict())
    if len(curve.sizes) == 1:
        axes.vlines(curve.sizes, curve.lower, curve.upper, color=pen.color, alpha=0.5)
    else:
        axes.fill_between(curve.sizes, curve.lower, curve.upper, color=pen.color, alpha=0.2, lw=0)
    return line


def set_scale(axes: Axes, which: str, numbers: Floats, scale: str | None = None) -> str:
    """Unless told, use a logarithmic scale for positive numbers that span tenfold."""
    numbers = numbers[np.isfinite(numbers)]
    is_positive = len(numbers) > 0 and numbers.min() > 0
    if scale is None:
        scale = "log" if is_positive and numbers.max() >= 10 * numbers.min() else "linear"
    if scale == "log" and not is_positive:
        # Zero and negative values stay in view.
        sizes = np.abs(numbers[numbers != 0])
        threshold = (
            10 ** np.floor(np.log10(max(sizes.min(), sizes.max() / 1e3))) if len(sizes) else 1
        )
        getattr(axes, f"set_{which}scale")("symlog", linthresh=threshold)
        return "symlog"
    getattr(axes, f"set_{which}scale")(scale)
    axis = getattr(axes, f"{which}axis")
    if scale == "log" and numbers.max() < 100 * numbers.min():
        is_crowded = which == "x" and numbers.max() >= 1000
        steps: Sequence[int] = (1, 3) if is_crowded else (1, 2, 5)
        if numbers.max() < 6 * numbers.min():
            steps = (1, 2, 3, 5) if is_crowded else range(1, 10)
        axis.set_major_locator(ticker.LogLocator(subs=steps))
        axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: _tick(value)))
        axis.set_minor_formatter(ticker.NullFormatter())
    elif scale == "linear" and which == "x" and not (numbers == np.round(numbers)).all():
        axis.set_major_locator(ticker.MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    elif scale == "linear" and which == "x":
        axis.set_major_locator(
            ticker.MaxNLocator(
                4 if numbers.max() >= 1000 else "auto", steps=[1, 2, 5, 10], integer=True
            )
        )
    return scale


def _tick(value: float) -> str:
    """Short enough that neighbours on a narrow panel do not touch."""
    if 1e-3 <= value < 1e5:
        return f"{value:,.8g}"
    digit, exponent = f"{value:.0e}".split("e")
    factor = "" if digit == "1" else rf"{digit}{{\times}}"
    return f"${factor}10^{{{int(exponent)}}}$"
