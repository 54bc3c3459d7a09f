"""A claim's figure: the data beside the claim, and a view that makes the claim a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regretlab.core.arrays import Floats
from regretlab.report.panels import Panel, draw_curve, fill_panels, set_scale
from regretlab.report.style import CONTROL_PENS, INK, PENS, Page, Pen, Style, styled
from regretlab.verdicts.expressions import Expression
from regretlab.verdicts.outcomes import Curve, Judgement
from regretlab.verdicts.rates import Rate

_REFERENCE: dict[str, Any] = {"color": INK, "linestyle": (0, (5, 3)), "linewidth": 1, "zorder": 3}
_RELATIONS = {"at_most": "at most", "at_least": "at least", "limit": "tends to"}


@dataclass(frozen=True)
class Bound:
    """A finite bound or a limit: `kind` is at_most, at_least or limit."""

    kind: str
    formula: Expression
    tolerance: float = 0.0


@dataclass(frozen=True)
class Evidence:
    """One curve, what was asserted of it, and the verdict."""

    label: str
    assertion: Rate | Bound
    judgement: Judgement
    is_control: bool = False
    algorithm: str = ""
    """As in `Panel.algorithms`."""


def draw_claim(
    evidence: Sequence[Evidence],
    *,
    title: str,
    size: Expression,
    value_label: str,
    caption: str = "",
    beside: Sequence[Panel] = (),
    style: Style | None = None,
) -> Figure:
    """Draw the curves, with the first one's assertion as the reference. Text is shown as it is."""
    style = style or Style()
    claim = evidence[0]
    pens = _pens(evidence)
    with styled(style):
        page = Page(style, 2 + len(beside))
        data, test = page.axes[:2]
        labels = f"${size.tex()}$", page.axis_label(value_label)
        lines, reference = _draw_data(data, evidence, pens, labels)
        if isinstance(claim.assertion, Bound):
            _draw_distance(test, evidence, pens, labels, claim.assertion)
        elif _grows_like_a_logarithm(claim.judgement.curve):
            _draw_against_claim(test, evidence, pens, labels, claim.assertion)
        else:
            _draw_ratio(test, evidence, pens, labels, claim.assertion)
        taken = {pen: item.algorithm for pen, item in zip(pens, evidence, strict=True)}
        others = fill_panels(page, page.axes[2:], beside, taken)
        for axes in page.axes[2:]:
            axes.set_title("For comparison")

        key = [
            (line, _describe(item, claim, page)) for line, item in zip(lines, evidence, strict=True)
        ]
        key.append((reference, _describe_reference(claim)))
        key += [(line, page.wrap(f"For comparison: {name}", 1.1)) for name, line in others.items()]
        return page.finish(title, key, caption)


def _pens(evidence: Sequence[Evidence]) -> list[Pen]:
    pens, used = [], {False: 0, True: 0}
    for item in evidence:
        choices = CONTROL_PENS if item.is_control else PENS
        pens.append(choices[used[item.is_control] % len(choices)])
        used[item.is_control] += 1
    return pens


def _draw_data(
    axes: Axes, evidence: Sequence[Evidence], pens: list[Pen], labels: tuple[str, str]
) -> tuple[list[Any], Any]:
    claim, curves = evidence[0], [item.judgement.curve for item in evidence]
    lines = []
    for item, curve, pen in zip(evidence, curves, pens, strict=True):
        if item.is_control and np.array_equal(curve.values, curves[0].values):
            # It has the same data and a wrong formula, so the formula is what there is to see.
            formula = _expected(item)
            curve = curve._replace(values=formula, lower=formula, upper=formula)
        lines.append(draw_curve(axes, curve, pen))
    sizes, expected = curves[0].sizes, _expected(claim)
    (reference,) = axes.plot(sizes, expected, marker="_" * (len(sizes) == 1), ms=24, **_REFERENCE)
    values = np.concatenate([line.get_ydata() for line in lines])
    own = np.abs(np.concatenate([curves[0].values, expected]))
    dwarfs_claim = np.nanmax(np.abs(values), initial=0) > 30 * np.nanmax(own, initial=0) > 0
    set_scale(axes, "x", np.concatenate([curve.sizes for curve in curves]))
    shown = values if isinstance(claim.assertion, Rate) else np.concatenate([values, expected])
    set_scale(axes, "y", shown, "log" if dwarfs_claim else None)
    axes.set(title="Data and claim", xlabel=labels[0], ylabel=labels[1])
    return lines, reference


def _expected(claim: Evidence) -> Floats:
    """A bound as it is. A rate has no constant, so it is drawn through the last point."""
    curve = claim.judgement.curve
    if isinstance(claim.assertion, Bound):
        return curve.claimed
    if _grows_like_a_logarithm(curve):
        return _straight_line(curve)
    return curve.claimed * _quotient(curve.values[-1:], curve.claimed[-1:])


def _grows_like_a_logarithm(curve: Curve) -> bool:
    """Then the offset matters as much as the growth, and a ratio would not be flat."""
    if not (np.isfinite(curve.values).all() and (curve.sizes > 0).all() and len(curve.sizes) > 1):
        return False
    growth = _quotient(curve.claimed[-1:], curve.claimed[:1])[0]
    return bool(1.001 < growth < (curve.sizes[-1] / curve.sizes[0]) ** 0.3 or curve.claimed[0] == 0)


def _straight_line(curve: Curve) -> Floats:
    """offset + factor * claim, fitted to the larger sizes, which is where a rate applies."""
    start = min(len(curve.sizes) // 2, len(curve.sizes) - 2)
    design = np.column_stack([np.ones_like(curve.claimed), curve.claimed])
    return np.asarray(design @ np.linalg.lstsq(design[start:], curve.values[start:])[0])


def _draw_against_claim(
    axes: Axes, evidence: Sequence[Evidence], pens: list[Pen], labels: tuple[str, str], rate: Rate
) -> None:
    claim = evidence[0].judgement.curve
    for item, pen in zip(evidence, pens, strict=True):
        if item.assertion == rate:
            curve = item.judgement.curve
            draw_curve(axes, curve._replace(sizes=curve.claimed), pen)
    axes.plot(claim.claimed, _straight_line(claim), **_REFERENCE)
    _focus(axes, evidence, [item.judgement.curve for item in evidence])
    title = "Straight if the rate fits"
    axes.set(title=title, xlabel=f"${rate.formula.tex()}$", ylabel=labels[1])


def _draw_ratio(
    axes: Axes, evidence: Sequence[Evidence], pens: list[Pen], labels: tuple[str, str], rate: Rate
) -> None:
    """Each curve over its own formula, and over its last value so that one scale serves all."""
    ratios = []
    for item, pen in zip(evidence, pens, strict=True):
        curve = item.judgement.curve
        last = np.abs(_quotient(curve.values[-1:], curve.claimed[-1:]))
        ratios.append(_rescaled(curve, 0, curve.claimed * np.where(last > 0, last, 1)))
        draw_curve(axes, ratios[-1], pen)
    axes.axhline(-1 if ratios[0].values[-1] < 0 else 1, **_REFERENCE)
    set_scale(axes, "x", np.concatenate([ratio.sizes for ratio in ratios]))
    axes.update_datalim([(ratios[0].sizes[-1], 0), (ratios[0].sizes[-1], 1.5)])
    axes.autoscale_view()
    own = [ratio for ratio, item in zip(ratios, evidence, strict=True) if not item.is_control]
    reach = np.nanmax([np.abs(ratio.values).max() for ratio in own] + [1.0])
    bottom, top = axes.get_ylim()
    is_negative = any((ratio.values < 0).any() for ratio in ratios)
    axes.set_ylim(max(bottom, -3 * reach if is_negative else -0.05), min(top, 3 * reach))
    formula = rate.formula.tex()
    formula = formula if rate.formula.tree.symbol not in "+-*/" else f"({formula})"
    quotient = labels[1] if formula == "1" else f"{_short(labels[1])} ÷ ${formula}$"
    if any(item.assertion.formula != rate.formula for item in evidence):
        quotient = f"{_short(labels[1])} ÷ its formula"
    title = "Flat if the rate fits"
    axes.set(title=title, xlabel=labels[0], ylabel=f"{quotient}\n(last point = 1)")


def _draw_distance(
    axes: Axes, evidence: Sequence[Evidence], pens: list[Pen], labels: tuple[str, str], bound: Bound
) -> None:
    curves = [item.judgement.curve for item in evidence]
    is_ratio = bound.kind != "limit" and all((curve.claimed > 0).all() for curve in curves)
    curves = [
        _rescaled(curve, 0, curve.claimed) if is_ratio else _rescaled(curve, curve.claimed, 1)
        for curve in curves
    ]
    for curve, pen in zip(curves, pens, strict=True):
        draw_curve(axes, curve, pen)
    level = float(is_ratio)
    axes.axhline(level, **_REFERENCE)
    set_scale(axes, "x", np.concatenate([curve.sizes for curve in curves]))
    if bound.kind == "limit":
        axes.axhspan(-bound.tolerance, bound.tolerance, color=INK, alpha=0.08, lw=0)
    shown = np.concatenate([[level], *(curve.values for curve in curves)])
    if is_ratio and (shown > 0).all() and np.abs(np.log(curves[0].values)).max() > np.log(3):
        # The claim is far enough from its bound to stay apart from it, with the controls in view.
        set_scale(axes, "y", shown)
    else:
        _focus(axes, evidence, curves, [level - bound.tolerance, level + bound.tolerance])
    title = {
        "at_most": "Below the line if it holds",
        "at_least": "Above the line if it holds",
        "limit": "Ends in the band if it holds",
    }[bound.kind]
    name = "limit" if bound.kind == "limit" else "bound"
    axes.set(
        title=title,
        xlabel=labels[0],
        ylabel=f"{_short(labels[1])} {'÷' if is_ratio else '−'} {name}",
    )


def _short(label: str) -> str:
    """A label that can stand before an operator."""
    return label if len(label) <= 16 and not set(label) & set("÷/−-+,") else "value"


def _focus(
    axes: Axes, evidence: Sequence[Evidence], curves: list[Curve], levels: Sequence[float] = ()
) -> None:
    """Let a control run off the panel rather than squash the claim."""
    own = [curve for curve, item in zip(curves, evidence, strict=True) if not item.is_control]
    numbers = np.concatenate([levels, *(edge for each in own for edge in (each.lower, each.upper))])
    numbers = numbers[np.isfinite(numbers)]
    if len(numbers) and (spread := np.ptp(numbers)) > 1e-6 * max(1, np.abs(numbers).max()):
        bottom, top = axes.get_ylim()
        reach = (4 if levels else 1.2) * spread
        axes.set_ylim(max(bottom, numbers.min() - reach), min(top, numbers.max() + reach))


def _rescaled(curve: Curve, offset: Floats | float, divisor: Floats | float) -> Curve:
    values, lower, upper = (_quotient(part - offset, divisor) for part in curve[1:4])
    return curve._replace(values=values, lower=lower, upper=upper)


def _quotient(numerator: Floats, divisor: Floats | float) -> Floats:
    with np.errstate(all="ignore"):
        quotient = numerator / divisor
    return np.where(np.isfinite(quotient), quotient, np.nan)


def _describe(item: Evidence, claim: Evidence, page: Page) -> str:
    judgement = item.judgement
    low, high = judgement.interval
    numbers = ""
    if np.isfinite(judgement.estimate):
        digits = "+z.2f" if isinstance(item.assertion, Rate) else "z.3g"
        interval = f" [{low:{digits}},\N{NO-BREAK SPACE}{high:{digits}}]" if low < high else ""
        numbers = f", {judgement.quantity} {judgement.estimate:{digits}}{interval}"
    role = "Control. " if item.is_control else ""
    text = page.wrap(f"{role}{item.label.rstrip('.')}: {judgement.verdict.upper()}{numbers}", 1.1)
    return (
        text if item.assertion == claim.assertion else f"{text}\njudged as {_tex(item.assertion)}"
    )


def _describe_reference(claim: Evidence) -> str:
    if isinstance(claim.assertion, Bound):
        return f"Claimed: {_tex(claim.assertion)}"
    is_fitted = _grows_like_a_logarithm(claim.judgement.curve)
    how = "fitted with an offset" if is_fitted else "drawn through the last point"
    return f"Claimed: {_tex(claim.assertion)}, {how}"


def _tex(assertion: Rate | Bound) -> str:
    if isinstance(assertion, Rate):
        return f"${assertion.tex()}$"
    tolerance = f" ± {assertion.tolerance:g}" if assertion.kind == "limit" else ""
    return f"{_RELATIONS[assertion.kind]} ${assertion.formula.tex()}${tolerance}"
