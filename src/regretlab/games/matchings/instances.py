"""Populations: each player's value for each item, and who is replaced by whom."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats, as_number
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn
from regretlab.games.crowd import Replacements, draw_replacements

MOST_PLAYERS = 4096
_MOST_VALUES = 100_000_000


class Script(NamedTuple):
    """The whole history of a population, which no player's actions affect."""

    horizon: int
    values: Floats
    """The players' values in the first round, as players x items."""
    replacements: Replacements
    """The round before which each newcomer arrives, and the slot that it takes."""
    newcomers: Floats
    """The newcomers' values, as replacements x items."""

    def until(self, horizon: int) -> "Script":
        """The script of the first `horizon` rounds."""
        rounds, slots = self.replacements
        kept = rounds < horizon
        replacements = Replacements(rounds[kept], slots[kept])
        return Script(horizon, self.values, replacements, self.newcomers[kept])


class Population:
    """The base class of changing populations. A subclass defines `types`, or the whole `script`.

    There are `players` slots, and each player has a value for each of `items` items. Before each
    round, each player is replaced with probability `turnover`.
    """

    def __init__(self, players: int, items: int, horizon: int = 1, turnover: float = 0.0) -> None:
        self.players = as_count("players", players, most=MOST_PLAYERS)
        self.items = as_count("items", items, most=MOST_PLAYERS)
        self.horizon = as_count("horizon", horizon, most=10**12)
        self.turnover = as_number("turnover", turnover, "non-negative", below=1)
        expected = round(self.players * self.items * self.horizon * self.turnover)
        as_count("the expected number of newcomers' values", expected, 0, _MOST_VALUES)

    def draw(self, rng: Generator) -> Drawn:
        return {"seed": np.array(rng.integers(2**63))}

    def script(self, drawn: Drawn) -> Script:
        rng = np.random.default_rng(int(drawn["seed"]))
        values = self.first_types(rng)
        replacements = draw_replacements(self.players, self.horizon, self.turnover, rng)
        return Script(self.horizon, values, replacements, self.types(len(replacements.slots), rng))

    def first_types(self, rng: Generator) -> Floats:
        return self.types(self.players, rng)

    def types(self, count: int, rng: Generator) -> Floats:
        """The values of `count` new players."""
        raise NotImplementedError


class Sparse(Population):
    """A population in which each of `players` players values only a few of the `items` items.

    A player draws three items, with repeats, and values them uniformly on [1/2, 1]. Before each
    round, each player is replaced with probability `turnover`.
    """

    def types(self, count: int, rng: Generator) -> Floats:
        values = np.zeros((count, self.items))
        wanted = rng.integers(self.items, size=(count, 3))
        np.put_along_axis(values, wanted, rng.uniform(0.5, 1, wanted.shape), axis=1)
        return values


class Dense(Population):
    """A population in which each of `players` players values all of the `items` items.

    Every value is 2^(-4 U), for U uniform on [0, 1]. Before each round, each player is replaced
    with probability `turnover`.
    """

    def types(self, count: int, rng: Generator) -> Floats:
        return np.exp2(-4 * rng.random((count, self.items)))


class Given(Population):
    """A population that starts from your own `values`, as players x items.

    Before each round, each player is replaced with probability `turnover`. A newcomer is a random
    row of `pool`, by default of `values`.
    """

    @labelled(values="players items", pool="newcomers items")
    def __init__(
        self,
        values: ArrayLike,
        horizon: int = 1,
        turnover: float = 0.0,
        pool: ArrayLike | None = None,
    ) -> None:
        self.values = as_floats("values", values, (None, None), "non-negative")
        super().__init__(len(self.values), self.values.shape[1], horizon, turnover)
        shape = (None, self.items)
        self.pool = self.values if pool is None else as_floats("pool", pool, shape, "non-negative")

    def first_types(self, rng: Generator) -> Floats:
        return self.values.copy()

    def types(self, count: int, rng: Generator) -> Floats:
        return self.pool[rng.integers(len(self.pool), size=count)]
