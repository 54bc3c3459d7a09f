from itertools import combinations

import numpy as np
import pytest

from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.report.claim_figure import draw_claim
from regretlab.report.evidence import Bound, Evidence
from regretlab.report.panels import Panel, draw_panels
from regretlab.report.style import Style, save_figure, styled
from regretlab.verdicts.judging import judge_bound, judge_limit, judge_rate, summarise

SIZES = 500.0 * 2 ** np.arange(9)
N = parse_expression("n")
LONG = "A long sentence about regret of order √(kT ln(dT/k)), which cannot stand on one line at all"


def rate(values, text, **roles):
    parsed = parse_rate(text)
    judged = judge_rate(SIZES, [values], parsed.formula.evaluate({"n": SIZES}), parsed.kind)
    return Evidence(LONG, parsed, judged, **roles)


def bound(values, text, **roles):
    formula = parse_expression(text)
    judged = judge_bound(SIZES, [values], formula.evaluate({"n": SIZES}), over="every")
    return Evidence(LONG, Bound("at_most", formula), judged, **roles)


def limit(values, **roles):
    assertion = Bound("limit", parse_expression("1"), 0.01)
    return Evidence(LONG, assertion, judge_limit(SIZES, [values], 1, 0.01), **roles)


KINDS = {
    "power": [rate(SIZES**0.5, "O(sqrt(n))"), rate(SIZES**-1, "O(sqrt(n))", is_control=True)],
    "logarithm": [
        rate(np.log(SIZES), "O(log(n))"),
        rate(SIZES, "O(log(n))", is_control=True),
        rate(np.log(SIZES), "O(1)", is_control=True, is_wrong_formula=True),
    ],
    "bound": [bound(0 * SIZES, "1/n"), bound(SIZES, "1/n", is_control=True)],
    "limit": [limit(1 + 1 / SIZES), limit(40 + 1 / SIZES, is_control=True)],
}


def drawn(kind, style):
    beside = Panel(LONG[:50], N, {"one": summarise(SIZES, [-SIZES * 1e-9])}, title=LONG[:40])
    texts = {"title": LONG, "value_label": "regret", "size_label": "buyers", "caption": LONG * 2}
    return draw_claim(KINDS[kind], size=N, beside=[beside], style=style, **texts)


def tick_labels(axis):
    low, high = axis.get_view_interval()
    ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True)
    return [label for place, label in ticks if low <= place <= high]


def collisions(figure, style):
    """Texts that touch each other or a panel, or leave the page."""
    texts = [*figure.texts, *(text for key in figure.legends for text in key.texts)]
    with styled(style):
        figure.draw_without_rendering()
        for axes in figure.axes:
            texts += [axes.xaxis.label, axes.yaxis.label, axes._left_title]
            texts += [*tick_labels(axes.xaxis), *tick_labels(axes.yaxis)]
        boxes = [(t.get_text(), t.get_window_extent().padded(-1)) for t in texts if t.get_text()]
    boxes += [("a panel", axes.bbox) for axes in figure.axes]
    outside = [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    return outside + [
        (a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)
    ]


@pytest.mark.parametrize(
    ("kind", "style"),
    [
        ("power", Style()),
        ("logarithm", Style(width=3.3)),
        ("bound", Style(width=5.5, font="STIXGeneral")),
        ("limit", Style(font_size=14)),
    ],
)
def test_no_text_collides_and_every_control_is_in_view(kind, style):
    figure = drawn(kind, style)
    assert collisions(figure, style) == []
    # Beside a logarithm, a control leaves the top of the second panel.
    for axes in figure.axes[: 1 if kind == "logarithm" else 2]:
        controls = [line for line in axes.lines if line.get_fillstyle() != "full"]
        assert len(controls) == len(KINDS[kind]) - 1
        for line in controls:
            assert axes.viewLim.count_contains(line.get_xydata()) == len(SIZES)


def test_a_constant_bound_needs_one_panel_and_a_bare_figure_has_only_its_key():
    evidence = [bound(1 / SIZES, "1"), bound(SIZES, "1", is_control=True)]
    texts = {"title": "Title", "value_label": "gap", "caption": "Caption"}
    figure = draw_claim(evidence, size=N, style=Style(bare=True), **texts)
    shown = " ".join(text.get_text() for text in [*figure.texts, *figure.legends[0].texts])
    assert len(figure.axes) == 1 and "Title" not in shown and "Caption" not in shown
    assert "margin 0.998" in shown and "breach 127,999" in shown


@pytest.mark.parametrize("ending", ["png", "pdf", "svg"])
def test_the_same_data_give_the_same_bytes(tmp_path, ending):
    paths = [tmp_path / f"{name}.{ending}" for name in "ab"]
    for path in paths:
        save_figure(draw_claim(KINDS["power"], title="√n", size=N, value_label="regret"), path)
    first, second = (path.read_bytes() for path in paths)
    assert first == second
    if ending == "pdf":
        assert first.count(b"/FontFile2") == first.count(b"/Type /FontDescriptor") > 0


@pytest.mark.parametrize("text", ["O(sqrt(n))", "O(log(n))"])
def test_data_that_pass_are_below_the_claimed_line_and_a_control_that_outgrows_it_is_above(text):
    evidence = [rate(5 + 100 / SIZES, text), rate(SIZES / 1e3, text, is_control=True)]
    figure = draw_claim(evidence, title="", size=N, value_label="regret")
    data, _, claimed = (line.get_ydata() for line in figure.axes[0].lines)
    assert evidence[0].judgement.verdict == "slack" and (data <= claimed * (1 + 1e-12)).all()
    data, control, _ = (line.get_ydata() for line in figure.axes[1].lines)
    assert (control[1:] > data[1:]).all()


def test_a_claimed_line_that_goes_below_zero_stays_on_the_axis():
    figure = draw_claim([rate(SIZES, "O(log(n))")], title="", size=N, value_label="regret")
    axes = figure.axes[0]
    claimed = axes.lines[-1].get_xydata()
    assert claimed[0, 1] < 0 and axes.viewLim.count_contains(claimed) == len(SIZES)


def test_a_grid_has_no_hole_and_one_style_of_ticks():
    panels = [Panel("y", N, {"a": summarise(SIZES / scale, [SIZES / 500])}) for scale in (1, 50, 9)]
    figure = draw_panels(panels, "Title", "", Style(), columns=2)
    assert collisions(figure, Style()) == []
    first, second, third = (axes.bbox for axes in figure.axes)
    assert (third.x0, third.x1) == pytest.approx((first.x0, second.x1))
    labels = [
        each for axes in figure.axes for each in tick_labels(axes.xaxis) + tick_labels(axes.yaxis)
    ]
    assert all("10^" in label.get_text() for label in labels)
