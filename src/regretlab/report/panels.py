"""Curves with intervals on one pair of axes, and figures that consist of such panels alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from regretlab.core.arrays import Floats
from regretlab.formulas.expressions import Expression
from regretlab.report.page import Key, KeyEntry, Page
from regretlab.report.pens import Algorithm, Pen, PenCase
from regretlab.report.style import GREY, INK, Style, styled
from regretlab.report.text import prose
from regretlab.report.ticks import set_scale
from regretlab.report.wording import tex
from regretlab.verdicts.outcomes import Curve

REFERENCE: dict[str, Any] = {"color": INK, "linestyle": (0, (5, 3)), "linewidth": 0.9, "zorder": 3}

_MOST_MARKERS = 16
_GUIDE_LINES = ((0, (7, 2)), (0, (6, 2, 1, 2)), (0, (2, 2)))


@dataclass(frozen=True)
class Panel:
    """Named curves of one quantity against one size."""

    label: str
    size: Expression
    curves: dict[str, Curve]
    x_scale: str | None = None
    y_scale: str | None = None
    failed_runs: dict[str, int] = field(default_factory=dict)
    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    """For each curve that shows one algorithm."""
    title: str = ""
    size_label: str = ""
    is_straight: bool = False
    """Whether to draw a straight line through the ends of each curve."""
    colours: dict[str, str] = field(default_factory=dict)
    """For each curve whose colour was chosen by hand."""
    guides: Sequence[tuple[Expression, Floats]] = ()
    """Formulas, and their values at the sizes of the first curve."""
    instance: str = ""
    setup: str = ""
    """The instance and the algorithms, for a caption."""


def draw_panels(
    panels: Sequence[Panel], title: str, caption: str, style: Style, columns: int | None = None
) -> Figure:
    """A figure without a verdict."""
    with styled(style):
        page = Page(style, len(panels), columns)
        key = fill_panels(page.axes, panels, PenCase(algorithms_in(panels)))
        return page.finish(title, [Key(key)], caption)


def algorithms_in(panels: Sequence[Panel]) -> Iterator[Algorithm]:
    return (algorithm for panel in panels for algorithm in panel.algorithms.values())


def fill_panels(
    all_axes: Sequence[Axes], panels: Sequence[Panel], case: PenCase, title: str = ""
) -> list[KeyEntry]:
    """Draw the panels, and return their key. `title` is for those that have none."""
    spares: dict[str, Algorithm] = {}
    key: dict[tuple[str, Pen], KeyEntry] = {}
    guides: dict[str, KeyEntry] = {}
    for axes, panel in zip(all_axes, panels, strict=True):
        drawn: list[Algorithm] = []
        for name, curve in panel.curves.items():
            algorithm = panel.algorithms.get(name)
            # A second curve from the same runs is another quantity, such as a bound.
            if algorithm is None or algorithm in drawn:
                algorithm = spares[name] = spares.get(name) or case.spare()
            drawn.append(algorithm)
            failed = panel.failed_runs.get(name)
            text = name + (f" (no point where any of {failed} runs failed)" if failed else "")
            pen = case.pen(algorithm)
            pen = pen._replace(color=panel.colours.get(name, pen.color))
            key[text, pen] = KeyEntry(draw_curve(axes, curve, pen), prose(text))
            if panel.is_straight:
                (line,) = axes.plot(curve.sizes[[0, -1]], curve.values[[0, -1]], **REFERENCE)
                guides[""] = KeyEntry(line, "straight line")
        curves = list(panel.curves.values())
        shown = [curve.values for curve in curves]
        for formula, values in panel.guides:
            text = f"proportional to {tex(formula)}"
            turn = [*guides, text].index(text) % len(_GUIDE_LINES)
            shown.append(_through_last_point(curves[0], values))
            (line,) = axes.plot(curves[0].sizes, shown[-1], color=GREY, lw=0.9, zorder=3)
            line.set_linestyle(_GUIDE_LINES[turn])
            guides[text] = KeyEntry(line, text)
        set_scale(axes, "x", np.concatenate([curve.sizes for curve in curves]), panel.x_scale)
        set_scale(axes, "y", np.concatenate(shown), panel.y_scale)
        axes.set_title(prose(panel.title or title))
        axes.set(xlabel=size_text(panel.size, panel.size_label), ylabel=prose(panel.label))
    return [*key.values(), *guides.values()]


def _through_last_point(curve: Curve, formula: Floats) -> Floats:
    usable = np.flatnonzero(np.isfinite(curve.values) & np.isfinite(formula) & (formula != 0))
    return formula * (curve.values[usable[-1]] / formula[usable[-1]] if len(usable) else np.nan)


def size_text(size: Expression, label: str) -> str:
    """The marked-up name of a horizontal axis. A size that is a word gives way to its label."""
    is_word = size.text.isidentifier() and size.tex().startswith(r"\mathrm")
    return prose(label) if label and is_word else f"{prose(label)} {tex(size)}".strip()


def draw_curve(axes: Axes, curve: Curve, pen: Pen) -> Line2D:
    """Draw the values, with their intervals as a band, and return the line."""
    step = max(1, len(curve.sizes) // _MOST_MARKERS)
    # An open marker is larger, so that it shows around a full one at the same place.
    size = 4.2 if pen.fillstyle == "full" else 5.4
    (line,) = axes.plot(curve.sizes, curve.values, markevery=step, ms=size, **pen._asdict())
    if len(curve.sizes) == 1:
        axes.vlines(curve.sizes, curve.lower, curve.upper, color=pen.color, alpha=0.5)
    elif (curve.lower < curve.upper).any():
        axes.fill_between(curve.sizes, curve.lower, curve.upper, color=pen.color, alpha=0.2, lw=0)
    return line
