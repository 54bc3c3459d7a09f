"""A figure from stored tables and verdicts."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.store.measurements import Measurements, stored_cases
from regretlab.pipeline.study.cases import (
    chosen_cases,
    columns_of,
    readings_of,
    sizes_of,
    tuning_of,
)
from regretlab.pipeline.study.descriptions import describe
from regretlab.pipeline.study.plan import Case, Picture, PlannedPanel
from regretlab.report.claim_figure import draw_claim
from regretlab.report.evidence import Bound, Evidence
from regretlab.report.panels import Panel, draw_panels
from regretlab.report.pens import Algorithm, Look
from regretlab.report.rows import Row
from regretlab.report.style import Style
from regretlab.report.wording import in_signs
from regretlab.verdicts.judging import summarise

_LONGEST_SETUP = 600
_ORIGINS = {
    "talk": "",
    "reconstructed": "The algorithm's details are our reconstruction.",
    "cited": "A result from the literature, not stated in the talk.",
    "ours": "Not a claim of the talk.",
}


def measure_panels(entry: Picture, folder: Path) -> list[Panel]:
    """Each declared panel, once for each of its instances."""
    return [
        _measure_panel(entry, panel, case, folder)
        for panel in entry.panels
        for case in chosen_cases(stored_cases(folder, panel.experiment), panel.instances)
    ]


def drawn_rows(rows: Sequence[Row]) -> list[Row]:
    """The claim's own row only repeats its gravest instance, if it has instances."""
    return list(rows[1:] if any(row.role == "instance" for row in rows) else rows)


def draw(name: str, entry: Picture, rows: list[Row], panels: list[Panel], style: Style) -> Figure:
    """A claim's figure if there are verdict rows, else a plain one."""
    title = f"VARIANT ({', '.join(entry.changes)}). " if entry.changes else ""
    drawn = drawn_rows(rows)
    setups = [*(row.setup for row in drawn), *(panel.setup for panel in panels)]
    if not rows:
        has_bands = any((c.lower < c.upper).any() for each in panels for c in each.curves.values())
        method = "Means over seeds, with 95% bands." if has_bands else ""
        caption = _caption(name, entry, method, setups)
        return draw_panels(panels, title + entry.statement, caption, style, entry.columns)
    claim, claimed = rows[0], [row for row in drawn if row.role != "control"]
    title += "FINDING: this statement fails. " if claim.finding else "OPEN. " * bool(claim.open)
    return draw_claim(
        [_evidence(entry, row, claim, claimed) for row in drawn],
        title=("OUTDATED. " if claim.status == "outdated" else "") + title + claim.statement,
        size=parse_expression(claim.against),
        size_label=entry.axis_labels.get(claim.against, ""),
        value_label=claim.label,
        caption=_caption(name, claim, _method(rows), setups),
        beside=panels,
        style=style,
        columns=entry.columns,
    )


def _measure_panel(entry: Picture, panel: PlannedPanel, case: Case, folder: Path) -> Panel:
    sizes = sizes_of(case, panel.against)
    order = np.argsort(sizes)
    curves, failed_runs, algorithms, colours = {}, {}, {}, {}
    methods: dict[str, None] = {}
    for name, declared, table in _curves(panel, case, folder):
        formula = panel.curves[declared]
        if declared in panel.colours:
            colours[name] = panel.colours[declared]
        values = table.measure(formula, is_vector=panel.over == "norm")
        curves[name] = summarise(sizes[order], values[:, order], panel.over)
        failed_runs[name] = sum(table.failed_runs.values())
        methods |= dict.fromkeys(table.reading.values())
        if found := _algorithm_in(entry, panel.experiment, formula, tuning_of(table.reading, case)):
            algorithms[name] = found
    size = parse_expression(panel.against or case.axis)
    is_named = case.instance and not (panel.title and len(panel.instances) == 1)
    return Panel(
        label=panel.label,
        title=": ".join(filter(None, [panel.title, case.instance if is_named else ""])),
        x_scale=panel.x_scale,
        y_scale=panel.y_scale,
        size=size,
        size_label=entry.axis_labels.get(size.text, ""),
        curves=curves,
        failed_runs=failed_runs,
        algorithms=algorithms,
        is_straight=panel.straight,
        colours=colours,
        guides=[
            (guide, np.broadcast_to(guide.evaluate(columns_of(case)), sizes.shape)[order])
            for guide in map(parse_expression, panel.guide)
        ],
        instance=case.instance,
        setup=describe(case, methods),
    )


def _curves(
    panel: PlannedPanel, case: Case, folder: Path
) -> Iterator[tuple[str, str, Measurements]]:
    """Each curve's label and declared name. One over a grid is drawn for each of its values."""
    for name, formula in panel.curves.items():
        for reading in readings_of([formula], case):
            label = ", ".join(filter(None, [name, tuning_of(reading, case)]))
            yield label, name, Measurements(folder, case, reading)


def _evidence(entry: Picture, row: Row, claim: Row, claimed: Sequence[Row]) -> Evidence:
    """`claimed` has the claim's row on each of its instances."""
    assertion = (
        parse_rate(row.formula)
        if row.kind == "rate"
        else Bound(row.kind, parse_expression(row.shown_as or row.formula), row.tolerance or 0)
    )
    is_control = row.role == "control"
    label = row.statement.rstrip(".") if is_control else "Measured"
    label += _place(row, claimed) + f", {row.tuning}" * bool(row.tuning)
    if len(claimed) > 1 and not is_control and row.instance == claim.instance:
        label += ", which decides"
    if row.against != claim.against:
        axis = f"{entry.axis_labels.get(row.against, '')} {in_signs(row.against)}"
        label = f"{label} (against {axis.strip()})"
    data = [(each.experiment, each.instance, each.value, each.against) for each in (row, *claimed)]
    algorithm = _algorithm_in(entry, row.experiment, row.value, row.tuning)
    first = _algorithm_in(entry, claim.experiment, claim.value, "")
    # Among several instances colour tells them apart, and only the first has the algorithm's.
    is_shared = algorithm and first and algorithm.look == first.look
    if len(claimed) > 1 and row is not claimed[0] and is_shared:
        algorithm = None
    is_wrong_formula = is_control and data[0] in data[1:]
    return Evidence(
        label, assertion, row.judgement, is_control, algorithm, is_wrong_formula, row.untested
    )


def _place(row: Row, claimed: Sequence[Row]) -> str:
    """Where a curve was measured. A control says so if the claim was not measured there."""
    if row.experiment == claimed[0].experiment:
        is_known = any(row.instance == each.instance for each in claimed)
    elif not row.setup:
        return f" (in {row.experiment})"  # Release 0.1.0 stored no setup.
    else:
        is_known = _instance_in(row) in map(_instance_in, claimed)
    if is_known:
        return f"{',' * (row.role == 'control')} on {row.instance}" * bool(row.instance)
    return f" (on another instance{f', {row.instance}' * bool(row.instance)})"


def _instance_in(row: Row) -> str:
    """The instance with its parameters. It comes first in a setup, where algorithms have names."""
    first = row.setup.partition("; ")[0]
    if row.instance:
        return first.partition(": ")[2]
    return "" if re.match(r"\w+: ", first) else first


def _algorithm_in(entry: Picture, experiment: str, formula: str, variant: str) -> Algorithm | None:
    """The algorithm that a formula is about, if there is exactly one."""
    found = entry.looks.get(experiment, {}).get(formula)
    return Algorithm(Look(*found[:2]), found[2] + variant) if found else None


def _method(rows: Sequence[Row]) -> str:
    counts = sorted({row.seeds for row in rows if row.role != "control"})
    if counts == [1]:
        return "One run at each size."
    seeds = " to ".join(dict.fromkeys(f"{count:,}" for count in (counts[0], counts[-1])))
    return {
        "mean": f"Means of {seeds} seeds, with 95% bands.",
        "norm": f"The norm of the mean of {seeds} seeds, with 95% bands.",
        "every": f"Of {seeds} seeds, the run nearest to breaking the bound.",
    }[rows[0].over]


def _caption(name: str, described: Picture | Row, method: str, setups: Sequence[str]) -> str:
    source = described.source.rstrip(".")
    # A user's own claim is "ours" by default, and has no talk behind it.
    origin = _ORIGINS[described.origin] if source else ""
    parts = [f"{name}.", method, source and f"Source: {source}.", origin, described.note]
    parts += [described.finding, described.open]
    return " ".join(filter(None, [*parts, _run(setups)]))


def _run(setups: Sequence[str]) -> str:
    """Each instance once, then each algorithm once. A setup starts with its instance."""
    split = [
        re.sub(r"\(horizon=[a-zA-Z]\w*(?:\)|(, ))", _shortened, each).split("; ") for each in setups
    ]
    parts = [each[0] for each in split] + [part for each in split for part in each[1:]]
    parts = list(dict.fromkeys(filter(None, parts)))
    kept = int(np.searchsorted(np.cumsum([len(part) for part in parts]), _LONGEST_SETUP))
    if left := len(parts) - kept:
        parts[kept:] = [f"{left} more, which regretlab show lists"]
    return f"Run: {'; '.join(parts)}." if parts else ""


def _shortened(horizon: re.Match[str]) -> str:
    """A horizon that is the figure's own axis goes without saying."""
    return "(" if horizon[1] else ""
