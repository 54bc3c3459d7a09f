"""A maximum-weight matching that is repaired, not solved again, after each replacement."""

import math

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats
from regretlab.core.labels import in_order, labelled
from regretlab.games.matchings.instances import MOST_PLAYERS
from regretlab.jit.compiling import compiled, uncounted
from regretlab.jit.vectors import largest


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
        # Padding players need no rows, as they value nothing.
        self._values = (
            table if table.shape[1] == size else np.pad(table, [(0, 0), (0, size - table.shape[1])])
        )
        self._slots = np.arange(len(table))
        self._prices = np.zeros(size)
        self._items, self._owners = np.full((2, size), -1)
        _seat(self._values, self._prices, self._items, self._owners, 0, len(table))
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
        return _seat(self._values, self._prices, self._items, self._owners, slot, slot + 1)

    def _held(self) -> Floats:
        held: Floats = self._values[self._slots, self._items[: len(self._slots)]]
        return held


@compiled
def _seat(
    values: Floats, prices: Floats, items: Integers, owners: Integers, first: int, last: int
) -> int:
    """Give an item to each player from `first` up to `last`, and count the moves."""
    scratch, sources = np.zeros((4, len(prices))), np.empty(len(prices), np.int64)
    moves = 0
    for newcomer in range(first, last):
        moves += _augment(values, prices, items, owners, scratch, sources, newcomer)
    return moves


@uncounted
def _augment(
    values: Floats,
    prices: Floats,
    items: Integers,
    owners: Integers,
    scratch: Floats,
    sources: Integers,
    newcomer: int,
) -> int:
    """Dijkstra's search from `newcomer` to a free item, along the path that keeps most surplus.

    `barriers` holds the prices, but infinity for an item that has been reached. The inner loops
    then have no branch, and vectorise.
    """
    size = len(prices)
    surpluses, barriers, reached, nothing = scratch[0], scratch[1], scratch[2], scratch[3]
    row, player, offset = values[newcomer], newcomer, 0.0
    for item in range(size):
        surpluses[item], barriers[item] = row[item] - prices[item], prices[item]
        sources[item] = newcomer
    while True:
        most, rank = largest(surpluses), size
        for item in range(size):
            # Among equals a free item ends the search at once, and disturbs the fewest players.
            own = ~item if owners[item] < 0 else item
            rank = min(rank, own if surpluses[item] == most else size)
        nearest = max(rank, ~rank)
        if rank < 0:
            break
        reached[nearest], surpluses[nearest], barriers[nearest] = most, -math.inf, math.inf
        player = owners[nearest]
        row = values[player] if player < len(values) else nothing
        offset = row[nearest] - most - prices[nearest]
        for item in range(size):
            through = row[item] - (offset + barriers[item])
            is_better = through > surpluses[item]
            sources[item] = player if is_better else sources[item]
            surpluses[item] = through if is_better else surpluses[item]

    # Only differences of prices matter, and without an anchor they would drift upwards.
    anchor = prices[nearest]
    for item in range(size):
        rise = reached[item] - most if barriers[item] == math.inf else 0.0
        prices[item] += rise - anchor
    moves, player = 0, -1
    while player != newcomer:
        player = sources[nearest]
        owners[nearest] = player
        items[player], nearest = nearest, items[player]
        moves += 1
    return moves
