"""A claim's figure: its panels, and a key that gives each curve's verdict."""

import re
from collections.abc import Sequence

from matplotlib.figure import Figure

from regretlab.formulas.expressions import Expression
from regretlab.formulas.rates import Rate
from regretlab.report import claim_views
from regretlab.report.evidence import Bound, Evidence
from regretlab.report.page import KeyEntry, Page
from regretlab.report.panels import Panel, algorithms_in, fill_panels, size_text
from regretlab.report.pens import WRONG_FORMULA, Pen, PenCase
from regretlab.report.style import Style, styled
from regretlab.report.text import TIE, prose
from regretlab.report.wording import RELATIONS, finding, in_odds, tex


def draw_claim(
    evidence: Sequence[Evidence],
    *,
    title: str,
    size: Expression,
    value_label: str,
    size_label: str = "",
    caption: str = "",
    beside: Sequence[Panel] = (),
    style: Style | None = None,
) -> Figure:
    """Draw the curves, with the first one's assertion as the reference. All text is plain."""
    style, claim = style or Style(), evidence[0]
    case = PenCase([*(item.algorithm for item in evidence), *algorithms_in(beside)])
    pens = [_pen(item, case) for item in evidence]
    drawing = claim_views.Drawing(evidence, pens, size_text(size, size_label), prose(value_label))
    views = 2 if claim_views.needs_test_view(evidence) else 1
    with styled(style):
        page = Page(style, views + len(beside))
        lines, reference = claim_views.draw_data(page.axes[0], drawing)
        if views == 2:
            claim_views.draw_test(page.axes[1], drawing)
        key = [
            [KeyEntry(line, _describe(item, claim))]
            for line, item in zip(lines, evidence, strict=True)
        ]
        key.append([KeyEntry(reference, _describe_reference(claim))])
        if others := fill_panels(page.axes[views:], beside, case, "For comparison"):
            key.append([KeyEntry(None, "For comparison:"), *others])
        return page.finish(title, key, caption)


def _pen(item: Evidence, case: PenCase) -> Pen:
    algorithm = WRONG_FORMULA if item.is_wrong_formula else item.algorithm
    algorithm = algorithm or case.spare(item.is_control)
    return case.control_pen(algorithm) if item.is_control else case.pen(algorithm)


def _describe(item: Evidence, claim: Evidence) -> str:
    judged = item.judgement
    name, *numbers = finding(
        judged.quantity, judged.estimate, judged.interval, judged.order, item.curve.claimed.tolist()
    )
    figures = " ".join(numbers).strip().replace(" ", TIE)
    found = f"{name}{TIE}{re.sub('(?<!e)-', '−', figures)}"
    parts = [judged.verdict.upper(), in_odds(judged.strength, judged.decided_by).replace(" ", TIE)]
    verdict = ", ".join(filter(None, [*parts, found.strip() if name else ""]))
    label = prose(("Control. " if item.is_control else "") + item.label.rstrip("."))
    against = "" if item.assertion == claim.assertion else f" [{_tex(item.assertion)}]"
    is_new = item is claim or item.untested != claim.untested
    untested = f" ({prose(item.untested)})" if item.untested and is_new else ""
    return f"{label}{against}: {verdict}{untested}"


def _describe_reference(claim: Evidence) -> str:
    if isinstance(claim.assertion, Bound):
        return f"Claimed: {_tex(claim.assertion)}"
    is_fitted = claim_views.grows_like_a_logarithm(claim.curve)
    how = "fitted with an offset" if is_fitted else "drawn through the last point"
    return f"Claimed: {_tex(claim.assertion)}, {how}"


def _tex(assertion: Rate | Bound) -> str:
    if isinstance(assertion, Rate):
        return tex(assertion)
    tolerance = f"{TIE}±{TIE}{assertion.tolerance:g}" if assertion.kind == "limit" else ""
    return f"{RELATIONS[assertion.kind]}{tex(assertion.formula)}{tolerance}"
