"""All that a claim is run on, in words."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import count_of
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import stored_rows
from regretlab.pipeline.store.folders import stored_entries
from regretlab.pipeline.store.jobs import JobGraph
from regretlab.pipeline.store.parquet import read_provenance
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.study.cases import chosen_cases, readings_of
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.descriptions import (
    describe_budget,
    describe_instance,
    describe_method,
)
from regretlab.pipeline.study.plan import Call, Case, Plan, PlannedEntry
from regretlab.pipeline.study.planning import make_plan
from regretlab.pipeline.study.plugins import resolve
from regretlab.pipeline.study.settings import read_settings
from regretlab.pipeline.study.spaces import space_at
from regretlab.report.scoreboard import STATUS_NOTES, assertion, verdict_of


def lines_about(name: str, study: Path | None, folder: Path) -> Iterator[str]:
    """At the scale and seed of the folder's results, if it has any."""
    catalogue, held = Catalogue(study), stored_entries(folder)
    if name not in catalogue.entries and name not in held:
        raise InputError(unknown_name("claim or figure", name, [*catalogue.entries, *held]))
    changes: dict[str, object] = {"select": [name], "study": study}
    if found := held.get(name):
        study = study or (Path(found.study) if found.study else None)
        changes = {"select": [found.original or name], "study": study, "set": found.changes}
        changes["seeds"] = found.seeds
    if record := read_provenance(folder / layout.VERDICTS):
        changes |= {"scale": record.scale, "seed": record.seed}
    plan = make_plan(Catalogue(study), read_settings(changes), {}, Path.cwd())
    entry = plan.entries[name]

    yield f"{name}: {entry.statement}"
    for label, text in (
        ("source", entry.source),
        ("origin", entry.origin),
        ("note", entry.note),
        ("finding", entry.finding),
        ("open", entry.open),
    ):
        if text:
            yield f"  {label}: {text}"
    for index, check in enumerate(entry.checks):
        role = f"control ({check.statement.rstrip('.')})" if index else "claim"
        yield f"  {role}: {check.value} in {check.experiment}, {assertion(check)}"
    for case_name, methods in _methods_read(entry, plan).items():
        yield ""
        yield from _about_case(plan.case(case_name), methods)

    yield ""
    if rows := stored_rows(folder).get(name):
        note = STATUS_NOTES[Survey(JobGraph(plan), folder).status(name)]
        note = note and f" ({note})"
        yield f"Stored verdicts, at {plan.scale} scale with seed {plan.seed}{note}:"
        if any(row.role == "instance" for row in rows):
            claim, *rows = rows
            yield f"  {name}: {verdict_of(claim)}, as decided on {claim.instance}."
        yield from (f"  {row.subject}: {verdict_of(row)}. {row.reason}" for row in rows)
    elif entry.checks:
        yield f"{folder / layout.RESULTS} has no verdict on it; run regretlab reproduce {name}"


def _methods_read(entry: PlannedEntry, plan: Plan) -> dict[str, dict[str, None]]:
    parts = [(each.experiment, each.instances, each.value, each.measured) for each in entry.checks]
    for panel in entry.panels:
        parts.append((panel.experiment, panel.instances, "", [*panel.curves.values()]))
    methods: dict[str, dict[str, None]] = {}
    for experiment, instances, value, formulas in parts:
        for case in chosen_cases(plan.experiments[experiment], instances, value):
            readings = (each for formula in formulas for each in readings_of([formula], case))
            keys = dict.fromkeys(key for reading in readings for key in reading.values())
            methods.setdefault(case.name, {}).update(keys)
    return methods


def _about_case(case: Case, methods: dict[str, None]) -> Iterator[str]:
    seeds = count_of(case.seeds, "seed") if case.seeds else "deterministic"
    yield f"{case.name}: {case.trial}, {seeds}{', along one run' * case.along}"
    for name in case.points[0]:
        values = [
            f"{point[name]:.6g}" if isinstance(point[name], float) else str(point[name])
            for point in case.points
        ]
        yield f"  {name} = {', '.join(values if len(set(values)) > 1 else values[:1])}"
    if instance := case.instances[0]:
        yield f"  instance {describe_instance(case)}"
        yield from _about_call(instance)
    if case.search:
        with suppress(InputError):
            yield f"      bounds: {space_at(case, 0).bounds()}"
        yield f"      budget: {describe_budget(case.search)}"
    for method in (case.methods[key] for key in methods):
        if call := (method.candidates or [method])[0].calls[0]:
            yield f"  algorithm {method.algorithm}: {describe_method(method, case)}"
            yield from _about_call(call)


def _about_call(call: Call) -> Iterator[str]:
    """Its import path, its summary, and the parameters that are left at their defaults."""
    with suppress(InputError):
        target = resolve(call["use"])
        summary, _, _ = (inspect.getdoc(target) or "").partition("\n")
        yield f"      {call['use']}. {summary}".rstrip()
        defaults = [
            f"{name}={getattr(each.default, '__name__', each.default)}"
            for name, each in inspect.signature(target).parameters.items()
            if name not in call and each.default is not each.empty
        ]
        if defaults:
            yield f"      by default: {', '.join(defaults)}"
