"""A claim's figure: its panels, and a key that gives each curve's verdict."""

import re
from collections.abc import Sequence

from matplotlib.figure import Figure

from regretlab.formulas.expressions import Expression
from regretlab.formulas.rates import Rate
from regretlab.report import claim_views
from regretlab.report.evidence import Bound, Evidence
from regretlab.report.page import Key, KeyEntry, Page
from regretlab.report.panels import Panel, algorithms_in, fill_panels, size_text
from regretlab.report.pens import WRONG_FORMULA, Pen, PenCase
from regretlab.report.references import placing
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
    columns: int | None = None,
) -> Figure:
    """Draw the curves, with the first one's assertion as the reference. All text is plain."""
    style, claim = style or Style(), evidence[0]
    case = PenCase([*(item.algorithm for item in evidence), *algorithms_in(beside)])
    pens = [_pen(item, case) for item in evidence]
    if sum(not item.is_control for item in evidence) > 1:
        pens = [pen._replace(linewidth=pens[-1].linewidth) for pen in pens]
    drawing = claim_views.Drawing(evidence, pens, size_text(size, size_label), prose(value_label))
    views = 2 if claim_views.needs_test_view(evidence) else 1
    with styled(style):
        page = Page(style, views + len(beside), columns)
        lines, reference = claim_views.draw_data(page.axes[0], drawing)
        if views == 2:
            claim_views.draw_test(page.axes[1], drawing)
        verdicts = [
            KeyEntry(line, _describe(item, claim))
            for line, item in zip(lines, evidence, strict=True)
        ]
        verdicts.append(KeyEntry(reference, _describe_reference(evidence)))
        others = fill_panels(page.axes[views:], beside, case, "For comparison")
        keys = [Key(verdicts, has_sentences=True), Key(others, "For comparison")]
        return page.finish(title, keys, caption)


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


def _describe_reference(evidence: Sequence[Evidence]) -> str:
    claims = claim_views.with_references(evidence)
    placings = dict.fromkeys(filter(None, map(placing, claims)))
    text = f"Claimed: {_tex(claims[0].assertion)}"
    return ", ".join(filter(None, [text, " or ".join(placings)]))


def _tex(assertion: Rate | Bound) -> str:
    if isinstance(assertion, Rate):
        return tex(assertion)
    tolerance = f"{TIE}±{TIE}{assertion.tolerance:g}" if assertion.kind == "limit" else ""
    return f"{RELATIONS[assertion.kind]}{tex(assertion.formula)}{tolerance}"
