"""The panels of a claim: the data as they are, and a view in which the claim is a line.

The first holds every point. Where a control would dwarf the claim, the scale gives way.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from regretlab.core.arrays import Floats
from regretlab.formulas.rates import Rate
from regretlab.report.evidence import Bound, Evidence
from regretlab.report.panels import REFERENCE, draw_curve
from regretlab.report.pens import Pen
from regretlab.report.references import (
    constant,
    expected,
    first_clear,
    grows_like_a_logarithm,
    quotient,
)
from regretlab.report.style import INK
from regretlab.report.ticks import set_scale
from regretlab.report.wording import tex
from regretlab.verdicts.outcomes import Curve

_SIDES = {
    "at_most": "Below the line if it holds",
    "at_least": "Above the line if it holds",
    "limit": "Ends in the band if it holds",
}
_MOST_REFERENCES = 6


class Drawing(NamedTuple):
    """The claim's curves, then its controls', a pen for each, and the axes' marked-up names."""

    evidence: Sequence[Evidence]
    pens: Sequence[Pen]
    size: str
    value: str

    def draw(self, axes: Axes, curves: Sequence[Curve]) -> list[Line2D]:
        return [draw_curve(axes, *each) for each in zip(curves, self.pens, strict=True)]


def needs_test_view(evidence: Sequence[Evidence]) -> bool:
    """With one constant bound for all, a second panel would repeat the first."""
    claim = evidence[0].assertion
    if isinstance(claim, Rate) or claim.kind == "limit":
        return True
    bounds = np.concatenate([item.curve.claimed for item in evidence])
    return any(item.assertion != claim for item in evidence) or bool(np.ptp(bounds) > 0)


def with_references(evidence: Sequence[Evidence]) -> list[Evidence]:
    """The curves that get a line for their formula: each instance's, unless they are a crowd."""
    claims = [item for item in evidence if not item.is_control]
    is_shared = isinstance(claims[0].assertion, Bound) and all(
        np.array_equal(item.curve.claimed, claims[0].curve.claimed) for item in claims
    )
    return claims[:1] if is_shared or len(claims) > _MOST_REFERENCES else claims


def draw_data(axes: Axes, drawing: Drawing) -> tuple[list[Line2D], Line2D]:
    """Return the line of each piece of evidence, and that of the claim's formula."""
    claim, curves = drawing.evidence[0], list(map(_shown, drawing.evidence))
    lines = drawing.draw(axes, curves)
    claims = with_references(drawing.evidence)
    formulas = list(map(expected, claims))
    title = "Data and claim"
    if isinstance(claim.assertion, Bound) and not needs_test_view(drawing.evidence):
        reference, title = axes.axhline(formulas[0][0], **REFERENCE), _SIDES[claim.assertion.kind]
    else:
        for item, formula, pen in zip(claims, formulas, drawing.pens, strict=False):
            marker = "_" if len(formula) == 1 else "None"
            (reference,) = axes.plot(item.curve.sizes, formula, marker=marker, **REFERENCE)
            reference.set(markersize=24, color=pen.color if len(claims) > 1 else INK)
        if len(claims) > 1:
            reference = Line2D([], [], **REFERENCE)
    shown = np.concatenate([_values(curves), *formulas])
    own = np.concatenate([*(item.curve.values for item in claims), *formulas])
    if isinstance(claim.assertion, Bound):
        _set_scales(axes, curves, shown, own, _level(claim.curve))
    else:
        _set_scales(axes, curves, shown, own)
        is_power = np.ptp(claim.curve.claimed) > 0 and not grows_like_a_logarithm(claim.curve)
        if is_power and axes.get_xscale() == "log" and (shown > 0).all():
            set_scale(axes, "y", shown, "log")
    axes.set(title=title, xlabel=drawing.size, ylabel=drawing.value)
    return lines, reference


def draw_test(axes: Axes, drawing: Drawing) -> None:
    claim = drawing.evidence[0]
    if isinstance(claim.assertion, Bound):
        _draw_distance(axes, drawing, claim.assertion)
    elif grows_like_a_logarithm(claim.curve):
        _draw_against_claim(axes, drawing, claim.assertion)
    else:
        _draw_ratio(axes, drawing, claim.assertion)


def _draw_against_claim(axes: Axes, drawing: Drawing, rate: Rate) -> None:
    """A control is never shrunk to fit, which would draw it below the claim. It leaves the top."""
    claim, curves = drawing.evidence[0].curve, []
    for item in drawing.evidence:
        if item.assertion.formula == rate.formula:
            curves.append(item.curve._replace(sizes=item.curve.claimed))
        else:
            # The claim's formula is known only at the claim's sizes.
            places = np.interp(item.curve.sizes, claim.sizes, claim.claimed, np.nan, np.nan)
            curves.append(_shown(item)._replace(sizes=places))
    claims = [item for item in drawing.evidence if not item.is_control]
    reach = max(np.ptp(np.nan_to_num(item.curve.values)) for item in claims)
    is_shifted = np.ptp(np.nan_to_num(_values(curves))) > 5 * reach
    if is_shifted:
        curves = [_rescaled(curve, np.nan_to_num(curve.values[0]), 1) for curve in curves]
    drawing.draw(axes, curves)
    for item in with_references(drawing.evidence):
        axes.plot(
            item.curve.claimed, expected(item) - is_shifted * item.curve.values[0], **REFERENCE
        )
    if reach and np.nanmax(_values(curves)) > 5 * reach and is_shifted:
        axes.set_ylim(min(np.nanmin(_values(curves)), 0) - 0.1 * reach, 2.5 * reach)
    label = drawing.value + "\n(rise from the first point)" * bool(is_shifted)
    axes.set(title="Straight if the rate is tight", xlabel=tex(rate.formula), ylabel=label)


def _draw_ratio(axes: Axes, drawing: Drawing, rate: Rate) -> None:
    """Each curve over its own formula, from a common start, so that what grows faster is above."""
    ratios, levels = [], []
    for item in drawing.evidence:
        ratio = _rescaled(item.curve, 0, item.curve.claimed)
        known = ratio.values[np.isfinite(ratio.values)]
        start = abs(known[first_clear(item.curve)]) if len(known) else 0
        ratios.append(_rescaled(ratio, 0, start or 1))
        if not item.is_control:
            levels.append(constant(item) / (start or 1))
    drawing.draw(axes, ratios)
    axes.axhline(min(levels) if rate.kind == "Omega" else max(levels), **REFERENCE)
    set_scale(axes, "x", np.concatenate([ratio.sizes for ratio in ratios]))
    if np.nanmax(np.abs(_values(ratios)), initial=0) > 6:
        axes.update_datalim([(ratios[0].sizes[-1], 0.6)])
        set_scale(axes, "y", _values(ratios), "log", linear_up_to=1)
    else:
        axes.update_datalim([(ratios[0].sizes[-1], 0), (ratios[0].sizes[-1], 1.5)])
        axes.autoscale_view()
    formula = tex(rate.formula)
    formula = formula if rate.formula.tree.symbol not in "+-*/" else f"({formula})"
    if any(item.assertion.formula != rate.formula for item in drawing.evidence):
        formula = "its formula"
    label = drawing.value if formula == "$1$" else f"{_short(drawing.value)} ÷ {formula}"
    axes.set(
        title="Levels off if the rate is tight",
        xlabel=drawing.size,
        ylabel=f"{label}\n(first point = 1)",
    )


def _draw_distance(axes: Axes, drawing: Drawing, bound: Bound) -> None:
    curves = [item.curve for item in drawing.evidence]
    is_ratio = bound.kind != "limit" and all((curve.claimed > 0).all() for curve in curves)
    curves = [
        _rescaled(curve, 0, curve.claimed) if is_ratio else _rescaled(curve, curve.claimed, 1)
        for curve in curves
    ]
    drawing.draw(axes, curves)
    level = float(is_ratio)
    claims = curves[: sum(not item.is_control for item in drawing.evidence)]
    axes.axhline(level, **REFERENCE)
    shown, own = np.append(_values(curves), level), np.append(_values(claims), level)
    if bound.kind == "limit":
        axes.axhspan(-bound.tolerance, bound.tolerance, color=INK, alpha=0.1, lw=0)
        own = np.array([bound.tolerance / 3])
    _set_scales(axes, curves, shown, own, bound.tolerance or level)
    sides = {item.assertion.kind for item in drawing.evidence}
    name = "limit" if bound.kind == "limit" else "bound"
    axes.set(
        title=_SIDES[bound.kind] if len(sides) == 1 else "Each against its own bound",
        xlabel=drawing.size,
        ylabel=f"{_short(drawing.value)} {'÷' if is_ratio else '−'} {name}",
    )


def _set_scales(
    axes: Axes, curves: Sequence[Curve], shown: Floats, own: Floats, level: float = 0
) -> None:
    """`own` is what must be seen of the claim, and `level` is its bound if that is constant."""
    largest, reach = (np.nanmax(np.abs(each), initial=0) for each in (shown, own))
    scale = None
    if largest > 30 * reach > 1e-9 * largest:
        scale = "log"
    elif largest < 3 * level:
        scale = "linear"
    set_scale(axes, "x", np.concatenate([curve.sizes for curve in curves]))
    set_scale(axes, "y", shown, scale, level)


def _level(curve: Curve) -> float:
    return 0.0 if np.ptp(curve.claimed) else float(abs(curve.claimed[0]))


def _shown(item: Evidence) -> Curve:
    if not item.is_wrong_formula:
        return item.curve
    formula = expected(item)
    return item.curve._replace(values=formula, lower=formula, upper=formula)


def _short(label: str) -> str:
    """A label that can stand before an operator."""
    return label if len(label) <= 18 and not set(label) & set("÷−+,$") else "value"


def _values(curves: Sequence[Curve]) -> Floats:
    return np.concatenate([curve.values for curve in curves])


def _rescaled(curve: Curve, offset: Floats | float, divisor: Floats | float) -> Curve:
    values, lower, upper = (quotient(part - offset, divisor) for part in curve[1:4])
    return curve._replace(values=values, lower=lower, upper=upper)
