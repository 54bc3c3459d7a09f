"""The contract that every built-in policy passes, for you to run on your own."""

import copy
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import FailedRunError, RegretlabWarning
from regretlab.core.trials import Metrics
from regretlab.jit.compiling import BLUEPRINTS
from regretlab.jit.interpreted import warn_unless_played
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.plan import Case, import_paths
from regretlab.pipeline.study.planning import cases_of, modules_of
from regretlab.pipeline.study.plugins import build, fill_in, importing_beside, resolve, starter
from regretlab.pipeline.study.references import check_case

__all__ = ["check_policy", "check_study"]

# Compiled sums run in index order and NumPy's in pairs, so users' code may differ in rounding.
_ROUNDING = 1e-9


def check_policy(
    policy: Callable[..., Any], trial: Callable[..., Metrics], instance: Any, **parameters: Any
) -> None:
    """Run `policy` on a small `instance`, and raise an error unless it keeps the contract.

    Its actions are valid and its metrics finite. Its numbers depend only on its seeds: not on a
    global generator, nor on an earlier run. It leaves what was drawn unchanged. If it is marked
    `@compiled`, it gives the same numbers when interpreted.

    `trial` is the family's trial function, and `parameters` go to the policy.
    """
    name = getattr(policy, "__name__", repr(policy))

    def run(kind: Callable[..., Any], seed: int) -> Metrics:
        world = copy.deepcopy(instance)
        drawn = {} if world is None else world.draw(np.random.default_rng([seed, 0]))
        drawn = {key: np.array(values) for key, values in drawn.items()}
        before = copy.deepcopy(drawn)
        rngs = (np.random.default_rng([seed, role]) for role in (1, 2))
        try:
            metrics = trial(world, drawn, starter(kind, **parameters), *rngs)
        except FailedRunError:
            return {"failed": 1}
        _require_equal(before, drawn, 0, f"{name} changed what was drawn")
        for metric, values in metrics.items():
            if not np.isfinite(np.asarray(values, dtype=float)).all():
                raise AssertionError(f"{name} gave a {metric} that is not finite")
        return metrics

    first = run(policy, 0)
    warn_unless_played(policy)
    if run(policy, 1).keys() == first.keys() == {"failed"}:
        warnings.warn(f"every run of {name} failed, so little was checked", RegretlabWarning, 2)
    cause = "use only the rng that it is given, and keep no state outside the object"
    _require_equal(first, run(policy, 0), 0, f"{name} is not repeatable; {cause}")
    if isinstance(policy, type) and policy in BLUEPRINTS:
        unmarked = type(name, (policy,), {})
        with warnings.catch_warnings(action="ignore", category=RegretlabWarning):
            interpreted = run(unmarked, 0)
        _require_equal(first, interpreted, _ROUNDING, f"{name} differs when interpreted")


def check_study(path: str | os.PathLike[str]) -> None:
    """Apply `check_policy` to each kind of algorithm in the study at `path`.

    Each is run where it first appears, at the first point of the smoke scale.
    """
    checked: set[tuple[str, ...]] = set()
    catalogue = Catalogue(Path(path))
    with importing_beside(Path(path).resolve(), modules_of(catalogue)):
        for name in catalogue.own.experiments if catalogue.own else ():
            for case in cases_of(catalogue, name, "smoke"):
                with catalogue.placing_experiment(name):
                    check_case(case)
                _check_algorithms(case, checked)


def _check_algorithms(case: Case, checked: set[tuple[str, ...]]) -> None:
    for method in case.methods.values():
        call = (method.candidates or [method])[0].calls[0]
        kind = tuple(import_paths(call))
        if call is not None and kind not in checked:
            checked.add(kind)
            start, instance = fill_in(call), build(case.instances[0])
            try:
                check_policy(start.func, resolve(case.trial), instance, **start.keywords)
            except Exception as error:
                error.add_note(f"in the algorithm {method.algorithm} of {case.name}")
                raise


def _require_equal(
    expected: Mapping[str, Any], found: Mapping[str, Any], tolerance: float, problem: str
) -> None:
    for key in {*expected, *found}:
        if key not in expected or key not in found:
            raise AssertionError(f"{problem} ({key} is missing from one run)")
        left, right = np.asarray(expected[key], float), np.asarray(found[key], float)
        if left.shape != right.shape or not np.allclose(left, right, tolerance, tolerance, True):
            raise AssertionError(f"{problem} ({key}: {left} against {right})")
