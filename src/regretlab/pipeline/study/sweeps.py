"""An experiment at one scale: its sweep points, and its parameters at each."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.study.catalogue import at, placing_instance
from regretlab.pipeline.study.grids import methods_of
from regretlab.pipeline.study.plan import (
    SOLE_ALGORITHM,
    Case,
    Check,
    Estimate,
    Method,
    Scale,
    Variables,
    original_of,
)
from regretlab.pipeline.study.schema.experiments import Experiment, Range, Rescaling, Searched
from regretlab.pipeline.study.searches import continued, searched_cases
from regretlab.pipeline.study.variables import passed_on

SMOKE_POINTS = 3
SMOKE_SEEDS = 3
PAPER_SEED_FACTOR = 10
_RESERVED = ("experiment", "algorithm", "seed", "metric", "value", "checkpoints")


def resolve_cases(
    name: str,
    experiment: Experiment,
    scale: Scale,
    folder: Path,
    seeds: int | None = None,
    checks: Sequence[Check] = (),
) -> list[Case]:
    """Work out every number, on each instance. `seeds` replaces those of a random experiment.

    `checks` are those on this experiment, for a searched instance to serve.
    """
    cases = []
    for instance, own in experiment.on_each_instance().items():
        with placing_instance(instance):
            case = _resolve(name, instance, own, scale, folder)
        if not isinstance(entry := experiment.instances.get(instance), Searched):
            cases.append(case)
            continue
        with at("instances", instance):
            larger = None
            if entry.continuation:
                larger = _resolve(name, instance, continued(entry, own, case, scale), scale, folder)
            cases += searched_cases(entry, own, case, larger, checks, scale)
    return [replace(case, seeds=seeds) if seeds and case.seeds else case for case in cases]


def with_short_runs(case: Case, experiment: Experiment, scale: Scale, folder: Path) -> Case:
    """A case that is `along` one run, with a trial that ends at each of its checkpoints."""
    own = experiment.on_each_instance()[case.instance]
    short = _resolve(case.experiment, case.instance, own, scale, folder, ends_early=True)
    return replace(short, seeds=case.seeds)


def _resolve(
    name: str,
    instance: str,
    experiment: Experiment,
    scale: Scale,
    folder: Path,
    ends_early: bool = False,
) -> Case:
    changes: Rescaling = Rescaling() if scale == "default" else getattr(experiment, scale)
    ((axis, written),) = (changes.sweep or experiment.sweep).items()
    with at(*([scale] if changes.sweep else []), "sweep", axis):
        values = _axis_values(written)
        if experiment.along and values != sorted(values):
            raise InputError("checkpoints must increase")
    if scale == "smoke" and not changes.sweep:
        values = values[:SMOKE_POINTS]
    points = [_variables(axis, value, experiment.let | changes.let) for value in values]
    if instance and "instance" in points[0]:
        raise InputError("'instance' names a column here; choose another name for the variable")
    seeds = changes.seeds or _scaled_seeds(experiment.seeds, scale)

    # With `along`, there is one call for the whole sweep.
    trials: list[dict[str, Any]] = list(points)
    if experiment.along:
        ends = range(1 if ends_early else len(points), len(points) + 1)
        trials = [points[end - 1] | {"checkpoints": values[:end]} for end in ends]

    def resolve(value: Any) -> list[Any]:
        return [_substitute(value, variables, folder) for variables in trials]

    with at("instance"):
        instances = resolve(experiment.instance and experiment.instance.model_dump())
    methods = (
        {} if experiment.algorithms else {SOLE_ALGORITHM: Method(SOLE_ALGORITHM, resolve(None))}
    )
    taken = {*points[0], *_RESERVED, "instance"}
    tuning_seeds = 1 if seeds is None else SMOKE_SEEDS if scale == "smoke" else math.inf
    for algorithm, use in experiment.algorithms.items():
        with at("algorithms", algorithm):
            methods |= methods_of(algorithm, use.model_dump(), resolve, taken, tuning_seeds)
    costs = {}
    for key in ("seconds", "draw_seconds", "megabytes"):
        with at(key):
            costs[key] = [evaluate(getattr(experiment, key), variables) for variables in trials]

    return Case(
        experiment=name,
        instance=instance,
        streams=experiment.streams or original_of(name),
        trial=experiment.trial,
        axis=axis,
        points=points,
        along=experiment.along,
        uses_checkpoints=experiment.along and "checkpoints" in passed_on(experiment),
        instances=instances,
        methods=methods,
        seeds=seeds,
        estimate=Estimate(
            max(sum(costs["seconds"]), 1e-4 * len(trials)),
            sum(costs["draw_seconds"]),
            max(costs["megabytes"]),
            "seconds" in experiment.model_fields_set,
        ),
    )


def evaluate(formula: str, variables: Variables) -> int | float:
    """The formula's value, as an int if it is whole."""
    value = float(parse_expression(formula).evaluate(variables))
    if not math.isfinite(value):
        where = ", ".join(f"{name} = {number}" for name, number in list(variables.items())[:1])
        raise InputError(f"{formula} is {value}" + (f" at {where}" if where else ""))
    return _tidy(value)


def _tidy(value: float) -> int | float:
    # 1000^(1/3) is meant to be 10.
    is_whole = abs(value) < 2**62 and math.isclose(value, round(value), rel_tol=1e-14)
    return round(value) if is_whole else value


def _scaled_seeds(seeds: int | None, scale: Scale) -> int | None:
    if seeds is None or scale == "default":
        return seeds
    return min(seeds, SMOKE_SEEDS) if scale == "smoke" else seeds * PAPER_SEED_FACTOR


def _axis_values(written: list[str] | Range) -> list[int | float]:
    if isinstance(written, list):
        values = [evaluate(formula, {}) for formula in written]
    else:
        first, last = evaluate(written.first, {}), evaluate(written.last, {})
        if written.spacing == "geometric" and min(first, last) <= 0:
            raise InputError("a geometric range must be positive; add 'spacing: linear'")
        space = np.geomspace if written.spacing == "geometric" else np.linspace
        is_whole = isinstance(first, int) and isinstance(last, int)
        # Twelve digits drop the rounding noise, which differs between machines.
        values = [
            round(value) if is_whole else _tidy(float(f"{value:.12g}"))
            for value in space(float(first), float(last), written.points).tolist()
        ]
    if repeated := [value for value in values if values.count(value) > 1]:
        raise InputError(f"the value {repeated[0]} comes twice")
    return values


def _variables(axis: str, value: float, definitions: dict[str, str]) -> Variables:
    if axis in _RESERVED:
        with at("sweep", axis):
            raise InputError(f"{axis!r} is reserved; choose another name")
    variables = {axis: value}
    for name, formula in definitions.items():
        with at("let", name):
            if name in (axis, *_RESERVED):
                raise InputError(f"{name!r} is the axis or is reserved; choose another name")
            variables[name] = evaluate(formula, variables)
    return variables


def _substitute(value: Any, variables: dict[str, Any], folder: Path) -> Any:
    if isinstance(value, str) and value.startswith("$"):
        if value == "$checkpoints" and "checkpoints" in variables:
            return variables["checkpoints"]
        return evaluate(value[1:], variables)
    if isinstance(value, list):
        return [_substitute(item, variables, folder) for item in value]
    if isinstance(value, dict) and list(value) == ["file"]:
        return _file(folder / str(value["file"]))
    if isinstance(value, dict) and list(value) == ["by_size"]:
        axis, size = next(iter(variables.items()))
        if not isinstance(value["by_size"], dict) or size not in value["by_size"]:
            raise InputError(f"by_size has no value for {axis} = {size}")
        return _substitute(value["by_size"][size], variables, folder)
    if isinstance(value, dict):
        substituted = {}
        for key, item in value.items():
            with at(str(key)):
                substituted[str(key)] = _substitute(item, variables, folder)
        return substituted
    if not isinstance(value, str | int | float | None):
        raise InputError(f"{value} is not a number, a text, a list or a block; put it in quotes")
    return value


def _file(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            return {"file": str(path), "sha256": hashlib.file_digest(file, "sha256").hexdigest()}
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
