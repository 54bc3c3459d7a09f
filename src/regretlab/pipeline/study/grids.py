"""An algorithm whose parameters have grids, as one method for each combination of values."""

import copy
import hashlib
import itertools
import json
import math
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from pydantic import ValidationError

from regretlab.core.errors import InputError
from regretlab.pipeline.study.documents import first_problem
from regretlab.pipeline.study.plan import Call, Goal, Method
from regretlab.pipeline.study.schema.experiments import Grid
from regretlab.pipeline.study.schema.fields import PlacedError

MOST_TUNINGS = 200

Keys = tuple[str, ...]


def methods_of(
    name: str,
    block: dict[str, Any],
    resolve: Callable[[Any], list[Any]],
    taken: Collection[str],
    most_seeds: float,
) -> dict[str, Method]:
    """`resolve` gives a value in each trial. A grid's column avoids the names that are `taken`."""
    grids = dict(_grids_in(block))
    if not grids:
        return {name: Method(name, resolve(block))}
    if math.prod(len(grid.grid) for grid in grids.values()) > MOST_TUNINGS:
        raise InputError(f"its grids have more than the limit of {MOST_TUNINGS} combinations")
    methods = {}
    for values in itertools.product(*(grid.grid for grid in grids.values())):
        chosen = dict(zip(grids, values, strict=True))
        tuning = ", ".join(f"{'.'.join(keys)} = {_text(value)}" for keys, value in chosen.items())
        columns = {
            _column(name, keys, taken): [_cell(each) for each in resolve(value)]
            for keys, value in chosen.items()
        }
        if (key := f"{name}@{file_name(tuning)}") in methods:
            raise InputError(f"{tuning} comes twice in the grid")
        methods[key] = Method(name, resolve(_with(block, chosen)), tuning, columns)
    goals = {grid.goal(most_seeds) for grid in grids.values()} - {None}
    if len(goals) > 1:
        raise InputError("its grids are tuned together, so give them one goal")
    goal: Goal | None = next(iter(goals), None)
    return {name: Method(name, [], goal=goal, candidates=[*methods.values()])} if goal else methods


def file_name(text: str) -> str:
    """The text without spaces if that is fit for a path, else a part of it and its digest."""
    text = re.sub(r" = ", "=", text).replace(", ", ",")
    safe = re.sub(r"[^\w.,=-]", "_", text, flags=re.ASCII)[:60]
    return safe if safe == text else f"{safe}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def _grids_in(block: dict[str, Any], above: Keys = ()) -> Iterator[tuple[Keys, Grid]]:
    for key, value in block.items():
        keys = (*above, key)
        if isinstance(value, dict) and "grid" in value and "use" not in value:
            try:
                yield keys, Grid.model_validate(value)
            except ValidationError as error:
                inner, message = first_problem(error)
                raise PlacedError((*keys, *inner), message) from None
        elif isinstance(value, dict):
            yield from _grids_in(value, keys)


def _with(block: Call, chosen: dict[Keys, Any]) -> Call:
    block = copy.deepcopy(block)
    for (*above, last), value in chosen.items():
        inner = block
        for key in above:
            inner = inner[key]
        inner[last] = value
    return block


def _column(algorithm: str, keys: Keys, taken: Collection[str]) -> str:
    name = ".".join(keys)
    return f"{algorithm}.{name}" if name in taken else name


def _text(value: Any) -> str:
    if isinstance(value, dict) and "use" in value:
        rest = ", ".join(f"{key} = {_text(item)}" for key, item in value.items() if key != "use")
        return str(value["use"]).rpartition(".")[2] + (f"({rest})" if rest else "")
    return value.removeprefix("$") if isinstance(value, str) else json.dumps(value, default=str)


def _cell(value: Any) -> int | float | str:
    return value if type(value) in (int, float) else _text(value)
