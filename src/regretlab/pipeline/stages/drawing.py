"""A figure from stored tables and verdicts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.store.measurements import Measurements, stored_cases
from regretlab.pipeline.study.cases import chosen_cases, readings_of, sizes_of, tuning_of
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
    """The claim's row, which repeats its gravest instance, then the other rows."""
    return [row for row in rows if row.role != "instance" or row.instance != rows[0].instance]


def draw(name: str, entry: Picture, rows: list[Row], panels: list[Panel], style: Style) -> Figure:
    """A claim's figure if there are verdict rows, else a plain one."""
    title = f"VARIANT ({', '.join(entry.changes)}). " if entry.changes else ""
    setups = [*(row.setup for row in drawn_rows(rows)), *(panel.setup for panel in panels)]
    if not rows:
        has_bands = any((c.lower < c.upper).any() for each in panels for c in each.curves.values())
        method = "Means over seeds, with 95% bands." if has_bands else ""
        caption = _caption(name, entry, method, setups)
        return draw_panels(panels, title + entry.statement, caption, style)
    claim = rows[0]
    title += "FINDING: this statement fails. " if claim.finding else "OPEN. " * bool(claim.open)
    return draw_claim(
        [_evidence(entry, row, claim) for row in drawn_rows(rows)],
        title=("OUTDATED. " if claim.status == "outdated" else "") + title + claim.statement,
        size=parse_expression(claim.against),
        size_label=entry.axis_labels.get(claim.against, ""),
        value_label=claim.label,
        caption=_caption(name, claim, _method(rows), setups),
        beside=panels,
        style=style,
    )


def _measure_panel(entry: Picture, panel: PlannedPanel, case: Case, folder: Path) -> Panel:
    sizes = sizes_of(case, panel.against)
    order = np.argsort(sizes)
    curves, failed_runs, algorithms = {}, {}, {}
    methods: dict[str, None] = {}
    for name, formula, table in _curves(panel, case, folder):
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
        instance=case.instance,
        setup=describe(case, methods),
    )


def _curves(
    panel: PlannedPanel, case: Case, folder: Path
) -> Iterator[tuple[str, str, Measurements]]:
    """A curve over a grid is drawn once for each of its values."""
    for name, formula in panel.curves.items():
        for reading in readings_of([formula], case):
            label = ", ".join(filter(None, [name, tuning_of(reading, case)]))
            yield label, formula, Measurements(folder, case, reading)


def _evidence(entry: Picture, row: Row, claim: Row) -> Evidence:
    assertion = (
        parse_rate(row.formula)
        if row.kind == "rate"
        else Bound(row.kind, parse_expression(row.shown_as or row.formula), row.tolerance or 0)
    )
    is_control = row.role == "control"
    label = row.statement.rstrip(".") if is_control else "Measured"
    label += f" on {row.instance}" * bool(row.instance) + f", {row.tuning}" * bool(row.tuning)
    if row.against != claim.against:
        axis = f"{entry.axis_labels.get(row.against, '')} {in_signs(row.against)}"
        label = f"{label} (against {axis.strip()})"
    data = [(each.experiment, each.instance, each.value, each.against) for each in (row, claim)]
    algorithm = _algorithm_in(entry, row.experiment, row.value, row.instance + row.tuning)
    is_wrong_formula = is_control and data[0] == data[1]
    return Evidence(
        label, assertion, row.judgement, is_control, algorithm, is_wrong_formula, row.untested
    )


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
    setup = "; ".join(dict.fromkeys(part for each in setups for part in each.split("; ") if part))
    parts = [f"{name}.", method, source and f"Source: {source}.", origin, described.note]
    parts += [described.finding, described.open]
    return " ".join(filter(None, [*parts, setup and f"Run: {setup}."]))
