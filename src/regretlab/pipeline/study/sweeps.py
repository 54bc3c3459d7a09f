"""An experiment at one scale: its sweep points, and its parameters at each."""

import hashlib
import math
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.store.layout import SOLE_ALGORITHM, Scale
from regretlab.pipeline.study.catalogue import at
from regretlab.pipeline.study.plan import Call, PlannedExperiment, Variables
from regretlab.pipeline.study.schema import Experiment, Range, Rescaling, Use

SMOKE_POINTS = 3
SMOKE_SEEDS = 3
PAPER_SEED_FACTOR = 10
_RESERVED = ("experiment", "algorithm", "seed", "metric", "value", "checkpoints")


def resolve_experiment(experiment: Experiment, scale: Scale, folder: Path) -> PlannedExperiment:
    """Work out every number. With `along`, there is one call for the whole sweep."""
    changes = Rescaling() if scale == "default" else getattr(experiment, scale)
    ((axis, written),) = (changes.sweep or experiment.sweep).items()
    with at(*([scale] if changes.sweep else []), "sweep", axis):
        values = _axis_values(written)
        if experiment.along and values != sorted(values):
            raise InputError("checkpoints must increase")
    if scale == "smoke" and not changes.sweep:
        values = values[:SMOKE_POINTS]
    points = [_variables(axis, value, experiment.let | changes.let) for value in values]

    trials: list[dict[str, Any]] = list(points)
    if experiment.along:
        trials = [points[-1] | {"checkpoints": values}]
    with at("instance"):
        instances = [_call(experiment.instance, variables, folder) for variables in trials]
    algorithms: dict[str, list[Call | None]] = {}
    for name in experiment.algorithms or [SOLE_ALGORITHM]:
        use = experiment.algorithms.get(name)
        with at("algorithms", name):
            algorithms[name] = [_call(use, variables, folder) for variables in trials]
    with at("seconds"):
        seconds = sum(evaluate(experiment.seconds, variables) for variables in trials)
    with at("draw_seconds"):
        draw_seconds = sum(evaluate(experiment.draw_seconds, variables) for variables in trials)
    with at("megabytes"):
        megabytes = max(evaluate(experiment.megabytes, variables) for variables in trials)

    return PlannedExperiment(
        trial=experiment.trial,
        axis=axis,
        points=points,
        along=experiment.along,
        instances=instances,
        algorithms=algorithms,
        seeds=changes.seeds or _scaled_seeds(experiment.seeds, scale),
        seconds=max(seconds, 1e-4 * len(trials)),
        draw_seconds=draw_seconds,
        megabytes=megabytes,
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


def _call(use: Use | None, variables: dict[str, Any], folder: Path) -> Call | None:
    return None if use is None else _substitute(use.model_dump(), variables, folder)


def _substitute(value: Any, variables: dict[str, Any], folder: Path) -> Any:
    if isinstance(value, str) and value.startswith("$"):
        if value == "$checkpoints" and "checkpoints" in variables:
            return variables["checkpoints"]
        return evaluate(value[1:], variables)
    if isinstance(value, list):
        return [_substitute(item, variables, folder) for item in value]
    if isinstance(value, dict) and list(value) == ["file"]:
        return _file(folder / str(value["file"]))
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
