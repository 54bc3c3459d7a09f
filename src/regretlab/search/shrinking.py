"""A winner made simple enough to read, and carried on to larger sizes."""

import math
from collections.abc import Iterator, Sequence

from regretlab.search.arena import Arena, share_of
from regretlab.search.coordinates import Option
from regretlab.search.space import Parameters, Space

DECAYS = (0.0, 0.25, 0.5, 1.0)
_RETAINED = 0.85
_HOPELESS = 0.5
_SMALL = 0.2
_CLOSE = 0.02


def simplified(arena: Arena, parameters: Parameters, seeds: int) -> Parameters:
    """Give each number in turn the plainest value that leaves 85% of the winner's mean."""
    few = math.ceil(seeds / 4)
    bar = share_of(arena.mean(parameters, seeds), _RETAINED)
    first_bar = share_of(arena.mean(parameters, few), _HOPELESS)
    for name, coordinate in arena.space.coordinates.items():
        if isinstance(coordinate, Option):
            continue
        for plain in filter(coordinate.admits, _plainer(parameters[name])):
            changed = parameters | {name: plain}
            if arena.mean(changed, few) >= first_bar and arena.mean(changed, seeds) >= bar:
                parameters = changed
                break
    return parameters


def carried(space: Space, parameters: Parameters, size: float, decay: float) -> Parameters:
    """The instance at another `size`. Its scaled numbers below 0.2 go as size^(-decay), up to 1."""
    factor = (space.size / size) ** decay
    return {
        name: min(max(value * factor, -1.0), 1.0)
        if space.coordinates[name].is_scaled and abs(value) < _SMALL
        else value
        for name, value in parameters.items()
    }


def worst_decay(space: Space, parameters: Parameters, others: Sequence[Arena], seeds: int) -> float:
    """The least decay that keeps within 2% of the worst at each other size, or nearest to that."""
    shortfalls = dict.fromkeys(DECAYS, 0.0)
    for arena in others:
        means = [
            arena.mean(carried(space, parameters, arena.space.size, each), seeds) for each in DECAYS
        ]
        for decay, mean in zip(DECAYS, means, strict=True):
            if mean < max(means):
                shortfall = (max(means) - mean) / (abs(max(means)) or 1)
                shortfalls[decay] = max(shortfalls[decay], shortfall)
    return next(each for each in DECAYS if shortfalls[each] <= min(shortfalls.values()) + _CLOSE)


def _plainer(value: float) -> Iterator[float]:
    for plain in (0.0, 1.0, -1.0, 0.5, float(f"{value:.1g}"), float(f"{value:.2g}")):
        if plain == value:
            return
        yield plain
