"""The rules of a congestion game."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.compiling import compiled

Paths: TypeAlias = Sequence[Sequence[Sequence[int]]]
"""For each player, its paths; for each path, its resources."""


@compiled
class Network:
    """A resource with x users costs each of them slope * x + offset. Utility is minus the cost."""

    @labelled(slopes="resources", offsets="resources")
    def __init__(self, slopes: ArrayLike, offsets: ArrayLike, paths: Paths) -> None:
        self.slopes = as_floats("slopes", slopes, (None,), "non-negative")
        self.offsets = as_floats("offsets", offsets, self.slopes.shape, "non-negative")
        self.paths = dict(enumerate(_as_paths(paths, len(self.slopes))))
        flat = [path for own in self.paths.values() for path in own]
        self.first_paths = np.cumsum([0, *map(len, self.paths.values())])
        self.first_steps = np.cumsum([0, *map(len, flat)])
        self.steps = np.array([resource for path in flat for resource in path], dtype=np.int64)
        self.taken = np.zeros(len(self.paths), dtype=np.int64)
        self.loads = np.zeros_like(self.slopes)

    def settle(self, actions: Integers) -> float:
        for resource in range(len(self.loads)):
            self.loads[resource] = 0.0
        for player in range(len(actions)):
            self.taken[player] = self.first_paths[player] + actions[player]
            self.add_load(self.taken[player], 1.0)
        total = 0.0
        for resource in range(len(self.loads)):
            load = self.loads[resource]
            total += load * (self.slopes[resource] * load + self.offsets[resource])
        return total

    def write_utilities(self, utilities: Floats, player: int) -> None:
        # The player leaves first, so that it counts exactly once on any path.
        self.add_load(self.taken[player], -1.0)
        for action in range(len(utilities)):
            path, cost = self.first_paths[player] + action, 0.0
            for step in range(self.first_steps[path], self.first_steps[path + 1]):
                resource = self.steps[step]
                cost += self.slopes[resource] * (self.loads[resource] + 1) + self.offsets[resource]
            utilities[action] = -cost
        self.add_load(self.taken[player], 1.0)

    def replace(self, slot: int, newcomer: int) -> None:
        """A newcomer has the same paths."""

    def add_load(self, path: int, load: float) -> None:
        for step in range(self.first_steps[path], self.first_steps[path + 1]):
            self.loads[self.steps[step]] += load

    def most_users(self) -> Integers:
        """How many players can reach each resource."""
        reach = [resource for own in self.paths.values() for resource in set().union(*own)]
        return np.bincount(np.array(reach, dtype=np.int64), minlength=len(self.slopes))


def _as_paths(paths: Paths, resources: int) -> list[tuple[tuple[int, ...], ...]]:
    if not len(paths):
        raise InputError("paths is empty")
    checked = []
    for player, own in enumerate(paths):
        name = f"a resource in paths[{player}]"
        try:
            lists = [[as_count(name, each, 0, resources - 1) for each in path] for path in own]
        except TypeError:
            raise InputError(f"paths[{player}] must be a list of lists of resources") from None
        if not lists or any(len(set(path)) < len(path) for path in lists):
            raise InputError(f"paths[{player}] needs a path, and none may repeat a resource")
        checked.append(tuple(map(tuple, lists)))
    return checked
