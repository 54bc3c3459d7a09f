"""The keys of an experiment."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    StrictBool,
    Tag,
    model_validator,
)

from regretlab.core.errors import InputError
from regretlab.pipeline.study.merging import extended_experiment
from regretlab.pipeline.study.plan import Goal
from regretlab.pipeline.study.schema.fields import (
    Formula,
    Identifier,
    ImportPath,
    Name,
    PlacedError,
    Seeds,
    Strict,
    written,
)

MOST_INSTANCES = 50
MOST_POINTS = 1000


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
