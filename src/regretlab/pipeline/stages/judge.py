"""Put a claim and each of its controls through the same check."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from regretlab.core.arrays import Floats, Integers
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.formulas.untested import untested
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import SCHEMA, Row, judgement_columns
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.measurements import Measurements, sizes_of
from regretlab.pipeline.study.plan import kind_of
from regretlab.verdicts.judging import judge_bound, judge_limit, judge_rate
from regretlab.verdicts.outcomes import Judgement


def run(job: Job, folder: Path) -> None:
    claim = job.recipe.settings
    described = {key: claim[key] for key in ("origin", "source", "note", "tags")}
    rows = [
        {"claim": job.name, "family": layout.family_of(job.name), "status": "current"}
        | described
        | _row(check, "control" if index else "claim", job.recipe.scale, folder)
        for index, check in enumerate(claim["checks"])
    ]
    store_result(job, folder, [pa.Table.from_pylist(rows, SCHEMA)])


def is_as_expected(verdict: str, role: str, is_attained: bool, scale: str) -> bool:
    if verdict == "inconclusive":
        return scale == "smoke"
    if role == "control":
        return verdict == "violated"
    return verdict in ("tight", "holds") or (verdict == "slack" and not is_attained)


def _row(check: dict[str, Any], role: str, scale: str, folder: Path) -> Row:
    table = Measurements(folder / layout.TABLE.format(name=check["experiment"]))
    kind = kind_of(check)
    judgement = _judge(check, kind, table)
    if failed_runs := sum(table.failed_runs.values()):
        reason = f"{failed_runs:,} runs failed, and those that survive are a biased sample."
        judgement = replace(judgement, verdict="inconclusive", reason=reason, decided_by="data")
    elif table.design["seeds"] == 1 and check["over"] != "every":
        reason = "One random run says too little about a mean; use at least 10 seeds."
        judgement = replace(judgement, verdict="inconclusive", reason=reason, decided_by="data")
    elif (
        scale == "smoke" and role == "control" and judgement.verdict in ("tight", "holds", "slack")
    ):
        reason = "The smoke scale is too small to expose this control."
        judgement = replace(judgement, verdict="inconclusive", reason=reason, decided_by="data")

    metrics = {name.rpartition(".")[2] for name in parse_expression(check["value"]).names}
    is_bare = len(metrics) == 1 and check["value"].replace(".", "_").isidentifier()
    return {
        **{key: check[key] for key in ("statement", "experiment", "value", "over", "tolerance")},
        **judgement_columns(judgement),
        "role": role,
        "as_expected": is_as_expected(judgement.verdict, role, check["attained"], scale),
        "failed_runs": failed_runs,
        "label": check["label"] or (metrics.pop().replace("_", " ") if is_bare else check["value"]),
        "against": check["against"] or table.design["axis"],
        "kind": kind,
        "formula": check[kind],
        "shown_as": check["shown_as"],
        "untested": untested(parse_rate(check["rate"]), table.columns) if kind == "rate" else "",
    }


def _judge(check: dict[str, Any], kind: str, table: Measurements) -> Judgement:
    sizes = sizes_of(table.design, check["against"])
    order = np.argsort(sizes)
    sizes, over = sizes[order], check["over"]
    values = table.measure(check["value"], is_vector=over == "norm")[:, order]
    judgement = _judge_values(check, kind, table, sizes, values, order)
    if len(values) > 1 and (values == values[0]).all():
        warning = (
            f"All {len(values):,} seeds gave the same numbers, so they count as one exact run."
        )
        return replace(judgement, seeds=1, warnings=(*judgement.warnings, warning))
    return judgement


def _judge_values(
    check: dict[str, Any],
    kind: str,
    table: Measurements,
    sizes: Floats,
    values: Floats,
    order: Integers,
) -> Judgement:
    over = check["over"]
    if kind == "rate":
        rate = parse_rate(check["rate"])
        claimed = np.broadcast_to(rate.formula.evaluate(table.columns), order.shape)[order]
        options = {key: check[key] for key in ("doubled_margins", "short_range")}
        return judge_rate(sizes, values, claimed, rate.kind, over=over, **options)
    if kind == "limit":
        limits = parse_expression(check["limit"]).evaluate(table.columns)
        limit = np.broadcast_to(limits, order.shape)[order[-1]]
        return judge_limit(sizes, values, float(limit), check["tolerance"])
    bound = table.measure(check[kind])[:, order]
    return judge_bound(
        sizes, values, bound, side="at_most" if kind == "at_most" else "at_least", over=over
    )
