"""A searched entry of `instances`, as cases.

Each method that is searched against has two: the envelope, which has a winner at each size, and the
continuation, which carries the largest winner on. A method is searched against if `maximise` names
its algorithm, or if the value of a claim or a control names that algorithm alone.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from regretlab.core.errors import InputError
from regretlab.pipeline.study.cases import algorithms_in
from regretlab.pipeline.study.catalogue import at
from regretlab.pipeline.study.plan import Case, Check, Scale, Search
from regretlab.pipeline.study.schema.experiments import Experiment, Searched

LARGER = "+larger-sizes"

_FACTORS = (1, 2, 4, 8, 16, 32)
_FEWEST_SEEDS = 24
_SMOKE_CANDIDATES = 8
_PAPER_SEARCHES = 4


def continued(entry: Searched, experiment: Experiment, envelope: Case, scale: Scale) -> Experiment:
    """The experiment from its largest size to 32 times that."""
    largest = max(point[envelope.axis] for point in envelope.points)
    sweep = {envelope.axis: [repr(largest * factor) for factor in _FACTORS]}
    seeds = envelope.seeds and max(_FEWEST_SEEDS, 6 * entry.seeds_per_candidate)
    changes: dict[str, object] = {"sweep": sweep, "seeds": seeds}
    if scale != "default":
        changes[scale] = getattr(experiment, scale).model_copy(
            update={"sweep": None, "seeds": None}
        )
    return experiment.model_copy(update=changes)


def searched_cases(
    entry: Searched,
    experiment: Experiment,
    case: Case,
    larger: Case | None,
    checks: Sequence[Check],
    scale: Scale,
) -> Iterator[Case]:
    with at("maximise"):
        if len(named := algorithms_in([entry.maximise], case)) != 1:
            raise InputError("it must be an expression in the metrics of one algorithm")
    (lead,) = named
    definitions = experiment.let | ({} if scale == "default" else getattr(experiment, scale).let)
    for algorithm, read in _readers(lead, case, checks).items():
        for key, method in case.methods.items():
            if method.algorithm != algorithm:
                continue
            if method.goal:
                raise InputError(
                    f"{algorithm} is tuned to its instance, so no instance can be searched against "
                    "it; give it a plain grid"
                )
            search = Search(
                name=case.instance,
                method=key,
                metric=re.sub(rf"\b{algorithm}\.|\b{lead}\.", "", entry.maximise),
                is_named=algorithm == lead,
                candidates=_SMOKE_CANDIDATES if scale == "smoke" else entry.candidates,
                seeds=1 if scale == "smoke" else entry.seeds_per_candidate,
                searches=_PAPER_SEARCHES if scale == "paper" else 1,
                definitions=definitions,
            )
            label = case.instance + ("" if key == lead else f"+{key.replace('@', ',')}")
            yield _restricted(
                case, label, search, set(case.algorithms) if search.is_named else read
            )
            if larger:
                yield _restricted(larger, label + LARGER, replace(search, envelope=label), read)


def sweeps_searched(envelope: Case) -> tuple[float, float]:
    """Roughly how often a search runs all sizes of its envelope, and of its continuation."""
    assert envelope.search is not None
    search, seeds = envelope.search, envelope.search.seeds if envelope.seeds else 0
    trials = search.searches * (search.candidates + 32) * (seeds or 1) + 8 * seeds
    # Simplifying takes about this many trials at the largest size, which is half of a sweep.
    near = trials + 20 * (seeds or 0.5)
    # The far search takes a quarter of a continuation's sweep for each exact trial, else an eighth.
    return near, seeds * (search.candidates / 25 + 1) if seeds else search.candidates / 2


def _readers(lead: str, case: Case, checks: Sequence[Check]) -> dict[str, set[str]]:
    """Each algorithm to search against, and those that checks read on its winners."""
    readers = {lead: {lead}}
    for check in checks:
        if not check.instances or case.instance in check.instances:
            with suppress(InputError):  # It is reported with the claim's own line.
                named = algorithms_in([check.value], case)
                read = algorithms_in(check.measured, case)
                readers.setdefault(named.pop() if len(named) == 1 else lead, set()).update(read)
    return readers


def _restricted(case: Case, label: str, search: Search, algorithms: set[str]) -> Case:
    others = algorithms - {case.methods[search.method].algorithm}
    methods = {
        key: method
        for key, method in case.methods.items()
        if key == search.method or method.algorithm in others
    }
    return replace(case, instance=label, methods=methods, search=search)
