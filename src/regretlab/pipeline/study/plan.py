"""A run with every number worked out.

The plan is made once and saved as JSON. Jobs read that file, so they start fast, and an edit to a
study cannot reach a run that is under way.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias

from pydantic import TypeAdapter

from regretlab.core.files import replacing

Scale: TypeAlias = Literal["smoke", "default", "paper"]
Kind: TypeAlias = Literal["rate", "at_most", "at_least", "limit"]
Variables: TypeAlias = dict[str, int | float]
Call: TypeAlias = dict[str, Any]
"""A `use` block whose expressions have become numbers."""

CHECK_KINDS: Final[tuple[Kind, ...]] = ("rate", "at_most", "at_least", "limit")
SOLE_ALGORITHM = "trial"
"""What the tables call the algorithm of an experiment that names none."""
VARIANT_SIGN = "+"
"""It joins a name to the changes of a variant. No name in a study has it."""
FAILED = "failed"
"""The only metric of a run that ended for a reason of the model."""
SECONDS = "seconds"
"""The CPU time of a run, unless the trial has a metric of that name."""


@dataclass(frozen=True)
class Goal:
    """How the best value of a grid is chosen."""

    value: str
    is_maximised: bool
    seeds: int


@dataclass(frozen=True)
class Method:
    """An algorithm at one value of its grids, or with a goal that chooses among them."""

    algorithm: str
    calls: list[Call | None]
    """One for each trial of a seed. Empty if there is a goal."""
    tuning: str = ""
    """The values of the grids as the study writes them, such as "step = 2"."""
    columns: dict[str, list[int | float | str]] = field(default_factory=dict)
    """The values of the grids in each trial, as the table's columns hold them."""
    goal: Goal | None = None
    candidates: list["Method"] = field(default_factory=list)


@dataclass(frozen=True)
class Estimate:
    """What the study says one method costs for one seed, over all sizes. It changes no number."""

    seconds: float = 0.0
    draw_seconds: float = 0.0
    megabytes: float = 0.0
    is_declared: bool = False
    """Whether the study gives `seconds`. If not, it is the default."""


@dataclass(frozen=True)
class Timing:
    """What a method, or the drawing of a case's instances, costs. It changes no number."""

    start_seconds: float
    """For each job: imports, and compiling or loading machine code."""
    seconds: float
    """For each seed, over all sizes."""
    megabytes: float
    """The peak of a job's process."""
    stored_bytes: float
    """For each seed."""


@dataclass(frozen=True, kw_only=True)
class Search:
    """How a case's instances are chosen. Its `instances` are then the space at each size."""

    name: str
    """Its key under `instances`. Several cases share it."""
    method: str
    """The one that is searched against."""
    metric: str
    """What is maximised, in that method's metrics."""
    is_named: bool
    """Whether `maximise` names its algorithm. If not, a check does, and it searches for itself."""
    candidates: int
    seeds: int
    searches: int
    definitions: dict[str, str]
    """The experiment's `let`, for the study of a counterexample."""
    envelope: str = ""
    """In a continuation, the instance whose largest winner it carries on."""


@dataclass(frozen=True, kw_only=True)
class Case:
    """An experiment on one of its instances. A table keeps its cases in its metadata."""

    experiment: str
    instance: str = ""
    """Empty if the experiment has the single key `instance`, or none."""
    streams: str
    """The name from which its random numbers come. A variant shares its original's."""
    trial: str
    axis: str
    points: list[Variables]
    along: bool
    uses_checkpoints: bool = False
    """Whether the study passes `$checkpoints` itself."""
    instances: list[Call | None]
    """One for each trial of a seed: each point, or the whole sweep if it is `along` one run."""
    methods: dict[str, Method]
    """By the name of their folder of runs."""
    seeds: int | None
    """None if it is deterministic."""
    estimate: Estimate = Estimate()
    search: Search | None = None

    @property
    def name(self) -> str:
        return f"{self.experiment}@{self.instance}" if self.instance else self.experiment

    @property
    def declared_as(self) -> str:
        """Its key under `instances`."""
        return self.search.name if self.search else self.instance

    @property
    def algorithms(self) -> list[str]:
        return list(dict.fromkeys(method.algorithm for method in self.methods.values()))


@dataclass(frozen=True, kw_only=True)
class Check:
    """A claim or one of its controls."""

    statement: str
    experiment: str
    instances: list[str]
    """Those on which it is judged. Empty means all."""
    value: str
    label: str | None
    against: str | None
    over: Literal["mean", "norm", "every"]
    kind: Kind
    formula: str
    shown_as: str | None
    tolerance: float | None
    attained: bool
    doubled_margins: bool
    short_range: bool
    is_idle: bool = False
    """Whether it is the control in which a learner that does nothing replaces the claim's."""

    @property
    def measured(self) -> list[str]:
        """Its formulas that may hold metrics."""
        return [self.value, *([self.formula] if self.kind in ("at_most", "at_least") else [])]


@dataclass(frozen=True, kw_only=True)
class PlannedPanel:
    label: str
    title: str
    curves: dict[str, str]
    over: Literal["mean", "norm"]
    experiment: str
    instances: list[str] = field(default_factory=list)
    """It is drawn once for each. Empty means all."""
    against: str | None
    x_scale: str | None
    y_scale: str | None
    straight: bool
    colours: dict[str, str] = field(default_factory=dict)
    guide: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Description:
    """What a claim or a plain figure tells its reader."""

    statement: str
    source: str
    note: str
    origin: str
    tags: list[str]
    study: str | None
    """The file that declares it, unless it is built in."""
    topic: str = ""
    """Its line at the top of the scoreboard, such as a talk's."""
    finding: str = ""
    """What fails, if it is expected to be violated."""
    open: str = ""
    """Why it cannot be decided, if it is expected not to be."""
    original: str | None = None
    changes: list[str] = field(default_factory=list)
    """What `--set` changed in the original, if this is a variant."""
    seeds: int | None = None
    """What `--seeds` asked for."""


@dataclass(frozen=True, kw_only=True)
class Picture(Description):
    """All that a figure needs, beside the verdicts and the tables."""

    axis_labels: dict[str, str]
    looks: dict[str, dict[str, list[str]]]
    """By experiment and formula: a colour, a marker, and the algorithm's name."""
    panels: list[PlannedPanel]
    columns: int | None = None


@dataclass(frozen=True, kw_only=True)
class PlannedEntry(Picture):
    """A claim, or a plain figure, which has no checks."""

    checks: list[Check]
    """The claim's check, then its controls."""

    @property
    def experiments(self) -> list[str]:
        names = [check.experiment for check in self.checks]
        return list(dict.fromkeys(names + [panel.experiment for panel in self.panels]))


@dataclass(frozen=True)
class Plan:
    scale: Scale
    seed: int
    block_seconds: float
    style: dict[str, Any]
    study: str | None
    experiments: dict[str, list[Case]]
    entries: dict[str, PlannedEntry]
    """What was asked for, and what the folder already holds, so as to see if that is current."""
    selected_entries: list[str]
    selected_experiments: list[str]
    stored: list[str]
    """The entries that the folder held when the plan was made."""
    start: str
    """The folder in which the run was started."""
    finished: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """The first and last seed of each current block, by its folder of draws or of runs."""
    timings: dict[str, Timing] = field(default_factory=dict)
    """What was measured before the run, by the same folders."""
    modules: str | None = None
    """The folder of the study's modules, if it names one."""

    def case(self, name: str) -> Case:
        return next(each for each in self.experiments[name.partition("@")[0]] if each.name == name)

    def timing(self, case: Case, method: str = "") -> Timing | None:
        """What was measured of a method, or without one of the draws."""
        return self.timings.get(f"{case.name}/{method}" if method else case.name)

    def seed_seconds(self, case: Case, method: str = "") -> float:
        """The time of one seed by which a method's blocks are cut, or without one the draws'."""
        measured = self.timing(case, method)
        if not method:
            return max(case.estimate.draw_seconds, measured.seconds if measured else 0, 1e-6)
        if measured and not case.estimate.is_declared:
            return max(measured.seconds, 1e-6)
        return case.estimate.seconds


def family_of(name: str) -> str:
    return name.partition(".")[0]


def original_of(name: str) -> str:
    return name.partition(VARIANT_SIGN)[0]


def as_json(value: Any) -> Any:
    """Parts of a plan as they come back from a file."""
    return json.loads(json.dumps(value, default=vars))


def save_plan(plan: Plan, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(plan, default=vars))


def load_plan(path: Path) -> Plan:
    return TypeAdapter(Plan).validate_python(json.loads(path.read_text()))


def import_paths(value: Any) -> Iterator[str]:
    """The `use` of each call inside `value`."""
    if isinstance(value, dict):
        if "use" in value:
            yield str(value["use"])
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from import_paths(item)
