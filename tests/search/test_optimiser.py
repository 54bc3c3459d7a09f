"""Coordinates, the optimiser and shrinking, on functions with known maxima."""

import math

import numpy as np
import pytest

from regretlab.search import Centred, Log, Option, Range, Signed, Small, Space
from regretlab.search.arena import Arena
from regretlab.search.optimiser import Budget, worst_points
from regretlab.search.shrinking import carried, simplified, worst_decay
from regretlab.search.space import in_words, merged_types

SHARES = (np.arange(4000) + 0.5) / 4000


@pytest.mark.parametrize(
    ("coordinate", "exact"),
    [
        (Range([0.1, 0.7]), {0.1: 0.15, 0.7: 0.15}),
        (Log([0.1, 0.7]), {0.1: 0.15, 0.7: 0.15}),
        (Small(49), {1 / 49: 0.15, 1: 0.15}),
        (Signed(49), {0: 0.15, 1 / 49: 0.064, -1: 0.064}),
        (Centred(), {-1: 0.125, 0: 0.25, 1: 0.125}),
        (Option([1, 2, 5]), {1: 1 / 3, 5: 1 / 3}),
    ],
)
def test_a_coordinate_rises_within_its_bounds_and_sticks_to_special_values(coordinate, exact):
    values = [coordinate.value(share) for share in (0, *SHARES, 1)]
    assert values == sorted(values) and all(map(coordinate.admits, values))
    assert {x: values.count(x) / len(values) for x in exact} == pytest.approx(exact, abs=0.001)


def arena_at(size, noise=0.0):
    """The value peaks at gap = 1/sqrt(size) and equal sides, with sqrt(size) / e."""
    sides = {f"side_{index}": Range([0, 1]) for index in (1, 2)}

    def measure(found, seed):
        gap, tie = abs(found["gap"]), 1 - abs(found["side_1"] - found["side_2"])
        luck = 1 + noise * np.random.default_rng([seed, abs(hash(gap))]).normal()
        return size * gap * math.exp(-gap * math.sqrt(size)) * tie**4 * luck

    return Arena(Space(size, {"gap": Signed(size)} | sides), measure, bool(noise))


@pytest.mark.parametrize(("noise", "share", "most_trials"), [(0, 0.99, 135), (0.3, 0.85, 490)])
def test_the_peak_is_found_at_every_size_within_the_budget(noise, share, most_trials):
    arenas = [arena_at(4**power, noise) for power in range(3, 8)]
    points = worst_points(arenas, Budget(), np.random.default_rng(0))
    for arena, point in zip(arenas, points, strict=True):
        size = arena.space.size
        assert arena_at(size).score(point, 1) > share * math.sqrt(size) / math.e
        assert arena.trials <= most_trials


def test_a_winner_is_simplified_and_carried_on_at_its_own_rate():
    arena = arena_at(10_000)
    plain = simplified(arena, {"gap": 0.010371, "side_1": 0.48213, "side_2": 0.4879}, 1)
    assert plain == {"gap": 0.01, "side_1": 0.5, "side_2": 0.5}
    assert worst_decay(arena.space, plain, [arena_at(80_000)], 1) == 0.5
    assert carried(arena.space, plain, 40_000, 0.5) == plain | {"gap": 0.005}


def test_equal_types_are_merged_and_exact_fractions_are_named():
    rows, chances = merged_types(np.array([[1, 1], [0.1, 1], [1, 1]]), np.ones(3))
    assert (in_words(rows), in_words(chances)) == ("(1, 1), (0.1, 1)", "2/3, 1/3")
    assert in_words(0.6667) == "0.667"
