"""Which algorithm each curve of the studies shows, and the look that it keeps in every figure."""

import functools
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from regretlab.core.sources import PACKAGE
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.schema.claims import Claim, Figure
from regretlab.report.pens import Look, deal_looks

Looks: TypeAlias = dict[str, dict[str, list[str]]]
"""By experiment and formula: a colour, a marker, and the algorithm's name in the study."""


@functools.lru_cache(maxsize=1)
def looks_by_entry(catalogue: Catalogue) -> dict[str, Looks]:
    """Each entry's looks. They are dealt over all studies, so the selection changes none."""
    curves = {name: list(_curves(catalogue, entry)) for name, entry in catalogue.entries.items()}
    dealt = _deal(curves.values())
    looks: dict[str, Looks] = {name: {} for name in curves}
    for name, shown in curves.items():
        for experiment, formula, variant, identity, _ in shown:
            looks[name].setdefault(experiment, {})[formula] = [*dealt[identity], variant]
    return looks


def built_in_looks(policies: Mapping[str, Callable[..., Any]]) -> dict[str, Look]:
    """The looks that these classes have in the built-in figures, as far as they are drawn there."""
    catalogue = Catalogue()
    dealt = _deal([list(_curves(catalogue, entry)) for entry in catalogue.entries.values()])
    looks = {}
    for name, policy in policies.items():
        kind = getattr(policy, "func", policy)
        use = ".".join([*kind.__module__.split(".")[:2], kind.__name__])
        identity = identity_of({"use": use, **getattr(policy, "keywords", {})})
        alike = [each for each in dealt if each.startswith(f"{use} ")]
        if alike:
            looks[name] = dealt[identity if identity in dealt else alike[0]]
        elif not use.startswith(f"{PACKAGE.name}."):
            looks[name] = deal_looks([{identity: False}], [identity])[identity]
    return looks


def _deal(curves: Iterable[list[tuple[str, str, str, str, bool]]]) -> dict[str, Look]:
    figures = []
    for shown in curves:
        in_earnest = {identity for *_, identity, is_control in shown if not is_control}
        figures.append({identity: identity not in in_earnest for *_, identity, _ in shown})
    own = {name for each in figures for name in each if not name.startswith(f"{PACKAGE.name}.")}
    return deal_looks(figures, own)


def identity_of(call: dict[str, Any]) -> str:
    """A `use` block without its tuning, which is its numbers, flags and expressions.

    Zero and infinity are kept, because they switch a part of the algorithm off.
    """
    kept = {
        key: identity_of(value) if isinstance(value, dict) else value
        for key, value in call.items()
        if key != "use" and not _is_tuning(value)
    }
    return f"{call.get('use', '')} {json.dumps(kept, sort_keys=True, default=str)}"


def _is_tuning(value: Any) -> bool:
    if isinstance(value, str):
        return value.startswith("$")
    if type(value) in (int, float):
        return value not in (0, math.inf)
    if isinstance(value, dict) and "grid" not in value:
        # A function of an expression is one more way to write an expression.
        is_function = str(value.get("use")).rpartition(".")[2].islower()
        return is_function and any(str(each).startswith("$") for each in value.values())
    return True


def _curves(
    catalogue: Catalogue, entry: Claim | Figure
) -> Iterator[tuple[str, str, str, str, bool]]:
    """The experiment, formula, algorithm's name, identity and role of each curve that has one."""
    checks = entry.checks() if isinstance(entry, Claim) else []
    shown = [(check.experiment, check.value, index > 0) for index, check in enumerate(checks)]
    for panel in entry.planned_panels():
        shown += [(panel.experiment, each, False) for each in panel.curves.values()]
    for experiment_name, formula, is_control in shown:
        if (experiment := catalogue.experiments.get(experiment_name)) is None:
            continue  # It is reported if the entry is selected.
        metrics = parse_expression(formula).names.difference(experiment.sweep, experiment.let)
        only = next(iter(experiment.algorithms), "")
        names = {metric.rpartition(".")[0] or only for metric in metrics}
        if len(names) == 1 and (name := names.pop()) in experiment.algorithms:
            identity = identity_of(experiment.algorithms[name].model_dump())
            yield experiment_name, formula, name, identity, is_control
