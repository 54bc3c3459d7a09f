"""The worst point at each size: halving of Sobol points, mutation of the best, and a race.

Budgets count trials, never seconds, so a search repeats exactly.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.stats import qmc

from regretlab.core.arrays import Floats
from regretlab.search.arena import Arena, share_of

_PARENTS = 3
_RACERS = 8
_PROMISING = 0.8


@dataclass(frozen=True)
class Budget:
    """At each size, a search takes about `candidates` times `seeds` trials before its race."""

    candidates: int = 64
    seeds: int = 4
    searches: int = 1

    @property
    def final_seeds(self) -> int:
        return 8 * self.seeds


def worst_points(
    arenas: Sequence[Arena],
    budget: Budget,
    rng: Generator,
    on_size: Callable[[int], None] = lambda index: None,
) -> list[Floats]:
    """The worst point in each arena. They come by size, and each starts from its neighbours."""
    finalists: list[list[Floats]] = [[] for _ in arenas]
    for _ in range(budget.searches):
        inherited: list[Floats] = []
        for index, arena in enumerate(arenas):
            on_size(index)
            inherited = best_two(arena, inherited, budget, rng)
            finalists[index].append(inherited[0])
    winners: list[Floats] = []
    for arena, own in zip(reversed(arenas), reversed(finalists), strict=True):
        winners.append(arena.ranked([*own, *winners[-1:], *winners[:1]], budget.final_seeds)[0])
    return winners[::-1]


def best_two(arena: Arena, inherited: list[Floats], budget: Budget, rng: Generator) -> list[Floats]:
    """The search at one size. The `inherited` points start beside fresh ones."""
    sobol = qmc.Sobol(len(arena.space.coordinates), seed=rng)
    fresh = sobol.random_base2(math.ceil(math.log2(budget.candidates)))
    points = [*inherited, *fresh][: budget.candidates]
    for halving in (4, 2):
        points = arena.ranked(points, math.ceil(budget.seeds / halving))
        points = points[: math.ceil(len(points) / 2)]
    best = _climb(arena, arena.ranked(points, budget.seeds), budget, rng)
    racers = [*inherited[:1], *best[:_RACERS]]
    for factor, kept in ((2, 4), (4, 2), (8, 2)):
        racers = arena.ranked(racers, factor * budget.seeds)[:kept]
    return racers


def _climb(arena: Arena, best: list[Floats], budget: Budget, rng: Generator) -> list[Floats]:
    allowance = budget.candidates * (budget.seeds / 2 if arena.is_random else 1)
    last_trial = arena.trials + allowance
    # A mutant that was tried before costs no trial, and a small space soon has no other.
    for _ in range(math.ceil(4 * allowance)):
        if arena.trials >= last_trial:
            break
        parents = best[:_PARENTS]
        mutant = _mutated(parents[rng.integers(len(parents))], rng)
        bar = share_of(arena.score(parents[-1], budget.seeds), _PROMISING)
        if arena.score(mutant, math.ceil(budget.seeds / 2)) >= bar:
            best = arena.ranked([*best, mutant], budget.seeds)[:_RACERS]
    return best


def _mutated(point: Floats, rng: Generator) -> Floats:
    mutant = point.copy()
    for index in rng.permutation(len(point))[: rng.integers(1, 4)]:
        if (kind := rng.random()) < 0.3:
            mutant[index] = rng.random()
        elif kind < 0.5:
            # Copying a neighbour makes a tie, which a random step never does.
            neighbour = point[(index + rng.choice([-1, 1])) % len(point)]
            mutant[index] = rng.choice([0, 0.5, 1, neighbour])
        else:
            mutant[index] += rng.normal(0, 0.02 * 10 ** rng.random())
    return np.clip(mutant, 0, 1)
