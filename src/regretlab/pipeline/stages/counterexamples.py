"""A violated check on searched instances, as an ordinary study with the same random streams."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from regretlab.core.sources import PACKAGE
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.winners import instances_of
from regretlab.pipeline.study.cases import algorithms_in
from regretlab.pipeline.study.plan import SOLE_ALGORITHM, Case, Check, import_paths

NAME = "counterexample"


def study_of(
    job: Job, check: Check, cases: Sequence[Case], folder: Path, note: str
) -> dict[str, Any] | None:
    """The study of one case, or of an envelope and its continuation, with the seeds of the first.

    It is None if the check reads a second algorithm that has a grid.
    """
    case = cases[0]
    read = algorithms_in(check.measured, case)
    methods = {key: method for key, method in case.methods.items() if method.algorithm in read}
    if len(methods) > len(read) or any(method.goal for method in methods.values()):
        return None

    def joined(at_each_size: Callable[[Case], list[Any]]) -> list[Any]:
        # A continuation starts at the envelope's largest size.
        return at_each_size(case) + [x for each in cases[1:] for x in at_each_size(each)[1:]]

    sizes = joined(lambda each: [point[case.axis] for point in each.points])
    experiment = {
        "trial": case.trial,
        "sweep": {case.axis: sizes},
        "let": case.search and case.search.definitions,
        "instance": _folded(joined(partial(instances_of, folder=folder)), sizes, case.axis),
        "algorithms": {
            method.algorithm: _folded(joined(partial(_calls, key)), sizes, case.axis)
            for key, method in methods.items()
            if method.algorithm != SOLE_ALGORITHM or method.calls[0]
        },
        "seeds": case.seeds,
        "streams": case.streams,
        "seconds": case.estimate.seconds / len(sizes),
    }
    claim = {
        "statement": check.statement,
        "note": f"{note} It was found with the root seed {job.recipe.seed}.",
        "experiment": NAME,
        check.kind: check.formula,
        **{
            key: getattr(check, key)
            for key in ("value", "against", "over", "tolerance", "doubled_margins", "short_range")
        },
    }
    study: dict[str, Any] = {
        "experiments": {NAME: {key: value for key, value in experiment.items() if value}},
        "claims": {NAME: {key: value for key, value in claim.items() if value}},
    }
    modules = {path.partition(".")[0] for path in (case.trial, *import_paths(experiment))}
    if job.plan.study and modules - {PACKAGE.name}:
        study = {"modules": job.plan.modules or str(Path(job.plan.study).parent)} | study
    return study


def _calls(key: str, case: Case) -> list[Any]:
    return case.methods[key].calls


def _folded(values: list[Any], sizes: list[Any], axis: str) -> Any:
    """One value of a study, from what it is at each size."""
    first = values[0]
    if isinstance(first, dict) and first.keys() == {"file", "sha256"}:
        return {"file": first["file"]}
    if isinstance(first, dict):
        return {key: _folded([each[key] for each in values], sizes, axis) for key in first}
    if isinstance(first, list):
        return [_folded(list(items), sizes, axis) for items in zip(*values, strict=True)]
    if all(each == first for each in values):
        return first
    return f"${axis}" if values == sizes else {"by_size": dict(zip(sizes, values, strict=True))}
