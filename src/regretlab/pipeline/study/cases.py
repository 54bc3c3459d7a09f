"""Questions about a planned case: its variables, its sizes, and what a formula's names mean."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.study.plan import Case

MOST_READINGS = 200

Reading: TypeAlias = dict[str, str]
"""The method that stands for each algorithm of a formula."""


def columns_of(case: Case) -> dict[str, Floats]:
    """Each variable at each sweep point."""
    return {name: np.array([each[name] for each in case.points], float) for name in case.points[0]}


def sizes_of(case: Case, against: str | None) -> Floats:
    """The size at each sweep point."""
    sizes = parse_expression(against or case.axis).evaluate(columns_of(case))
    sizes = np.broadcast_to(sizes, len(case.points))
    if not np.isfinite(sizes).all() or len(set(sizes.tolist())) < len(sizes):
        raise InputError(f"{against} must take a different finite value at each sweep point")
    return sizes


def metrics_in(formula: str, case: Case) -> dict[str, tuple[str, str]]:
    """The algorithm and the metric that each name in a formula stands for."""
    names = sorted(parse_expression(formula).names.difference(case.points[0]))
    return {name: _locate(name, case) for name in names}


def readings_of(formulas: Iterable[str], case: Case) -> list[Reading]:
    """Each choice of methods for the formulas. There are several if a grid has no goal."""
    named = algorithms_in(formulas, case)
    choices = [
        [(name, key) for key, method in case.methods.items() if method.algorithm == name]
        for name in sorted(named)
    ]
    readings = list(map(dict, itertools.islice(itertools.product(*choices), MOST_READINGS + 1)))
    if len(readings) > MOST_READINGS:
        raise InputError(f"its grids combine in more than {MOST_READINGS} ways; add 'minimise'")
    return readings


def tuning_of(reading: Reading, case: Case) -> str:
    """The values of the grids in words. It is empty if there are none."""
    tuned = [case.methods[key] for key in reading.values() if case.methods[key].tuning]
    return ", ".join(f"{each.algorithm}: " * (len(tuned) > 1) + each.tuning for each in tuned)


def chosen_cases(cases: Sequence[Case], instances: Sequence[str], value: str = "") -> list[Case]:
    """The cases on these `instances`, or all. A search gives the envelopes that judge `value`."""
    known: dict[str, list[Case]] = {}
    for case in cases:
        if not (case.search and case.search.envelope):
            known.setdefault(case.declared_as, []).append(case)
    for name in instances:
        if name not in known:
            raise InputError(unknown_name("instance", name, filter(None, known)))
    names = dict.fromkeys(instances or known)
    return [case for name in names for case in _searched_for(value, known[name])]


def continuation_of(envelope: Case, cases: Iterable[Case]) -> Case | None:
    found = (each for each in cases if each.search and each.search.envelope == envelope.instance)
    return next(found, None)


def algorithms_in(formulas: Iterable[str], case: Case) -> set[str]:
    return {name for each in formulas for name, _ in metrics_in(each, case).values()}


def _searched_for(value: str, cases: list[Case]) -> list[Case]:
    """Of a search's cases, those against the one algorithm that `value` names, if there are any."""
    if not cases[0].search:
        return cases
    names = parse_expression(value).names if value else set()
    named = {name.rpartition(".")[0] for name in names} - {""}
    own = [c for c in cases if c.search and named == {c.methods[c.search.method].algorithm}]
    return own or [case for case in cases if case.search and case.search.is_named]


def _locate(name: str, case: Case) -> tuple[str, str]:
    algorithms = case.algorithms
    algorithm, _, metric = name.rpartition(".")
    if not algorithm and len(algorithms) > 1:
        known = [*case.points[0], *(f"{each}.{name}" for each in algorithms)]
        raise InputError(unknown_name("variable", name, known))
    if algorithm and algorithm not in algorithms:
        raise InputError(unknown_name("algorithm", algorithm, algorithms))
    return algorithm or algorithms[0], metric
