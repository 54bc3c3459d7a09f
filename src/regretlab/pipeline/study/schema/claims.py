"""The keys of a claim and of a plain figure."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    model_validator,
)

from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.study import plan
from regretlab.pipeline.study.plan import CHECK_KINDS, PlannedPanel
from regretlab.pipeline.study.schema.fields import (
    Formula,
    Identifier,
    Name,
    Names,
    PlacedError,
    Strict,
    listed,
    not_boolean,
)

AxisScale = Literal["log", "linear"]


def _is_rate(text: str) -> str:
    parse_rate(text)
    return text


def _without_order(text: Any) -> Any:
    """The formula of a rate. Anything else stays as it is."""
    try:
        return parse_rate(str(text)).formula.text
    except InputError:
        return text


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
        BeforeValidator(listed, json_schema_input_type=str | float | list[str | float]),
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
    columns: Annotated[int, BeforeValidator(not_boolean), Field(ge=1, le=6)] | None = None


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
        list[Check], BeforeValidator(listed, json_schema_input_type=Check | list[Check])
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
