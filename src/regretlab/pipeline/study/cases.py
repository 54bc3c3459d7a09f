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
    """One reading, unless an algorithm in the formulas has a grid and no goal."""
    named = {name for each in formulas for name, _ in metrics_in(each, case).values()}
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


def chosen_cases(cases: Sequence[Case], instances: Sequence[str]) -> list[Case]:
    """Those with these names, or all."""
    known = {case.instance: case for case in cases}
    for name in instances:
        if name not in known:
            raise InputError(unknown_name("instance", name, filter(None, known)))
    return [known[name] for name in dict.fromkeys(instances or known)]


def _locate(name: str, case: Case) -> tuple[str, str]:
    algorithms = case.algorithms
    algorithm, _, metric = name.rpartition(".")
    if not algorithm and len(algorithms) > 1:
        known = [*case.points[0], *(f"{each}.{name}" for each in algorithms)]
        raise InputError(unknown_name("variable", name, known))
    if algorithm and algorithm not in algorithms:
        raise InputError(unknown_name("algorithm", algorithm, algorithms))
    return algorithm or algorithms[0], metric
