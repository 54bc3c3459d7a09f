"""A greedy matching on rounded values, which few players have to leave after a replacement."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import (
    Floats,
    Integers,
    as_count,
    as_floats,
    as_number,
    require,
    require_rows,
)
from regretlab.core.labels import in_order, labelled
from regretlab.jit.compiling import compiled

LEAST_BASE = 1.01


class LayeredMatching:
    """The talk's stable matching: greedy on rounded values, so that few players ever move.

    `values` is players x items. A value v lies in layer 1 + floor(log(v / `lowest`) / log(`base`)).
    `lowest` is the least positive value that anyone will have; by default, the table's.

    No pair has a layer above both its player's and its item's, so the matching is worth at least
    1 / (2 base) of the optimum. With L layers, a departure and an arrival each start a chain of at
    most L moves. Each move raises the `potential` by at least 1, and a departure lowers it by at
    most L.
    """

    @labelled(values="players items")
    def __init__(self, values: ArrayLike, base: float = 2.0, lowest: float | None = None) -> None:
        self._values = as_floats("values", values, (None, None), "non-negative")
        self.base = as_number("base", base, least=LEAST_BASE)
        if lowest is None:
            lowest = least_positive(self._values)
        self._thresholds = np.array([as_number("lowest", lowest, "positive")])
        self._layers = self._layers_of(self._values)
        self._layers_by_item = np.ascontiguousarray(self._layers.T)
        self._slots = np.arange(len(self._values))
        self.items = np.full(len(self._values), -1)
        """Each player's item, or -1."""
        self._owners = np.full(self._values.shape[1], -1)
        for player in range(len(self.items)):
            _chain(self._layers, self.items, self._owners, player)

    @property
    def value(self) -> float:
        return float(self._values[self._slots, self.items].sum(where=self.items >= 0))

    @property
    def potential(self) -> int:
        """The sum of the layers of the matched pairs, Phi."""
        return int(self._layers[self._slots, self.items].sum(where=self.items >= 0))

    @property
    def layers(self) -> int:
        """The highest layer that any value has had, L."""
        return len(self._thresholds) - 1

    def replace(self, slot: int, values: ArrayLike) -> int:
        """Let the player in `slot` depart, then one with these values arrive. Count the moves."""
        slot = as_count("slot", slot, 0, len(self.items) - 1)
        values = in_order(self, values, "items")
        row = as_floats("values", values, self._owners.shape, "non-negative")
        require_rows("matched items", self.items + 1, len(self._values), len(row) + 1)
        layers = self._layers_of(row)
        moves, freed = 0, self.items[slot]
        if freed >= 0:
            self.items[slot] = self._owners[freed] = -1
            self._layers_by_item[:, slot] = 0
            moves += _chain(self._layers_by_item, self._owners, self.items, int(freed))
        self._values[slot] = row
        self._layers[slot] = self._layers_by_item[:, slot] = layers
        return moves + _chain(self._layers, self.items, self._owners, slot)

    def _layers_of(self, values: Floats) -> Integers:
        """By a table of thresholds, because a floating logarithm misplaces exact powers."""
        lowest = self._thresholds[0]
        require("values", values, (values == 0) | (values >= lowest), f"0 or at least {lowest:g}")
        highest = values.max()
        while self._thresholds[-1] <= highest:
            self._thresholds = np.append(self._thresholds, self._thresholds[-1] * self.base)
        return self._thresholds.searchsorted(values, side="right")


def least_positive(values: Floats) -> float:
    """1 if there is none."""
    return float(values[values > 0].min()) if values.any() else 1.0


@compiled
def _chain(layers: Integers, partners: Integers, suitors: Integers, free: int) -> int:
    """`free` takes the highest layer that beats its partner's present one. Then the ousted does.

    Players look for items in this way and, with the table transposed, freed items for players.
    """
    moves = 0
    while free >= 0:
        chosen, highest = -1, 0
        for other in range(len(suitors)):
            layer, rival = layers[free, other], suitors[other]
            if layer > highest and (rival < 0 or layer > layers[rival, other]):
                chosen, highest = other, layer
        partners[free] = chosen
        if chosen < 0:
            break
        suitors[chosen], free = free, suitors[chosen]
        moves += 1
    return moves
