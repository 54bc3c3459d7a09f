"""A run with every number worked out.

The plan is made once and saved as JSON. Jobs read that file, so they start fast, and an edit to a
study cannot reach a run that is under way.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, TypeAlias, TypedDict, cast

from regretlab.core.files import replacing
from regretlab.pipeline.store.layout import Scale

Variables: TypeAlias = dict[str, int | float]
Call: TypeAlias = dict[str, Any]
"""A `use` block whose expressions have become numbers."""

CHECK_KINDS: Final = ("rate", "at_most", "at_least", "limit")


class Design(TypedDict):
    """What a reader of an experiment's table needs to know. It is kept in the table's metadata."""

    axis: str
    points: list[Variables]
    algorithms: dict[str, list[Call | None]]
    """A call for each trial of a seed."""
    seeds: int | None
    """None if the experiment is deterministic."""


class PlannedExperiment(Design):
    trial: str
    along: bool
    instances: list[Call | None]
    seconds: float
    """Estimated CPU time of one algorithm and one seed, over all sizes."""
    draw_seconds: float
    megabytes: float


class PlannedEntry(TypedDict):
    """A claim, or a plain figure, which has no checks."""

    statement: str
    source: str
    note: str
    origin: str
    tags: list[str]
    axis_labels: dict[str, str]
    looks: dict[str, dict[str, list[str]]]
    """As in `study.looks.Looks`."""
    study: str | None
    """The file that declares it, unless it is built in."""
    checks: list[dict[str, Any]]
    """The claim's check, then its controls."""
    panels: list[dict[str, Any]]


class Plan(TypedDict):
    scale: Scale
    seed: int
    block_seconds: float
    style: dict[str, Any]
    study: str | None
    experiments: dict[str, PlannedExperiment]
    entries: dict[str, PlannedEntry]
    """What was asked for, and what the folder already holds, so as to see if that is current."""
    selected_entries: list[str]
    selected_experiments: list[str]
    stored: list[str]
    """The entries that the folder held when the plan was made."""
    start: str
    """The folder in which the run was started."""


def experiments_of(entry: PlannedEntry) -> list[str]:
    return list(dict.fromkeys(part["experiment"] for part in entry["checks"] + entry["panels"]))


def save_plan(plan: Plan, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(plan))


def load_plan(path: Path) -> Plan:
    return cast(Plan, json.loads(path.read_text()))


def kind_of(check: dict[str, Any]) -> str:
    """Which of `CHECK_KINDS` a claim or a control gives."""
    return next(kind for kind in CHECK_KINDS if check[kind] is not None)


def import_paths(value: Any) -> Iterator[str]:
    """The `use` of each call inside `value`."""
    if isinstance(value, dict):
        if "use" in value:
            yield str(value["use"])
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from import_paths(item)
