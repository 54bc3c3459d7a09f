"""The figure of a check, drawn as a built-in claim's is, or on axes of the user's."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from regretlab.checking.results import Check, Sweep, gravest
from regretlab.core.arrays import as_option
from regretlab.core.errors import InputError
from regretlab.formulas.expressions import Expression, parse_expression
from regretlab.formulas.grammar import Node
from regretlab.report.claim_figure import draw_claim
from regretlab.report.claim_views import Drawing, draw_data
from regretlab.report.evidence import Evidence
from regretlab.report.marks import is_marked
from regretlab.report.panels import size_text
from regretlab.report.pens import COLOURS, MARKERS, Pen
from regretlab.report.references import grows_like_a_logarithm
from regretlab.report.style import save_figure
from regretlab.report.text import prose
from regretlab.report.wording import tex
from regretlab.verdicts.gate import top_window

MOST_CURVES = 14


def require_writable(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"{path}: a figure's name must end in .png, .pdf or .svg")
    if path.exists() and not is_marked(path):
        raise InputError(f"{path} exists and regretlab did not write it; choose another name")


def plot_checks(checks: Mapping[str, Check], path: Path, source: str) -> list[Path]:
    """Draw all groups together. Each sweep after the first gets a file named after its axis."""
    if len(checks) > MOST_CURVES:
        raise InputError(f"{len(checks)} groups do not fit one figure; the limit is {MOST_CURVES}")
    by_axis: dict[str, dict[str, Sweep]] = defaultdict(dict)
    for group, check in checks.items():
        for sweep in check.sweeps:
            by_axis[sweep.axis][group or check.value] = sweep
    if not by_axis:
        return []
    stems = [f"{path.stem}-{re.sub(r'[^0-9A-Za-z]+', '-', axis)}" for axis in by_axis]
    paths = [path, *map(path.with_stem, stems[1:])]
    for each in paths:
        require_writable(each)

    check = next(iter(checks.values()))
    caveats = list(dict.fromkeys(f"{each.untested}." for each in checks.values() if each.untested))
    caveats += [f"{group}: {each.reason}" for group, each in checks.items() if not each.sweeps]
    for each, (axis, sweeps) in zip(paths, by_axis.items(), strict=True):
        evidence = [Evidence(label, sweep.rate, sweep.judgement) for label, sweep in sweeps.items()]
        first = next(iter(sweeps.values()))
        claim = "the nearest usual rate" if check.survey else check.claim
        is_one_value = len({each.value for each in checks.values()}) == 1
        figure = draw_claim(
            evidence,
            title=f"{source} against {claim}" + (f", {first.title}" if len(by_axis) > 1 else ""),
            size=_as_formula(axis),
            value_label=check.value if is_one_value else "value",
            caption=" ".join([first.judgement.reason] * (len(evidence) == 1) + caveats),
        )
        save_figure(figure, each)
    return paths


def plot_sweep(check: Check, axes: Axes | None, label: str, along: str | None) -> Axes:
    """Each result that is drawn on the same axes gets the next colour."""
    if not check.sweeps:
        raise InputError(f"there is nothing to draw. {check.reason}")
    by_axis = {sweep.axis: sweep for sweep in check.sweeps}
    sweep = by_axis[as_option("along", along, by_axis)] if along else gravest(check.sweeps)
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots(layout="constrained")[1]
    earlier = sum(line.get_marker() != "None" for line in axes.lines)
    pen = Pen(COLOURS[earlier % len(COLOURS)], MARKERS[earlier % len(MARKERS)])
    names = size_text(_as_formula(sweep.axis), ""), axes.get_ylabel() or prose(check.value)
    title, scales = axes.get_title(), {"xscale": axes.get_xscale(), "yscale": axes.get_yscale()}
    drawing = Drawing([Evidence(label, sweep.rate, sweep.judgement)], [pen], *names)
    (line,), reference = draw_data(axes, drawing)
    curve = sweep.judgement.curve
    if grows_like_a_logarithm(curve):
        axes.set_yscale("linear")
    elif curve.claimed[-1] > 0:
        # The last point alone is often the noisiest.
        top = top_window(len(curve.sizes))
        with np.errstate(all="ignore"):
            factor = np.median(curve.values[top] / curve.claimed[top])
        reference.set_ydata(factor * curve.claimed)
    if earlier:
        axes.set(**scales)
    line.set_label(prose(label))
    verdict = sweep.judgement.verdict if check.sweeps[1:] else check.verdict
    reference.set(label=f"{tex(sweep.rate)}: {verdict}", color=pen.color)
    axes.set_title(title)
    axes.legend()
    return axes


def _as_formula(axis: str) -> Expression:
    """A column's name may hold anything, so only its letters and digits are typeset."""
    if re.fullmatch(r"(1|[^\W\d]\w*)([*/][^\W\d]\w*)+", axis):
        return parse_expression(axis)
    return Expression(axis, Node(re.sub(r"\W+", "_", axis).strip("_") or "size"))
