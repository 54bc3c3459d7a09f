"""From settings and studies to a plan."""

from collections.abc import Mapping
from pathlib import Path

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.study.catalogue import Catalogue, at
from regretlab.pipeline.study.looks import looks_by_entry
from regretlab.pipeline.study.plan import Case, Description, Plan, PlannedEntry, Scale
from regretlab.pipeline.study.plugins import allow_imports_beside
from regretlab.pipeline.study.references import check_case, check_entry
from regretlab.pipeline.study.schema.claims import Claim
from regretlab.pipeline.study.schema.experiments import Searched
from regretlab.pipeline.study.settings import Settings
from regretlab.pipeline.study.sweeps import resolve_cases
from regretlab.pipeline.study.variables import require_effective_variables

MOST_JOBS = 200_000
BLOCK_SECONDS = {"smoke": 15, "default": 15, "paper": 60}


def make_plan(
    catalogue: Catalogue, settings: Settings, held: Mapping[str, Description], start: Path
) -> Plan:
    """Plan a run. `held` is what its folder has already, and `start` is where it was started."""
    study = None if settings.study is None else str(settings.study.resolve())
    modules = modules_of(catalogue)
    allow_imports_beside(study, modules)
    selected = catalogue.select(settings.select)
    if settings.set:
        selected = [catalogue.vary(name, settings.set) for name in selected]
    catalogue.add_variants(held.values())
    # An entry that its own study no longer declares leaves the scoreboard.
    stored = [
        name
        for name, found in held.items()
        if name in catalogue.entries or found.study not in (None, study)
    ]
    entries = {
        name: resolve_entry(catalogue, name, settings.seeds if name in selected else None)
        for name in catalogue.entries
        if name in stored or name in selected
    }
    wanted = [experiment for name in selected for experiment in entries[name].experiments]
    if catalogue.own and not settings.select and not settings.set:
        wanted += catalogue.own.experiments
    if not wanted:
        raise InputError(f"{settings.study} declares no experiment, claim or figure")

    names = {*wanted, *(name for entry in entries.values() for name in entry.experiments)}
    experiments = {
        name: cases_of(catalogue, name, settings.scale, settings.seeds if name in wanted else None)
        for name in sorted(names)
    }
    cases = [case for name in set(wanted) for case in experiments[name]]
    if settings.seeds and not any(case.seeds for case in cases):
        raise InputError("--seeds changes nothing here, because no experiment has seeds")
    plan = Plan(
        scale=settings.scale,
        seed=settings.seed,
        block_seconds=settings.block_seconds or BLOCK_SECONDS[settings.scale],
        style=settings.figure.model_dump(),
        study=study,
        experiments=experiments,
        entries=entries,
        selected_entries=selected,
        selected_experiments=list(dict.fromkeys(wanted)),
        stored=stored,
        start=str(start),
        modules=modules,
    )
    refuse_too_many_jobs(plan)
    return plan


def check_plan(catalogue: Catalogue, plan: Plan) -> None:
    """Import what the selected experiments name, and refuse whatever would fail in a job."""
    for name in plan.selected_experiments:
        with catalogue.placing_experiment(name):
            for case in plan.experiments[name]:
                check_case(case)
    for name in plan.selected_entries:
        with catalogue.placing_entry(name):
            check_entry(plan.entries[name], plan.experiments, plan.scale)


def cases_of(catalogue: Catalogue, name: str, scale: Scale, seeds: int | None = None) -> list[Case]:
    """An experiment on each of its instances. `seeds` replaces those of a random one."""
    with catalogue.placing_experiment(name):
        require_effective_variables(catalogue, name)
        folder = catalogue.folder_of(name)
        experiment, checks = catalogue.experiments[name], []
        if any(isinstance(each, Searched) for each in experiment.instances.values()):
            claims = (entry for entry in catalogue.entries.values() if isinstance(entry, Claim))
            checks = [
                each for claim in claims for each in claim.checks() if each.experiment == name
            ]
        return resolve_cases(name, experiment, scale, folder, seeds, checks)


def resolve_entry(catalogue: Catalogue, name: str, seeds: int | None = None) -> PlannedEntry:
    """A claim or figure with its controls and panels spelled out."""
    entry = catalogue.entries[name]
    original, changes = catalogue.variants.get(name, (None, []))
    planned = PlannedEntry(
        statement=entry.statement,
        source=entry.source,
        note=entry.note,
        origin=entry.origin,
        tags=entry.tags,
        study=catalogue.study_of(name),
        topic=entry.topic,
        finding=entry.finding if isinstance(entry, Claim) else "",
        open=entry.open if isinstance(entry, Claim) else "",
        original=original,
        changes=changes,
        seeds=seeds,
        axis_labels=entry.axis_labels,
        looks=looks_by_entry(catalogue)[name],
        panels=entry.planned_panels(),
        columns=entry.columns,
        checks=entry.checks() if isinstance(entry, Claim) else [],
    )
    with catalogue.placing_entry(name), at("experiment"):
        for experiment in planned.experiments:
            if experiment not in catalogue.experiments:
                raise InputError(unknown_name("experiment", experiment, catalogue.experiments))
    return planned


def modules_of(catalogue: Catalogue) -> str | None:
    """The folder that a user's study names for its modules, if it names one."""
    if not (catalogue.study and catalogue.own and catalogue.own.modules):
        return None
    if not (folder := catalogue.study.resolve().parent / catalogue.own.modules).is_dir():
        raise InputError(f"{catalogue.study}: modules: {folder} is not a folder")
    return str(folder.resolve())


def refuse_too_many_jobs(plan: Plan) -> None:
    jobs = sum(
        (case.seeds or 1) * min(1, plan.seed_seconds(case, method) / plan.block_seconds)
        for name in plan.selected_experiments
        for case in plan.experiments[name]
        for method in ("", *case.methods)
    )
    if jobs > MOST_JOBS:
        raise InputError(
            f"this run has about {jobs:,.0f} jobs, above the limit of {MOST_JOBS:,}; "
            "use fewer seeds, or raise --block-seconds"
        )
