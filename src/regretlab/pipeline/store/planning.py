"""From settings and studies to a checked plan, and the jobs that it still needs."""

from pathlib import Path
from typing import NamedTuple, cast

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.parquet import Provenance
from regretlab.pipeline.store.survey import Survey, require_same_run, stored_entries
from regretlab.pipeline.study.catalogue import Catalogue, at
from regretlab.pipeline.study.looks import looks_by_entry
from regretlab.pipeline.study.plan import Plan, PlannedEntry, PlannedExperiment, experiments_of
from regretlab.pipeline.study.plugins import allow_imports_beside
from regretlab.pipeline.study.references import check_entry, check_experiment
from regretlab.pipeline.study.schema import Claim, Described
from regretlab.pipeline.study.settings import Settings
from regretlab.pipeline.study.sweeps import resolve_experiment
from regretlab.pipeline.study.variables import require_effective_variables

MOST_JOBS = 200_000
BLOCK_SECONDS = {"smoke": 15, "default": 15, "paper": 60}


class Work(NamedTuple):
    """A plan, and each job that must run with the reason why."""

    graph: JobGraph
    pending: dict[Job, str]


def prepare(settings: Settings, folder: Path, start: Path | None = None) -> Work:
    """Plan a run in `folder`, and refuse it if anything is wrong. Nothing is written.

    `start` is where the command was given, if the working folder has changed since.
    """
    catalogue = Catalogue(settings.study)
    selected = catalogue.select(settings.select)
    require_same_run(folder, settings.scale, settings.seed)
    plan = _make_plan(catalogue, selected, settings, stored_entries(folder), start)
    graph = JobGraph(plan)
    pending = Survey(graph, folder).pending()
    # Importing a family is slow, and a finished run has passed these checks already.
    if pending:
        for name in plan["selected_experiments"]:
            with catalogue.placing_experiment(name):
                check_experiment(plan["experiments"][name])
        for name in selected:
            with catalogue.placing_entry(name):
                check_entry(plan["entries"][name], plan["experiments"], settings.scale)
    return Work(graph, pending)


def resolve_entry(catalogue: Catalogue, name: str) -> PlannedEntry:
    """A claim or figure with its controls and panels spelled out."""
    entry = catalogue.entries[name]
    checks = entry.checks() if isinstance(entry, Claim) else []
    panels = []
    for panel in entry.beside if isinstance(entry, Claim) else entry.panels:
        experiment = panel.experiment or entry.experiment
        against = panel.against or (entry.against if experiment == entry.experiment else None)
        panels.append(panel.model_dump() | {"experiment": experiment, "against": against})
    described = entry.model_dump(include=set(Described.model_fields))
    described["looks"] = looks_by_entry(catalogue)[name]
    planned = cast(
        PlannedEntry,
        described | {"study": catalogue.study_of(name), "checks": checks, "panels": panels},
    )
    with catalogue.placing_entry(name), at("experiment"):
        for experiment in experiments_of(planned):
            if experiment not in catalogue.experiments:
                raise InputError(unknown_name("experiment", experiment, catalogue.experiments))
    return planned


def _make_plan(
    catalogue: Catalogue,
    selected: list[str],
    settings: Settings,
    held: dict[str, Provenance],
    start: Path | None,
) -> Plan:
    study = None if settings.study is None else str(settings.study.resolve())
    allow_imports_beside(study)
    # An entry that its own study no longer declares leaves the scoreboard.
    stored = [
        name
        for name, found in held.items()
        if name in catalogue.entries or found.settings["study"] not in (None, study)
    ]
    entries = {
        name: resolve_entry(catalogue, name)
        for name in catalogue.entries
        if name in stored or name in selected
    }
    wanted = [experiment for name in selected for experiment in experiments_of(entries[name])]
    if catalogue.own and not settings.select:
        wanted += catalogue.own.experiments
    if not wanted:
        raise InputError(f"{settings.study} declares no experiment, claim or figure")

    experiments = {}
    for name in {*wanted, *(name for entry in entries.values() for name in experiments_of(entry))}:
        with catalogue.placing_experiment(name):
            require_effective_variables(catalogue, name)
            experiments[name] = resolve_experiment(
                catalogue.experiments[name], settings.scale, catalogue.folder_of(name)
            )
    block_seconds = settings.block_seconds or BLOCK_SECONDS[settings.scale]
    _refuse_too_many_jobs([experiments[name] for name in set(wanted)], block_seconds)
    return Plan(
        scale=settings.scale,
        seed=settings.seed,
        block_seconds=block_seconds,
        style=settings.figure.model_dump(),
        study=study,
        experiments=dict(sorted(experiments.items())),
        entries=entries,
        selected_entries=selected,
        selected_experiments=list(dict.fromkeys(wanted)),
        stored=stored,
        start=str(start or Path.cwd()),
    )


def _refuse_too_many_jobs(experiments: list[PlannedExperiment], block_seconds: float) -> None:
    jobs = sum(
        len(each["algorithms"]) * (each["seeds"] or 1) * min(1, each["seconds"] / block_seconds)
        for each in experiments
    )
    if jobs > MOST_JOBS:
        raise InputError(
            f"this run has about {jobs:,.0f} jobs, above the limit of {MOST_JOBS:,}; "
            "use fewer seeds, or raise --block-seconds"
        )
