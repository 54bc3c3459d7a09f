"""What a study file may say. docs/studies.md describes each key."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StrictBool,
    Tag,
    model_validator,
)

from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.study import plan
from regretlab.pipeline.study.merging import extended_experiment
from regretlab.pipeline.study.plan import CHECK_KINDS, Goal, PlannedPanel

MOST_INSTANCES = 50
MOST_POINTS = 1000
MOST_SEEDS = 1_000_000


class PlacedError(InputError):
    """A mistake at these keys of a study. The reader of the study adds the file and the line."""

    def __init__(self, keys: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.keys = keys


def _number_as_text(value: Any) -> Any:
    return repr(value) if type(value) in (int, float) else value


def _parses(text: str) -> str:
    parse_expression(text)
    return text


def _is_rate(text: str) -> str:
    parse_rate(text)
    return text


def _without_order(text: Any) -> Any:
    """The formula of a rate. Anything else stays as it is."""
    try:
        return parse_rate(str(text)).formula.text
    except InputError:
        return text


def _is_name(text: str) -> str:
    if not (text.isascii() and text[:1].isalnum() and len(text) <= 100) or not all(
        character.isalnum() or character in "._-" for character in text
    ):
        raise InputError("a name has up to 100 letters, digits, '.', '-' and '_'")
    return text


def _is_identifier(text: str) -> str:
    if not (text.isascii() and text.isidentifier() and len(text) <= 100):
        raise InputError("this name is used in expressions, so it has only letters, digits and '_'")
    return text


def _is_import_path(text: str) -> str:
    if "." not in text or not all(part.isidentifier() for part in text.split(".")):
        raise InputError(f"{text!r} is not an import path such as module.Name")
    return text


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise InputError("expected a whole number")
    return value


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Formula = Annotated[
    str,
    BeforeValidator(_number_as_text, json_schema_input_type=str | float),
    AfterValidator(_parses),
]
Name = Annotated[str, AfterValidator(_is_name)]
Identifier = Annotated[str, AfterValidator(_is_identifier)]
ImportPath = Annotated[str, AfterValidator(_is_import_path)]
Seeds = Annotated[int, BeforeValidator(_not_boolean), Field(ge=1, le=MOST_SEEDS)]
Names = Annotated[list[Name], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
AxisScale = Literal["log", "linear"]


class Strict(BaseModel):
    """A model that refuses an unknown key and suggests the nearest known one."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _knows_every_key(cls, data: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise PlacedError((key,), unknown_name("key", str(key), known))
        return data


def written(model: BaseModel) -> dict[str, Any]:
    """A part of a study with only the keys that were given."""
    return model.model_dump(by_alias=True, exclude_unset=True)


class Use(BaseModel):
    """An import path, and the parameters to call it with."""

    model_config = ConfigDict(extra="allow", frozen=True)

    use: ImportPath


class Range(Strict):
    """Evenly spaced values, on a logarithmic scale unless `spacing` says otherwise."""

    first: Formula = Field(alias="from")
    last: Formula = Field(alias="to")
    points: int = Field(ge=2, le=MOST_POINTS)
    spacing: Literal["geometric", "linear"] = "geometric"


Axis = Annotated[
    Annotated[list[Formula], Field(min_length=1, max_length=MOST_POINTS), Tag("[list]")]
    | Annotated[Range, Tag("[range]")],
    Discriminator(lambda axis: "[range]" if isinstance(axis, dict | Range) else "[list]"),
]
Sweep = Annotated[dict[Identifier, Axis], Field(min_length=1, max_length=1)]


class Rescaling(Strict):
    """What an experiment changes at another scale."""

    sweep: Sweep | None = None
    let: dict[Identifier, Formula] = {}
    seeds: Seeds | None = None


class Grid(Strict):
    """Values of an algorithm's parameter. With a goal, the best is chosen at each size."""

    grid: list[Any] = Field(min_length=1)
    minimise: Formula | None = None
    maximise: Formula | None = None
    seeds: Seeds = 20

    def goal(self, most_seeds: float) -> Goal | None:
        value = self.minimise or self.maximise
        return Goal(value, not self.minimise, int(min(self.seeds, most_seeds))) if value else None

    @model_validator(mode="after")
    def _has_one_goal(self) -> Self:
        if self.minimise and self.maximise:
            raise InputError("give minimise or maximise, not both")
        if "seeds" in self.model_fields_set and not (self.minimise or self.maximise):
            raise InputError("these seeds choose the best value, so add minimise or maximise")
        return self


class Adjusted(Strict):
    """The keys of an experiment that may differ for one of its instances."""

    trial: ImportPath | None = None
    sweep: Sweep | None = None
    let: dict[Identifier, Formula] = {}
    algorithms: dict[Identifier, Use] = {}
    seeds: Seeds | None = None
    seconds: Formula | None = None
    draw_seconds: Formula | None = None
    megabytes: Formula | None = None
    smoke: Rescaling = Rescaling()
    paper: Rescaling = Rescaling()


class Tailored(Adjusted):
    """An instance, with the keys of its experiment that differ for it."""

    instance: Use


class Searched(Adjusted):
    """At each size, the instance of a space on which a value is largest."""

    search: Use
    maximise: Formula
    candidates: int = Field(default=64, ge=4, le=100_000)
    seeds_per_candidate: int = Field(default=4, ge=1, le=10_000)
    continuation: StrictBool = True


def _kind_of_instance(block: Any) -> str:
    keys = written(block) if isinstance(block, BaseModel) else block
    if not isinstance(keys, dict) or "use" in keys:
        return "[use]"
    return "[searched]" if "search" in keys else "[tailored]" if "instance" in keys else "[use]"


def _as_overrides(own: Use | Tailored | Searched) -> dict[str, Any]:
    if not isinstance(own, Searched):
        return written(own) if isinstance(own, Tailored) else {"instance": written(own)}
    kept = {key: value for key, value in written(own).items() if key in Adjusted.model_fields}
    # Each size has a winner of its own, so each is a run of its own.
    return kept | {"instance": written(own.search), "along": False}


NamedInstance = Annotated[
    Annotated[Use, Tag("[use]")]
    | Annotated[Tailored, Tag("[tailored]")]
    | Annotated[Searched, Tag("[searched]")],
    Discriminator(_kind_of_instance),
]


class Experiment(Strict):
    """Algorithms run on one or several instances, across a sweep and seeds."""

    extends: Name | None = None
    trial: ImportPath
    sweep: Sweep
    let: dict[Identifier, Formula] = {}
    instance: Use | None = None
    instances: dict[Name, NamedInstance] = Field(default={}, max_length=MOST_INSTANCES)
    algorithms: dict[Identifier, Use] = {}
    seeds: Seeds | None = None
    streams: Name | None = None
    along: StrictBool = False
    seconds: Formula = "0.01"
    draw_seconds: Formula = "0.0001"
    megabytes: Formula = "0"
    smoke: Rescaling = Rescaling()
    paper: Rescaling = Rescaling()

    def on_each_instance(self) -> dict[str, "Experiment"]:
        """Itself with each of `instances` as its only one; or itself, under the empty name."""
        if not self.instances:
            return {"": self}
        base = written(self)
        return {
            name: Experiment.model_validate(extended_experiment(base, _as_overrides(own)))
            for name, own in self.instances.items()
        }

    @model_validator(mode="after")
    def _instances_share_a_table(self) -> Self:
        if self.instance and self.instances:
            raise PlacedError(("instances",), "give instance or instances, not both")
        for name, own in self.instances.items():
            if isinstance(own, Adjusted) and own.sweep and own.sweep.keys() != self.sweep.keys():
                (axis,) = self.sweep
                raise PlacedError(("instances", name, "sweep"), f"the axis must be {axis}")
        return self


class Panel(Strict):
    """Curves that share a pair of axes."""

    label: str
    title: str = ""
    curves: dict[str, Formula] = Field(min_length=1, max_length=12)
    over: Literal["mean", "norm"] = "mean"
    experiment: Name | None = None
    instances: Names = []
    against: Formula | None = None
    x_scale: AxisScale | None = None
    y_scale: AxisScale | None = None
    straight: StrictBool = False
    colours: dict[str, str] = {}
    guide: Annotated[
        list[
            Annotated[Formula, BeforeValidator(_without_order, json_schema_input_type=str | float)]
        ],
        BeforeValidator(_listed, json_schema_input_type=str | float | list[str | float]),
    ] = Field(default=[], max_length=3)

    @model_validator(mode="after")
    def _colours_its_curves(self) -> Self:
        for name, colour in self.colours.items():
            from matplotlib.colors import is_color_like

            if name not in self.curves:
                raise PlacedError(("colours", name), unknown_name("curve", name, self.curves))
            if not is_color_like(colour):
                hint = 'give a name such as teal, or "#008080" in quotes'
                raise PlacedError(("colours", name), f"{colour!r} is not a colour; {hint}")
        return self


class Check(Strict):
    """A value, and what is asserted of it. As a control, it overrides the keys that it gives."""

    statement: str = ""
    experiment: Name | None = None
    instances: Names = []
    value: Formula | None = None
    label: str | None = None
    against: Formula | None = None
    over: Literal["mean", "norm", "every"] = "mean"
    rate: Annotated[str, AfterValidator(_is_rate)] | None = None
    at_most: Formula | None = None
    at_least: Formula | None = None
    limit: Formula | None = None
    shown_as: Formula | None = None
    tolerance: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    attained: StrictBool = False
    doubled_margins: StrictBool = False
    short_range: StrictBool = False


Part = TypeVar("Part", Check, Panel)


class Described(Strict):
    """What claims and plain figures tell their reader."""

    statement: str
    source: str = ""
    note: str = ""
    origin: Literal["talk", "reconstructed", "cited", "ours"] = "ours"
    topic: str = ""
    tags: list[Name] = []
    axis_labels: dict[str, str] = {}
    columns: Annotated[int, BeforeValidator(_not_boolean), Field(ge=1, le=6)] | None = None


def _planned(panels: list[Panel], owner: "Claim | Figure") -> list[PlannedPanel]:
    planned = []
    for panel in panels:
        own = panel.model_dump()
        if panel.experiment in (None, owner.experiment):
            own["experiment"], own["against"] = owner.experiment, panel.against or owner.against
            own["instances"] = panel.instances or owner.instances
        planned.append(PlannedPanel(**own))
    return planned


def _reading(parts: list[Part], old: str, new: str) -> list[Part]:
    return [
        each.model_copy(update={"experiment": new}) if each.experiment == old else each
        for each in parts
    ]


def _algorithm_in(value: str) -> str | None:
    found = re.search(r"\b([A-Za-z_]\w*)\.[A-Za-z_]", value)
    return found[1] if found else None


def _with_idle_learner(check: plan.Check, idle: str) -> plan.Check:
    """The same check, with `idle` in place of the first algorithm that its value names."""
    name = re.compile(rf"(?<![\w.]){_algorithm_in(check.value)}(?=\.)")
    value, formula = name.sub(idle, check.value), name.sub(idle, check.formula)
    return replace(
        check, statement="A learner that does nothing", value=value, formula=formula, is_idle=True
    )


class Claim(Described, Check):
    """A check that should pass, with controls that must fail it."""

    extends: Name | None = None
    experiment: Name
    value: Formula
    idle: Identifier | None = None
    finding: str = ""
    open: str = ""
    control: Annotated[
        list[Check], BeforeValidator(_listed, json_schema_input_type=Check | list[Check])
    ] = []
    beside: list[Panel] = Field(default=[], max_length=6)

    def checks(self) -> list[plan.Check]:
        """The claim's check, then each control's with its overrides applied."""
        planned = []
        for check in self._merged_checks():
            given = {kind: check.pop(kind) for kind in CHECK_KINDS}
            kind = next(kind for kind in CHECK_KINDS if given[kind] is not None)
            planned.append(plan.Check(**check, kind=kind, formula=given[kind]))
        return planned + ([_with_idle_learner(planned[0], self.idle)] if self.idle else [])

    def planned_panels(self) -> list[PlannedPanel]:
        return _planned(self.beside, self)

    def reading(self, experiment: str) -> Self:
        """The same claim about another experiment."""
        control = _reading(self.control, self.experiment, experiment)
        beside = _reading(self.beside, self.experiment, experiment)
        return self.model_copy(
            update={"experiment": experiment, "control": control, "beside": beside}
        )

    def _merged_checks(self) -> list[dict[str, Any]]:
        own = self.model_dump(include=set(Check.model_fields))
        merged = [dict(own)]
        for control in self.control:
            changes = control.model_dump(exclude_unset=True)
            cleared: dict[str, Any] = dict.fromkeys(
                (*CHECK_KINDS, "shown_as") if changes.keys() & CHECK_KINDS else ()
            )
            if changes.get("experiment", self.experiment) != self.experiment:
                cleared |= {"instances": []}
            described = ", ".join(f"{key}: {value}" for key, value in changes.items())
            merged.append(own | cleared | {"statement": described} | changes)
        return merged

    @model_validator(mode="after")
    def _each_check_is_whole(self) -> Self:
        if self.finding and self.open:
            raise PlacedError(("open",), "a finding is decided, so it cannot be open")
        if self.idle and not _algorithm_in(self.value):
            raise PlacedError(("idle",), "it replaces the algorithm in a value such as mine.regret")
        for index, check in enumerate(self._merged_checks()):
            keys = ("control", index - 1) if index else ()
            if sum(check[kind] is not None for kind in CHECK_KINDS) != 1:
                raise PlacedError(keys, f"give exactly one of {', '.join(CHECK_KINDS)}")
            if check["experiment"] is None or check["value"] is None:
                raise PlacedError(keys, "experiment and value cannot be empty")
            if check["limit"] is not None and check["tolerance"] is None:
                raise PlacedError(keys, "a limit needs a tolerance")
            if check["limit"] is not None and check["over"] != "mean":
                raise PlacedError(keys, "a limit is judged on the mean, so leave out 'over'")
            if check["rate"] is not None and check["shown_as"] is not None:
                raise PlacedError(keys, "shown_as goes with at_most, at_least or limit")
            if check["rate"] is not None and check["over"] == "every":
                raise PlacedError(keys, "'over: every' goes with at_most or at_least")
        return self


class Figure(Described):
    """A figure without a verdict."""

    experiment: Name
    instances: Names = []
    against: Formula | None = None
    panels: list[Panel] = Field(min_length=1, max_length=8)

    def planned_panels(self) -> list[PlannedPanel]:
        return _planned(self.panels, self)

    def reading(self, experiment: str) -> Self:
        """The same figure of another experiment."""
        panels = _reading(self.panels, self.experiment, experiment)
        return self.model_copy(update={"experiment": experiment, "panels": panels})


class StudyFile(Strict):
    """A regretlab study."""

    topic: str = ""
    modules: str | None = None
    axis_labels: dict[str, str] = {}
    experiments: dict[Name, Experiment] = {}
    claims: dict[Name, Claim] = {}
    figures: dict[Name, Figure] = {}

    @model_validator(mode="after")
    def _shares_axis_labels(self) -> Self:
        for entry in (*self.claims.values(), *self.figures.values()):
            entry.axis_labels.update(self.axis_labels | entry.axis_labels)
        return self
