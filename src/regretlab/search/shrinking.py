"""A winner made simple enough to read, and carried on to larger sizes."""

import math
from collections.abc import Iterator

from regretlab.search.arena import Arena, share_of
from regretlab.search.coordinates import Option
from regretlab.search.space import Parameters, Space

DECAYS = (0.0, 0.25, 0.5, 1.0)
_RETAINED = 0.85
_HOPELESS = 0.5
_SMALL = 0.2
_NEARLY_BEST = 0.98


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
    """The instance at a larger `size`. Its scaled numbers below 0.2 shrink as size^(-decay)."""
    factor = (space.size / size) ** decay
    return {
        name: value * factor if space.coordinates[name].is_scaled and abs(value) < _SMALL else value
        for name, value in parameters.items()
    }


def worst_decay(space: Space, parameters: Parameters, larger: Arena, seeds: int) -> float:
    """The least decay that comes within 2% of the worst at the larger size."""
    means = [
        larger.mean(carried(space, parameters, larger.space.size, decay), seeds) for decay in DECAYS
    ]
    bar = share_of(max(means), _NEARLY_BEST)
    return next(decay for decay, mean in zip(DECAYS, means, strict=True) if mean >= bar)


def _plainer(value: float) -> Iterator[float]:
    for plain in (0.0, 1.0, -1.0, 0.5, float(f"{value:.1g}"), float(f"{value:.2g}")):
        if plain == value:
            return
        yield plain
