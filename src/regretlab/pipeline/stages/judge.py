"""Put a claim and each of its controls through the same check, on every instance."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.formulas.untested import untested
from regretlab.pipeline.stages.envelopes import judge_search
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import as_table
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.made_studies import write_study
from regretlab.pipeline.store.measurements import Continued, Measurements
from regretlab.pipeline.study.cases import (
    chosen_cases,
    columns_of,
    readings_of,
    sizes_of,
    tuning_of,
)
from regretlab.pipeline.study.descriptions import describe
from regretlab.pipeline.study.plan import Case, Check, Description, family_of, original_of
from regretlab.report.rows import Role, Row
from regretlab.verdicts.judging import judge_bound, judge_limit, judge_rate
from regretlab.verdicts.outcomes import PASSES, Judgement
from regretlab.verdicts.ratio import THRESHOLD

# Of the passes, tight is the nearest to failing: the worst instance sets a theorem's rate.
GRAVEST_FIRST = ("violated", "inconclusive", "vacuous", *PASSES)


def run(job: Job, folder: Path) -> None:
    write_study(None, folder / layout.COUNTEREXAMPLE.format(name=job.name))
    store_result(job, folder, [as_table(_rows(job, folder))])


def blank_row(name: str, entry: Description, role: Role | None = None) -> Row:
    return Row(
        claim=name,
        family=family_of(name),
        role=role or ("finding" if entry.finding else "claim"),
        finding=entry.finding,
        open=entry.open,
        origin=entry.origin,
        statement=entry.statement,
        source=entry.source,
        note=entry.note,
        tags=entry.tags,
        variant=", ".join(entry.changes),
    )


def is_as_expected(row: Row, check: Check, scale: str) -> bool:
    if row.verdict == "inconclusive":
        return scale == "smoke" or bool(row.open)
    # A rate is attained if one instance attains it.
    lacks_rate = row.verdict == "slack" and check.attained and row.role != "instance"
    if row.role in ("control", "finding"):
        return row.verdict == "violated" or (lacks_rate and check.is_idle)
    return row.verdict in PASSES and not lacks_rate


def _rows(job: Job, folder: Path) -> Iterator[Row]:
    """The claim with its gravest verdict, then its instances if it has any, then its controls."""
    scale, entry = job.recipe.scale, job.entry
    for index, check in enumerate(entry.checks):
        blank = blank_row(job.name, entry, "control" if index else None)
        cases = chosen_cases(job.plan.experiments[check.experiment], check.instances, check.value)
        judge = partial(_on_instance, blank, check, folder=folder, scale=scale)
        judged = [
            judge_search(job, check, case, folder, judge) if case.search else (judge(case), None)
            for case in cases
        ]
        if not index and (study := next((study for _, study in judged if study), None)):
            write_study(study, folder / layout.COUNTEREXAMPLE.format(name=job.name))
        # A search against a grid has a case for each value.
        groups = groupby((row for row, _ in judged), lambda row: row.instance)
        rows = [_of_tunings(list(group)) for _, group in groups]
        gravest = _gravest(rows)
        if index and len(rows) > 1:
            each = ", ".join(f"{row.verdict} on {row.instance}" for row in rows)
            gravest = replace(gravest, reason=f"{gravest.reason} It is {each}.")
        yield replace(gravest, as_expected=is_as_expected(gravest, check, scale))
        for row in (replace(row, role="instance") for row in rows if row.instance and not index):
            # A statement fails if one instance breaks it, so a finding expects nothing of each.
            yield replace(row, as_expected=bool(entry.finding) or is_as_expected(row, check, scale))


def _gravest(rows: Sequence[Row]) -> Row:
    return min(rows, key=lambda row: GRAVEST_FIRST.index(row.verdict))


def _on_instance(
    blank: Row, check: Check, case: Case, larger: Case | None = None, *, folder: Path, scale: str
) -> Row:
    """With `larger`, an envelope and its continuation are judged as one curve."""
    tables = (
        Continued(folder, case, larger, each) if larger else Measurements(folder, case, each)
        for each in readings_of(check.measured, case)
    )
    return _of_tunings([_row(blank, check, table, scale) for table in tables])


def _of_tunings(rows: Sequence[Row]) -> Row:
    row = _gravest(rows)
    if len(rows) == 1:
        return row
    return replace(row, reason=f"Of {len(rows)} tunings, {row.tuning} decides. {row.reason}")


def _row(blank: Row, check: Check, table: Measurements, scale: str) -> Row:
    case, judgement = table.case, judge_check(check, table.case, table.measure)
    doubt = None
    if failed_runs := sum(table.failed_runs.values()):
        doubt = f"{failed_runs:,} runs failed, and those that survive are a biased sample."
    elif case.seeds == 1 and check.over != "every":
        doubt = "One random run says too little about a mean; use at least 10 seeds."
    elif table.is_timed and case.seeds is None:
        doubt = "A run time varies from run to run, so its experiment needs at least 10 seeds."
    elif scale == "smoke" and blank.role != "claim" and judgement.verdict != "violated":
        doubt = f"The smoke scale is too small to expose this {blank.role}."
    if doubt:
        judgement = replace(judgement, verdict="inconclusive", reason=doubt, decided_by="data")
    elif judgement.verdict == "inconclusive" and _may_be_designed(check, case, blank.role, scale):
        advice = f"To find sizes and seeds, run regretlab design {original_of(blank.claim)}."
        judgement = replace(judgement, reason=f"{judgement.reason} {advice}")

    metrics = {name.rpartition(".")[2] for name in parse_expression(check.value).names}
    is_bare = len(metrics) == 1 and check.value.replace(".", "_").isidentifier()
    return replace(
        blank.judged(judgement),
        statement=check.statement,
        instance=case.declared_as,
        tuning=tuning_of(table.reading, case),
        failed_runs=failed_runs,
        experiment=check.experiment,
        setup=describe(case, table.reading.values()),
        value=check.value,
        label=check.label or (metrics.pop().replace("_", " ") if is_bare else check.value),
        against=check.against or case.axis,
        over=check.over,
        kind=check.kind,
        formula=check.formula,
        shown_as=check.shown_as,
        tolerance=check.tolerance,
        is_timed=table.is_timed,
        untested=untested(parse_rate(check.formula), table.columns) if check.kind == "rate" else "",
    )


def _may_be_designed(check: Check, case: Case, role: Role, scale: str) -> bool:
    return (
        check.kind in ("rate", "limit")
        and not case.search
        and role != "control"
        and scale != "smoke"
    )


def judge_check(
    check: Check, case: Case, measure: Callable[[str, bool], Floats], threshold: float = THRESHOLD
) -> Judgement:
    """`measure` gives a formula's value in every run, as `Measurements.measure` does."""
    sizes, columns = sizes_of(case, check.against), columns_of(case)
    order = np.argsort(sizes)
    sizes = sizes[order]
    values = measure(check.value, check.over == "norm")[:, order]

    def at_each_size(formula: Floats) -> Floats:
        return np.broadcast_to(formula, order.shape)[order]

    if check.kind == "rate":
        rate = parse_rate(check.formula)
        judgement = judge_rate(
            sizes,
            values,
            at_each_size(rate.formula.evaluate(columns)),
            rate.kind,
            over=check.over,
            doubled_margins=check.doubled_margins,
            short_range=check.short_range,
            threshold=threshold,
        )
    elif check.kind == "limit":
        limit = at_each_size(parse_expression(check.formula).evaluate(columns))[-1]
        judgement = judge_limit(sizes, values, float(limit), check.tolerance or 0)
    else:
        bound = measure(check.formula, False)[:, order]
        judgement = judge_bound(sizes, values, bound, side=check.kind, over=check.over)
    if len(values) > 1 and (values == values[0]).all():
        same = f"All {len(values):,} seeds gave the same numbers, so they count as one exact run."
        return replace(judgement, seeds=1, warnings=(*judgement.warnings, same))
    return judgement
