"""The space of a searched case: a `Space`, or a `use` block that holds coordinates."""

import inspect
from collections.abc import Callable
from typing import Any

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.study.catalogue import at
from regretlab.pipeline.study.plan import Call, Case
from regretlab.pipeline.study.plugins import build
from regretlab.search.coordinates import Centred, Coordinate, Log, Option, Range, Signed, Small
from regretlab.search.space import Parameters, Space

_KINDS: dict[str, Callable[..., Coordinate]] = {
    kind.__name__.lower(): kind for kind in (Range, Log, Small, Signed, Centred, Option)
}


class _Block(Space):
    """A `use` block, some of whose values are coordinates such as {search: signed}."""

    def __init__(self, call: Call, size: float) -> None:
        self.call = call
        super().__init__(size, {})
        _replaced(call, (), self._declare)

    def filled(self, parameters: Parameters) -> Call:
        call: Call = _replaced(self.call, (), lambda name, _: parameters[name])
        return call

    def instance(self, parameters: Parameters) -> Any:
        return build(self.filled(parameters))

    def _declare(self, name: str, block: dict[str, Any]) -> None:
        given = dict(block)
        with at(*name.split(".")):
            if (word := str(given.pop("search"))) not in _KINDS:
                raise InputError(unknown_name("coordinate", word, _KINDS))
            needed = list(inspect.signature(_KINDS[word]).parameters)
            given = ({"size": self.size} if "size" in needed else {}) | given
            for key in given.keys() - needed:
                raise InputError(unknown_name("key", key, needed))
            for key in needed - given.keys():
                raise InputError(f"the key {key!r} is missing")
            self.coordinates[name] = _KINDS[word](**given)


def space_at(case: Case, point: int) -> Space:
    call = case.instances[point]
    assert call is not None
    if (block := _Block(call, case.points[point][case.axis])).coordinates:
        return block
    if not isinstance(space := build(call), Space):
        raise InputError(
            f"{call['use']} is not a regretlab.search.Space, and none of its parameters is a "
            "coordinate such as {search: signed}"
        )
    return space


def call_of(space: Space, written: Call | None, parameters: Parameters) -> Call:
    """The `use` block of one instance in a space that was built from `written`."""
    if isinstance(space, _Block):
        return space.filled(parameters)
    return {"use": "regretlab.search.instance_in", "space": written, "parameters": parameters}


def central_instance(case: Case, point: int) -> Any:
    space = space_at(case, point)
    return space.instance(space.parameters([0.5] * len(space.coordinates)))


def _replaced(value: Any, keys: tuple[str, ...], by: Callable[[str, dict[str, Any]], Any]) -> Any:
    if isinstance(value, list):
        *above, last = keys
        return [_replaced(x, (*above, f"{last}_{i + 1}"), by) for i, x in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if "search" in value and "use" not in value:
        return by(".".join(keys), value)
    return {key: _replaced(item, (*keys, key), by) for key, item in value.items()}
