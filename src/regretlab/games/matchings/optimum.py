"""A maximum-weight matching that is repaired, not solved again, after each replacement."""

import math

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats
from regretlab.core.labels import in_order, labelled
from regretlab.games.matchings.instances import MOST_PLAYERS
from regretlab.jit.compiling import compiled


class OptimalMatching:
    """The maximum-weight matching of non-negative `values`, as players x items.

    One replacement can move every player. The table is padded to a square with zeros. Item prices
    make every player's item its best, so a newcomer needs one shortest augmenting path, which takes
    O(n^2) time at worst.
    """

    @labelled(values="players items")
    def __init__(self, values: ArrayLike) -> None:
        table = as_floats("values", values, (None, None), "non-negative")
        self._shape = table.shape
        size = as_count("the number of players or items", max(table.shape), most=MOST_PLAYERS)
        self._values = np.zeros((len(table) + 1, size))  # The padding players share the last row.
        self._values[: len(table), : table.shape[1]] = table
        self._slots = np.arange(len(table))
        self._prices, self._distances, self._barriers = np.zeros((3, size))
        self._items, self._owners, self._sources = np.full((3, size), -1)
        for player in range(len(table)):
            self._seat(player)
        # Items that nobody has taken are the cheapest, so any of them suits a padding player.
        padding, free = np.arange(len(table), size), np.flatnonzero(self._owners < 0)
        self._items[padding], self._owners[free] = free, padding

    @property
    def items(self) -> Integers:
        """Each player's item, or -1 if it has none that it values."""
        return np.where(self._held() > 0, self._items[: len(self._slots)], -1)

    @property
    def value(self) -> float:
        return float(self._held().sum())

    def replace(self, slot: int, values: ArrayLike) -> int:
        """Give `slot` to a player with these values. Return the length of the path of moves."""
        slot = as_count("slot", slot, 0, len(self._slots) - 1)
        values = in_order(self, values, "items")
        row = as_floats("values", values, self._shape[1:], "non-negative")
        self._values[slot, : len(row)] = row
        self._owners[self._items[slot]] = -1
        return self._seat(slot)

    def _held(self) -> Floats:
        held: Floats = self._values[self._slots, self._items[: len(self._slots)]]
        return held

    def _seat(self, player: int) -> int:
        state = self._values, self._prices, self._items, self._owners
        return _augment(*state, self._distances, self._barriers, self._sources, player)


@compiled
def _augment(
    values: Floats,
    prices: Floats,
    items: Integers,
    owners: Integers,
    distances: Floats,
    barriers: Floats,
    sources: Integers,
    newcomer: int,
) -> int:
    """Dijkstra's search from `newcomer` to a free item, where a distance is a loss of surplus.

    `barriers` holds the prices, but infinity for an item that has been reached. The inner loop then
    has no branch, and vectorises.
    """
    size = len(prices)
    reached = np.empty(size)
    for item in range(size):
        distances[item], barriers[item] = math.inf, prices[item]
    player, offset = newcomer, 0.0
    while True:
        row = min(player, len(values) - 1)
        for item in range(size):
            through = offset + barriers[item] - values[row, item]
            is_shorter = through < distances[item]
            sources[item] = player if is_shorter else sources[item]
            distances[item] = through if is_shorter else distances[item]
        nearest, least = 0, math.inf
        for item in range(size):
            # Among equals a free item ends the search at once, and disturbs the fewest players.
            if distances[item] <= least and (distances[item] < least or owners[item] < 0):
                nearest, least = item, distances[item]
        if owners[nearest] < 0:
            break
        reached[nearest], distances[nearest], barriers[nearest] = least, math.inf, math.inf
        player = owners[nearest]
        offset = least + values[min(player, len(values) - 1), nearest] - prices[nearest]

    # Only differences of prices matter, and without an anchor they would drift upwards.
    anchor = prices[nearest]
    for item in range(size):
        rise = least - reached[item] if barriers[item] == math.inf else 0.0
        prices[item] += rise - anchor
    moves, player = 0, -1
    while player != newcomer:
        player = sources[nearest]
        owners[nearest] = player
        items[player], nearest = nearest, items[player]
        moves += 1
    return moves
