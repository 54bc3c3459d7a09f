"""A space of instances at one size, and the words for its points."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from regretlab.core.arrays import Floats, as_number
from regretlab.core.errors import InputError, unknown_name
from regretlab.search.coordinates import Coordinate

Parameters: TypeAlias = dict[str, Any]
"""A readable value for each coordinate."""

_LARGEST_DENOMINATOR = 12


class Space:
    """The base class of search spaces: the instances of one `size` that a theorem admits.

    A subclass defines `instance`. `coordinates` gives each parameter's values, by name. Parameters
    of one kind are named `reward_1`, `reward_2` and so on. Every size must have the same names.
    """

    def __init__(self, size: float, coordinates: Mapping[str, Coordinate]) -> None:
        self.size = as_number("the size", size, "positive")
        self.coordinates = dict(coordinates)

    def parameters(self, point: Iterable[float]) -> Parameters:
        """The parameters at a `point` of the unit cube."""
        pairs = zip(self.coordinates.items(), point, strict=True)
        return {name: coordinate.value(float(share)) for (name, coordinate), share in pairs}

    def instance(self, parameters: Parameters) -> Any:
        """The instance with these `parameters`."""
        raise NotImplementedError(f"{type(self).__name__} must define instance(parameters)")

    def describe(self, parameters: Parameters) -> str:
        """The instance in words."""
        return ", ".join(f"{name} {in_words(value)}" for name, value in parameters.items())

    def bounds(self) -> str:
        """What the space assumes, in words."""
        kinds = (f"{_kind(name)} {each}" for name, each in self.coordinates.items())
        return ", ".join(dict.fromkeys(kinds))

    def touched(self, parameters: Parameters) -> list[str]:
        """The kinds of parameter that lie on a bound, so that a wider space may hold worse."""
        named = self.coordinates.items()
        return list({_kind(name): 0 for name, each in named if each.is_bound(parameters[name])})


def instance_in(space: Space, parameters: Parameters) -> Any:
    """The instance of `space` with these `parameters`. Studies name a search's winner by it."""
    for name in parameters.keys() - space.coordinates.keys():
        raise InputError(unknown_name("parameter", name, space.coordinates))
    for name in space.coordinates.keys() - parameters.keys():
        raise InputError(f"{type(space).__name__} needs the parameter {name!r}")
    return space.instance(parameters)


def several(kind: str, count: int, coordinate: Coordinate) -> dict[str, Coordinate]:
    return {f"{kind}_{index + 1}": coordinate for index in range(count)}


def gathered(parameters: Parameters, kind: str) -> Floats:
    """The values of `several`, in their order."""
    values: list[float] = []
    while (name := f"{kind}_{len(values) + 1}") in parameters:
        values.append(parameters[name])
    return np.array(values, np.float64)


def merged_types(rows: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The distinct rows in their order, and the chance of each."""
    totals: dict[tuple[float, ...], float] = {}
    for row, weight in zip(map(tuple, rows.tolist()), weights / weights.sum(), strict=True):
        totals[row] = totals.get(row, 0.0) + weight
    return np.array(list(totals)), np.array(list(totals.values()))


def in_words(value: Any) -> str:
    """A number to three digits, or as a fraction such as 2/3 if that is exact; or a list."""
    if isinstance(value, np.ndarray):
        items = (f"({in_words(each)})" if np.size(each) > 1 else in_words(each) for each in value)
        return ", ".join(items)
    if not isinstance(value, float):
        return str(value)
    fraction, digits = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR), f"{value:z.3g}"
    is_exact = abs(fraction - value) < 1e-12 < abs(float(digits) - value)
    return str(fraction) if is_exact else digits


def chances_in_words(chances: Floats) -> str:
    is_even = len(chances) > 1 and np.ptp(chances) < 1e-12
    return "equal chances" if is_even else f"chances {in_words(chances)}"


def _kind(name: str) -> str:
    return re.sub(r"_\d+$", "", name).replace("_", " ")
