"""Refusing a variable that would label the rows of a table and change nothing in them."""

from collections.abc import Iterator
from typing import Any

from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.study.catalogue import Catalogue, at
from regretlab.pipeline.study.schema.claims import Claim
from regretlab.pipeline.study.schema.experiments import Experiment
from regretlab.pipeline.study.schema.fields import PlacedError


def require_effective_variables(catalogue: Catalogue, name: str) -> None:
    """An override must reach the instance or an algorithm.

    Overrides are what an extension, or another scale, sets. A new variable may serve a claim
    instead.
    """
    experiment = catalogue.experiments[name]
    base = catalogue.experiments.get(experiment.extends or "")
    changes: list[tuple[tuple[str, ...], dict[str, str], dict[str, str]]] = [
        ((scale, "let"), getattr(experiment, scale).let, experiment.let)
        for scale in ("smoke", "paper")
    ]
    if base:
        changes.append((("let",), experiment.let, base.let))
    for keys, new, old in filter(lambda change: change[1] and change[1] != change[2], changes):
        reached = _with_ingredients(passed_on(experiment), experiment.let | new)
        for variable in (each for each in new if new[each] != old.get(each)):
            if variable not in reached and (
                variable in old or variable not in _read_by_entries(catalogue, name)
            ):
                raise _idle((*keys, variable), variable)
    (axis,) = experiment.sweep
    if base and axis not in base.sweep and axis not in passed_on(experiment):
        raise _idle(("sweep", axis), axis)


def passed_on(experiment: Experiment) -> set[str]:
    """The variables on which the instance or an algorithm depends."""
    if experiment.instances:
        return set().union(*map(passed_on, experiment.on_each_instance().values()))
    names = set()
    for key, value in experiment.model_dump(include={"instance", "algorithms"}).items():
        with at(key):
            names |= set(_names_in(value))
    if "checkpoints" in names:
        names |= set(experiment.sweep)
    return _with_ingredients(names, experiment.let)


def _idle(keys: tuple[str, ...], variable: str) -> PlacedError:
    return PlacedError(
        keys,
        f"{variable} reaches neither the instance nor an algorithm, so setting it would change "
        f"no run; pass it on as ${variable}, or leave it out",
    )


def _with_ingredients(names: set[str], definitions: dict[str, str]) -> set[str]:
    for name in reversed(definitions):
        if name in names:
            names = names | parse_expression(definitions[name]).names
    return names


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, str) and value.startswith("$"):
        yield from parse_expression(value[1:]).names
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _names_in(item)


def _read_by_entries(catalogue: Catalogue, name: str) -> set[str]:
    """The variables that claims and figures about this experiment use."""
    experiment = catalogue.experiments[name]
    formulas = [experiment.seconds, experiment.draw_seconds, experiment.megabytes]
    for entry in catalogue.entries.values():
        for check in entry.checks() if isinstance(entry, Claim) else []:
            if check.experiment == name:
                is_rate = check.kind == "rate"
                formula = parse_rate(check.formula).formula.text if is_rate else check.formula
                formulas += [check.value, check.against or "", formula]
        for panel in entry.planned_panels():
            if panel.experiment == name:
                formulas += [panel.against or "", *panel.curves.values()]
    names = {each for text in filter(None, formulas) for each in parse_expression(text).names}
    return _with_ingredients(names, experiment.let)
