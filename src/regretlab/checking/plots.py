"""The figure of a check, drawn as a built-in claim's is."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from regretlab.checking.results import Check, Sweep
from regretlab.core.errors import InputError
from regretlab.formulas.expressions import Expression, parse_expression
from regretlab.formulas.grammar import Node
from regretlab.report.claim_figure import draw_claim
from regretlab.report.evidence import Evidence
from regretlab.report.marks import is_marked
from regretlab.report.style import save_figure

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


def _as_formula(axis: str) -> Expression:
    """A column's name may hold anything, so only its letters and digits are typeset."""
    if re.fullmatch(r"(1|[^\W\d]\w*)([*/][^\W\d]\w*)+", axis):
        return parse_expression(axis)
    return Expression(axis, Node(re.sub(r"\W+", "_", axis).strip("_") or "size"))
