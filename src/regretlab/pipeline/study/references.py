"""Checks that what a study names exists: code, parameters, experiments, algorithms and metrics."""

import inspect
import typing
from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.store.layout import Scale
from regretlab.pipeline.store.measurements import columns_of, locate_metric, sizes_of
from regretlab.pipeline.study.catalogue import at
from regretlab.pipeline.study.documents import first_problem
from regretlab.pipeline.study.plan import PlannedEntry, PlannedExperiment
from regretlab.pipeline.study.plugins import build, is_started_by_owner, resolve
from regretlab.verdicts.gate import gate_failure


def check_experiment(experiment: PlannedExperiment) -> None:
    """Import the experiment's code, match its parameters, and construct its instances."""
    with at("trial"):
        resolve(experiment["trial"])
    with at("instance"):
        for call in filter(None, experiment["instances"]):
            _check_call(call)
            if not hasattr(build(call), "draw"):
                raise InputError(f"{call['use']} has no method 'draw'")
    for name, calls in experiment["algorithms"].items():
        with at("algorithms", name):
            for call in filter(None, calls):
                _check_call(call, is_algorithm=True)


def check_entry(
    entry: PlannedEntry, experiments: Mapping[str, PlannedExperiment], scale: Scale
) -> None:
    """Check every name in a claim or figure and, unless at smoke scale, the verdict's gate."""
    for index, check in enumerate(entry["checks"]):
        with at("control", index - 1) if index else at():
            experiment = experiments[check["experiment"]]
            with at("against"):
                sizes = np.sort(sizes_of(experiment, check["against"]))
            for key in ("value", "at_most", "at_least"):
                with at(key):
                    _check_metrics(check[key], experiment)
            with at("limit"):
                parse_expression(check["limit"] or "0").evaluate(columns_of(experiment))
            if check["rate"] is not None:
                with at("rate"):
                    parse_rate(check["rate"]).formula.evaluate(columns_of(experiment))
                failure = gate_failure(sizes, experiment["seeds"], check["short_range"])
                if failure and scale != "smoke":
                    raise InputError(f"{check['experiment']} cannot decide a rate: {failure}")
    for index, panel in enumerate(entry["panels"]):
        with at("beside" if entry["checks"] else "panels", index):
            experiment = experiments[panel["experiment"]]
            with at("against"):
                sizes_of(experiment, panel["against"])
            for label, formula in panel["curves"].items():
                with at("curves", label):
                    _check_metrics(formula, experiment)


def _check_metrics(formula: str | None, experiment: PlannedExperiment) -> None:
    declared = getattr(resolve(experiment["trial"]), "metrics", None)
    for name in sorted(parse_expression(formula or "0").names.difference(experiment["points"][0])):
        _, metric = locate_metric(name, experiment)
        if declared is not None and metric not in declared:
            raise InputError(unknown_name("metric", metric, declared))


def _check_call(call: Mapping[str, Any], is_algorithm: bool = False) -> None:
    with at("use"):
        target = resolve(call["use"])
    parameters = list(inspect.signature(target).parameters.values())
    if is_algorithm or is_started_by_owner(target):
        parameters = parameters[2:]
    named = {
        parameter.name: parameter
        for parameter in parameters
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters)
    for name, value in call.items():
        with at(name):
            if name in named:
                _check_type(value, named[name].annotation)
            elif name != "use" and not takes_any:
                raise InputError(unknown_name("parameter", name, named))
            for inner in _inner_calls(value):
                _check_call(inner)
    for name, parameter in named.items():
        if parameter.default is parameter.empty and name not in call:
            raise InputError(f"{call['use']} needs the parameter {name!r}")


def _inner_calls(value: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(value, dict) and "use" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _inner_calls(item)


def _check_type(value: Any, annotation: Any) -> None:
    """Hold a plain value to a plain annotation. The code itself checks anything richer."""
    origin = typing.get_origin(annotation)
    options = typing.get_args(annotation) if origin in (typing.Union, UnionType) else [annotation]
    is_plain = all(
        option in (int, float, bool, str, NoneType) or typing.get_origin(option) is typing.Literal
        for option in options
    )
    if not is_plain or isinstance(value, dict):
        return
    try:
        TypeAdapter(annotation).validate_python(value, strict=True)
    except ValidationError as error:
        raise InputError(first_problem(error)[1]) from None
