"""The panels of a claim: the data as they are, and a view in which the claim is a line.

Every control stays in view. Where one would dwarf the claim, the scale gives way.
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
from regretlab.report.style import INK
from regretlab.report.ticks import set_scale
from regretlab.report.wording import tex
from regretlab.verdicts.outcomes import Curve

_SIDES = {
    "at_most": "Below the line if it holds",
    "at_least": "Above the line if it holds",
    "limit": "Ends in the band if it holds",
}
_RESCALED = "\n(last point = 1)"


class Drawing(NamedTuple):
    """The claim and then its controls, a pen for each, and the marked-up names of the axes."""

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


def grows_like_a_logarithm(curve: Curve) -> bool:
    """Then the offset matters as much as the growth, and a ratio would not be flat."""
    if not (np.isfinite(curve.values).all() and (curve.sizes > 0).all() and len(curve.sizes) > 1):
        return False
    growth = _quotient(curve.claimed[-1:], curve.claimed[:1])[0]
    return bool(1.001 < growth < (curve.sizes[-1] / curve.sizes[0]) ** 0.3 or curve.claimed[0] == 0)


def draw_data(axes: Axes, drawing: Drawing) -> tuple[list[Line2D], Line2D]:
    """Return the line of each piece of evidence, and that of the claim's formula."""
    claim, curves = drawing.evidence[0], list(map(_shown, drawing.evidence))
    lines = drawing.draw(axes, curves)
    sizes, expected = claim.curve.sizes, _expected(claim)
    title = "Data and claim"
    if isinstance(claim.assertion, Bound) and not needs_test_view(drawing.evidence):
        reference, title = axes.axhline(expected[0], **REFERENCE), _SIDES[claim.assertion.kind]
    else:
        marker = "_" if len(sizes) == 1 else "None"
        (reference,) = axes.plot(sizes, expected, marker=marker, ms=24, **REFERENCE)
    values = np.concatenate([curve.values for curve in curves])
    own = np.concatenate([claim.curve.values, expected])
    if isinstance(claim.assertion, Bound):
        _set_scales(axes, curves, np.concatenate([values, expected]), own, _level(claim.curve))
    else:
        _set_scales(axes, curves, values, own)
        is_power = np.ptp(claim.curve.claimed) > 0 and not grows_like_a_logarithm(claim.curve)
        if is_power and axes.get_xscale() == "log" and (values > 0).all():
            set_scale(axes, "y", values, "log")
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
    claim, curves = drawing.evidence[0].curve, []
    for item in drawing.evidence:
        if item.assertion.formula == rate.formula:
            curves.append(item.curve._replace(sizes=item.curve.claimed))
        else:
            # The claim's formula is known only at the claim's sizes.
            places = np.interp(item.curve.sizes, claim.sizes, claim.claimed, np.nan, np.nan)
            curves.append(_shown(item)._replace(sizes=places))
    line, label = _straight_line(claim), drawing.value
    if np.ptp(np.nan_to_num(_values(curves))) > 5 * np.ptp(claim.values):
        line, label = line / _last_size(claim.values), label + _RESCALED
        curves = [_rescaled(curve, 0, _last_size(curve.values)) for curve in curves]
    drawing.draw(axes, curves)
    axes.plot(claim.claimed, line, **REFERENCE)
    axes.set(title="Straight if the rate is tight", xlabel=tex(rate.formula), ylabel=label)


def _draw_ratio(axes: Axes, drawing: Drawing, rate: Rate) -> None:
    """Each curve over its own formula, and over its last value so that one scale serves all."""
    ratios = [_rescaled(item.curve, 0, item.curve.claimed) for item in drawing.evidence]
    ratios = [_rescaled(ratio, 0, _last_size(ratio.values)) for ratio in ratios]
    drawing.draw(axes, ratios)
    axes.axhline(-1 if ratios[0].values[-1] < 0 else 1, **REFERENCE)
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
    quotient = drawing.value if formula == "$1$" else f"{_short(drawing.value)} ÷ {formula}"
    axes.set(title="Flat if the rate is tight", xlabel=drawing.size, ylabel=quotient + _RESCALED)


def _draw_distance(axes: Axes, drawing: Drawing, bound: Bound) -> None:
    curves = [item.curve for item in drawing.evidence]
    is_ratio = bound.kind != "limit" and all((curve.claimed > 0).all() for curve in curves)
    curves = [
        _rescaled(curve, 0, curve.claimed) if is_ratio else _rescaled(curve, curve.claimed, 1)
        for curve in curves
    ]
    drawing.draw(axes, curves)
    level = float(is_ratio)
    axes.axhline(level, **REFERENCE)
    shown, own = np.append(_values(curves), level), np.append(curves[0].values, level)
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
    formula = _expected(item)
    return item.curve._replace(values=formula, lower=formula, upper=formula)


def _expected(item: Evidence) -> Floats:
    """A bound as it is. A rate has no constant, so it is drawn through the last point."""
    curve = item.curve
    if isinstance(item.assertion, Bound):
        return curve.claimed
    if grows_like_a_logarithm(curve):
        return _straight_line(curve)
    return curve.claimed * _quotient(curve.values[-1:], curve.claimed[-1:])


def _straight_line(curve: Curve) -> Floats:
    """offset + factor * claim, fitted to the larger sizes, which is where a rate applies."""
    start = min(len(curve.sizes) // 2, len(curve.sizes) - 2)
    design = np.column_stack([np.ones_like(curve.claimed), curve.claimed])
    return np.asarray(design @ np.linalg.lstsq(design[start:], curve.values[start:])[0])


def _short(label: str) -> str:
    """A label that can stand before an operator."""
    return label if len(label) <= 18 and not set(label) & set("÷−+,$") else "value"


def _values(curves: Sequence[Curve]) -> Floats:
    return np.concatenate([curve.values for curve in curves])


def _last_size(values: Floats) -> float:
    return float(abs(values[-1])) if abs(values[-1]) > 0 else 1.0


def _rescaled(curve: Curve, offset: Floats | float, divisor: Floats | float) -> Curve:
    values, lower, upper = (_quotient(part - offset, divisor) for part in curve[1:4])
    return curve._replace(values=values, lower=lower, upper=upper)


def _quotient(numerator: Floats, divisor: Floats | float) -> Floats:
    with np.errstate(all="ignore"):
        quotient = numerator / divisor
    return np.where(np.isfinite(quotient), quotient, np.nan)
