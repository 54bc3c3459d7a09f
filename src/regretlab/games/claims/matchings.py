"""How far one replacement moves the optimal matching and the layered one."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_count, as_number
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.crowd import Replacements
from regretlab.games.matchings.instances import Population, Script
from regretlab.games.matchings.layered import LEAST_BASE
from regretlab.games.matchings.optimum import OptimalMatching
from regretlab.games.matchings.simulate import follow, layered_matching


class Cycle(Population):
    """Player i values items i and i + 1 almost equally. Each newcomer flips the optimum.

    One player is replaced before each round, in turn.
    """

    def __init__(self, players: int, horizon: int = 9) -> None:
        super().__init__(as_count("players", players, least=2), players, horizon)

    def script(self, drawn: Drawn) -> Script:
        extras = np.full(self.players, 1e-6 / self.players)
        ring = 1.5 * (np.eye(self.players) + np.roll(np.eye(self.players), 1, axis=1))
        values = ring + np.diag(extras)
        rounds = np.arange(1, self.horizon)
        slots = (rounds - 1) % self.players
        newcomers = ring[slots]
        for newcomer, slot in zip(newcomers, slots, strict=True):
            extras[slot] -= 2 * extras.sum()
            newcomer[slot] += extras[slot]
        return Script(self.horizon, values, Replacements(rounds, slots), newcomers)


class Ladder(Population):
    """Each player would rather have the item one layer up. Then the top player wants nothing."""

    def __init__(self, layers: int, base: float = 2.0) -> None:
        super().__init__(as_count("layers", layers, most=256), layers, horizon=2)
        self.base = as_number("base", base, "positive")

    def script(self, drawn: Drawn) -> Script:
        worth = np.cumprod([1.0, *[self.base] * (self.items - 1)])[::-1]
        values = np.diag(worth) + np.diag(worth[:-1], k=-1)
        return Script(2, values, Replacements(np.array([1]), np.array([0])), 0 * values[:1])


class Matchings:
    """A population, and the `base` of the layers."""

    def __init__(self, population: Population, base: float = 2.0) -> None:
        self.population = population
        self.base = as_number("base", base, least=LEAST_BASE)

    def draw(self, rng: Generator) -> Drawn:
        return self.population.draw(rng)


@reports("optimum_moved", "optimum_moves", "layered_moved", "layered_moves", "layers", "ratio")
def matching_trial(
    instance: Matchings, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Follow one population with both matchings.

    `moved` is the mean number of other players whose item a replacement changes, and `moves` the
    most moves in one replacement. `ratio` is the layered matchings' share of the optimal value.
    """
    script = instance.population.script(drawn)
    matching = layered_matching(script, instance.base)
    layered, optimum = follow(script, matching), follow(script, OptimalMatching(script.values))
    replacements = max(len(script.newcomers), 1)
    return {
        "optimum_moved": optimum.changes / replacements,
        "optimum_moves": optimum.most_moves,
        "layered_moved": layered.changes / replacements,
        "layered_moves": layered.most_moves,
        "layers": matching.layers,
        "ratio": layered.value / optimum.value if optimum.value else 1.0,
    }
