"""Draw the figure of a claim, or a plain figure, and store the numbers that it shows."""

from pathlib import Path

import pyarrow as pa

from regretlab.pipeline.stages.drawing import draw, drawn_rows, measure_panels
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import read_rows
from regretlab.pipeline.store.jobs import Job
from regretlab.report.style import Style, require_font, save_figure
from regretlab.verdicts.outcomes import Curve


def run(job: Job, folder: Path) -> None:
    entry, style = job.entry, Style(**job.plan.style)
    require_font(style.font)
    rows = read_rows(folder / layout.CLAIM.format(name=job.name)) if entry.checks else []
    panels = measure_panels(entry, folder)
    save_figure(draw(job.name, entry, rows, panels, style), folder / job.outputs[1], style)
    shown = [
        (row.label, row.instance, row.statement, row.judgement.curve) for row in drawn_rows(rows)
    ]
    shown += [
        (each.label, each.instance, *named) for each in panels for named in each.curves.items()
    ]
    store_result(job, folder, [pa.concat_tables(_curve_table(*curve) for curve in shown)])


def _curve_table(quantity: str, instance: str, name: str, curve: Curve) -> pa.Table:
    texts = {"quantity": quantity, "curve": name, "instance": instance}
    columns = dict(zip(("size", "value", "lower", "upper", "claimed"), curve, strict=True))
    return pa.table({key: [text] * len(curve.sizes) for key, text in texts.items()} | columns)
