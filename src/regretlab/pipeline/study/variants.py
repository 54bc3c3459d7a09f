"""`--set KEY=VALUE`: a copy of a claim and its experiment, under names of their own."""

import copy
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.study.documents import first_problem, read_value
from regretlab.pipeline.study.merging import extended_claim, extended_experiment
from regretlab.pipeline.study.schema.claims import Check, Claim, Figure
from regretlab.pipeline.study.schema.experiments import Experiment, Searched
from regretlab.pipeline.study.schema.fields import written

Model = TypeVar("Model", bound=BaseModel)


def varied(
    entry: Claim | Figure, experiment: Experiment, changes: Sequence[str], name: str
) -> tuple[Claim | Figure, Experiment | None]:
    """The entry with these changes, and the experiment `name` that it reads if that changed."""
    base = written(experiment)
    own: dict[str, Any] = {}
    of_claim = {}
    for change in changes:
        key, sign, text = change.partition("=")
        if not sign:
            raise InputError(f"--set {change}: write KEY=VALUE, as in instance.resources=16")
        key, value = key.strip(), read_value(text, f"--set {change}")
        if key in Check.model_fields and key not in base.get("let", {}) and key != "experiment":
            of_claim[key] = value
            continue
        for keys in _places(key.split("."), base, change):
            _set(own, base, keys, value, change)
    described = extended_claim(written(entry), of_claim) | {"axis_labels": entry.axis_labels}
    changed = (
        _validated(Claim, described) if isinstance(entry, Claim) else _validated(Figure, described)
    )
    if not own:
        return changed, None
    merged = extended_experiment(base, own) | {"extends": entry.experiment}
    return changed.reading(name), _validated(Experiment, merged)


def _places(keys: list[str], base: dict[str, Any], change: str) -> list[list[str]]:
    """Where in the experiment a key leads. The names of its parts need no prefix."""
    first, instances = keys[0], base.get("instances", {})
    if first == "instance" and instances:
        return [each for name in instances for each in _places([name, *keys[1:]], base, change)]
    for section in ("let", "algorithms", "instances"):
        if first in base.get(section, {}):
            keys = [section, *keys]
            break
    if keys[0] not in Experiment.model_fields:
        known = [*Experiment.model_fields, *instances, *base.get("let", {})]
        known += base.get("algorithms", {})
        raise InputError(f"--set {change}: {unknown_name('key', first, known)}")
    if keys[0] == "instances" and len(keys) > 2:
        for wrapper in instances.get(keys[1], {}).keys() & {"instance", "search"}:
            if keys[2] not in Experiment.model_fields | Searched.model_fields:
                keys = [*keys[:2], wrapper, *keys[2:]]
    return [keys]


def _set(
    own: dict[str, Any], base: dict[str, Any], keys: list[str], value: Any, change: str
) -> None:
    if len(keys) > 1:
        own.setdefault(keys[0], {} if keys[0] == "let" else copy.deepcopy(base.get(keys[0], {})))
    inner = own
    for key in keys[:-1]:
        if not isinstance(inner.get(key), dict):
            raise InputError(f"--set {change}: {unknown_name('block', key, inner)}")
        inner = inner[key]
    # Setting the parameter alone would leave the rows labelled with the variable's old value.
    variables = {f"${name}": name for name in base.get("let", {})}
    if variable := variables.get(str(inner.get(keys[-1]))):
        own.setdefault("let", {})[variable] = str(value).removeprefix("$")
    else:
        inner[keys[-1]] = value


def _validated(model: type[Model], data: dict[str, Any]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        keys, message = first_problem(error)
        raise InputError(f"--set {'.'.join(map(str, keys))}: {message}") from None
