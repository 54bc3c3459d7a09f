"""Draw the figure of a claim, or a plain figure, and store the numbers that it shows."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from matplotlib.figure import Figure

from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import Row, judgement_in, read_rows
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.measurements import Measurements, sizes_of
from regretlab.report.claim_figure import draw_claim
from regretlab.report.evidence import Bound, Evidence
from regretlab.report.panels import Panel, draw_panels
from regretlab.report.pens import Algorithm, Look
from regretlab.report.style import Style, require_font, save_figure
from regretlab.report.wording import in_signs
from regretlab.verdicts.judging import summarise
from regretlab.verdicts.outcomes import Curve

_ORIGINS = {
    "talk": "",
    "reconstructed": "The algorithm's details are our reconstruction.",
    "ours": "Not a claim of the talk.",
}


def run(job: Job, folder: Path) -> None:
    entry, style = job.recipe.settings, Style(**job.recipe.settings["style"])
    require_font(style.font)
    rows = read_rows(folder / layout.CLAIM.format(name=job.name)) if entry["checks"] else []
    panels = measure_panels(entry, folder)
    save_figure(draw(job.name, entry, rows, panels, style), folder / job.outputs[1], style)
    shown = [(row["label"], row["statement"], judgement_in(row).curve) for row in rows]
    shown += [(panel.label, *named) for panel in panels for named in panel.curves.items()]
    store_result(job, folder, [pa.concat_tables(_curve_table(*curve) for curve in shown)])


def measure_panels(entry: Mapping[str, Any], folder: Path) -> list[Panel]:
    panels = []
    for panel in entry["panels"]:
        curves, failed_runs, algorithms = {}, {}, {}
        for name, formula in panel["curves"].items():
            table = Measurements(folder / layout.TABLE.format(name=panel["experiment"]))
            sizes = sizes_of(table.design, panel["against"])
            order = np.argsort(sizes)
            values = table.measure(formula, is_vector=panel["over"] == "norm")
            curves[name] = summarise(sizes[order], values[:, order], panel["over"])
            failed_runs[name] = sum(table.failed_runs.values())
            if algorithm := _algorithm_in(entry, panel["experiment"], formula):
                algorithms[name] = algorithm
        size = parse_expression(panel["against"] or table.design["axis"])
        panels.append(
            Panel(
                **{key: panel[key] for key in ("label", "title", "x_scale", "y_scale")},
                size=size,
                size_label=entry["axis_labels"].get(size.text, ""),
                curves=curves,
                failed_runs=failed_runs,
                algorithms=algorithms,
                is_straight=panel["straight"],
            )
        )
    return panels


def draw(
    name: str, entry: Mapping[str, Any], rows: list[Row], panels: list[Panel], style: Style
) -> Figure:
    """A claim's figure if there are verdict rows, else a plain one."""
    if not rows:
        has_bands = any((c.lower < c.upper).any() for each in panels for c in each.curves.values())
        method = "Means over seeds, with 95% bands." if has_bands else ""
        return draw_panels(panels, entry["statement"], _caption(name, entry, method), style)
    claim = rows[0]
    return draw_claim(
        [_evidence(entry, row, claim) for row in rows],
        title=("OUTDATED. " if claim["status"] == "outdated" else "") + claim["statement"],
        size=parse_expression(claim["against"]),
        size_label=entry["axis_labels"].get(claim["against"], ""),
        value_label=claim["label"],
        caption=_caption(name, claim, _method(claim)),
        beside=panels,
        style=style,
    )


def _evidence(entry: Mapping[str, Any], row: Row, claim: Row) -> Evidence:
    formula = row.get("shown_as") or row["formula"]
    assertion = (
        parse_rate(row["formula"])
        if row["kind"] == "rate"
        else Bound(row["kind"], parse_expression(formula), row["tolerance"] or 0)
    )
    is_control = row["role"] == "control"
    label = row["statement"] if is_control else "Measured"
    if row["against"] != claim["against"]:
        axis = f"{entry['axis_labels'].get(row['against'], '')} {in_signs(row['against'])}"
        label = f"{label.rstrip('.')} (against {axis.strip()})"
    has_same_data = all(row[key] == claim[key] for key in ("experiment", "value", "against"))
    algorithm = _algorithm_in(entry, row["experiment"], row["value"])
    return Evidence(
        label,
        assertion,
        judgement_in(row),
        is_control,
        algorithm,
        is_control and has_same_data,
        row["untested"] or "",
    )


def _algorithm_in(entry: Mapping[str, Any], experiment: str, formula: str) -> Algorithm | None:
    """The algorithm that a formula is about, if there is exactly one."""
    found = entry["looks"].get(experiment, {}).get(formula)
    return Algorithm(Look(*found[:2]), found[2]) if found else None


def _method(row: Row) -> str:
    if row["seeds"] == 1:
        return "One run at each size."
    return {
        "mean": f"Means of {row['seeds']:,} seeds, with 95% bands.",
        "norm": f"The norm of the mean of {row['seeds']:,} seeds, with 95% bands.",
        "every": f"Of {row['seeds']:,} seeds, the run nearest to breaking the bound.",
    }[row["over"]]


def _caption(name: str, described: Mapping[str, Any], method: str) -> str:
    source = described["source"].rstrip(".")
    # A user's own claim is "ours" by default, and has no talk behind it.
    origin = _ORIGINS[described["origin"]] if source else ""
    parts = [f"{name}.", method, source and f"Source: {source}.", origin, described["note"]]
    return " ".join(filter(None, parts))


def _curve_table(quantity: str, name: str, curve: Curve) -> pa.Table:
    texts = {"quantity": quantity, "curve": name}
    columns = dict(zip(("size", "value", "lower", "upper", "claimed"), curve, strict=True))
    return pa.table({key: [text] * len(curve.sizes) for key, text in texts.items()} | columns)
