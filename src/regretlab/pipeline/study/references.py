"""Checks that what a study names exists: code, parameters, experiments, algorithms and metrics."""

import inspect
import typing
from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import NoneType, UnionType
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.sources import PACKAGE
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.study.cases import (
    chosen_cases,
    columns_of,
    metrics_in,
    readings_of,
    sizes_of,
)
from regretlab.pipeline.study.catalogue import at, placing_instance
from regretlab.pipeline.study.documents import first_problem
from regretlab.pipeline.study.plan import SECONDS, Case, Check, Method, PlannedEntry, Scale
from regretlab.pipeline.study.plugins import build, is_started_by_owner, resolve, takes_checkpoints
from regretlab.pipeline.study.schema.fields import PlacedError
from regretlab.pipeline.study.spaces import central_instance
from regretlab.verdicts.gate import gate_failure


def check_case(case: Case) -> None:
    """Import the case's code, match its parameters, and construct its instances."""
    with placing_instance(case.instance):
        with at("trial"):
            trial = resolve(case.trial)
        is_built_in = case.trial.startswith(f"{PACKAGE.name}.")
        if case.along and is_built_in and not (case.uses_checkpoints or takes_checkpoints(trial)):
            raise PlacedError(("along",), f"{case.trial} plays no rounds to report along")
        with at("instance"):
            for point, call in enumerate(case.instances):
                if call is not None:
                    _check_call(call)
                    instance = central_instance(case, point) if case.search else build(call)
                    if not hasattr(instance, "draw"):
                        raise InputError(f"{call['use']} has no method 'draw'")
        if case.search:
            with at("instance", "maximise"):
                _check_goal(case.search.metric, case.methods[case.search.method], case)
        for method in case.methods.values():
            with at("algorithms", method.algorithm):
                _check_method(method, case)


def check_entry(entry: PlannedEntry, experiments: Mapping[str, list[Case]], scale: Scale) -> None:
    """Check every name in a claim or figure and, unless at smoke scale, the verdict's gate."""
    for index, check in enumerate(entry.checks):
        with at("idle") if check.is_idle else at("control", index - 1) if index else at():
            with at("instances"):
                cases = chosen_cases(experiments[check.experiment], check.instances, check.value)
            for case in cases:
                _check_assertion(check, case, scale)
    for index, panel in enumerate(entry.panels):
        with at("beside" if entry.checks else "panels", index):
            with at("instances"):
                cases = chosen_cases(experiments[panel.experiment], panel.instances)
            for case in cases:
                with at("against"):
                    sizes_of(case, panel.against)
                with at("guide"):
                    for formula in panel.guide:
                        parse_expression(formula).evaluate(columns_of(case))
                for label, formula in panel.curves.items():
                    with at("curves", label):
                        _check_metrics(formula, case)


def _check_method(method: Method, case: Case) -> None:
    for each in method.candidates or [method]:
        for call in filter(None, each.calls):
            _check_call(call, is_algorithm=True)
    if method.goal:
        _check_goal(method.goal.value, method, case)


def _check_goal(formula: str, method: Method, case: Case) -> None:
    _check_metrics(formula, replace(case, methods={method.algorithm: method}, along=False))


def _check_assertion(check: Check, case: Case, scale: Scale) -> None:
    with at("against"):
        sizes = np.sort(sizes_of(case, check.against))
    with at("value"):
        _check_metrics(check.value, case)
    with at(check.kind):
        if check.kind == "rate":
            parse_rate(check.formula).formula.evaluate(columns_of(case))
        elif check.kind == "limit":
            parse_expression(check.formula).evaluate(columns_of(case))
        else:
            _check_metrics(check.formula, case)
    readings_of(check.measured, case)
    is_gated = check.kind == "rate" and scale != "smoke"
    if is_gated and (failure := gate_failure(sizes, case.seeds, check.short_range)):
        raise InputError(f"{case.name} cannot decide a rate: {failure}")


def _check_metrics(formula: str, case: Case) -> None:
    declared = getattr(resolve(case.trial), "metrics", None)
    for _, metric in metrics_in(formula, case).values():
        if declared is None or metric in declared:
            continue
        if metric != SECONDS:
            raise InputError(unknown_name("metric", metric, [*declared, SECONDS]))
        if case.along:
            raise InputError("only whole runs are timed, so seconds does not go with 'along'")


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
