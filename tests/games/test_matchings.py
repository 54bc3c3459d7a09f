import collections
import itertools
import math

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from regretlab import games
from regretlab.core.errors import InputError


def best_value(values):
    return values[linear_sum_assignment(values, maximize=True)].sum()


def script_of(population, seed=0):
    return population.script(population.draw(np.random.default_rng(seed)))


def assert_is_matching(matching, values):
    players = np.flatnonzero(matching.items >= 0)
    held = values[players, matching.items[players]]
    assert len(set(matching.items[players])) == len(players)
    assert (held > 0).all()
    assert held.sum() == pytest.approx(matching.value)


@pytest.mark.parametrize("shape", [(1, 1), (7, 7), (3, 9), (9, 3), (25, 25)])
@pytest.mark.parametrize("kind", ["dense", "sparse", "tied"])
def test_both_matchings_keep_their_promises(shape, kind):
    rng = np.random.default_rng(0)
    pool = {
        "dense": games.Dense(*shape).types(200, rng),
        "sparse": games.Sparse(*shape).types(200, rng),
        "tied": rng.integers(0, 3, (200, shape[1])) / 2,
    }[kind]
    values = pool[: shape[0]].copy()
    optimum, layered = games.OptimalMatching(values), games.LayeredMatching(values, lowest=1 / 16)
    for newcomer in pool[shape[0] :]:
        slot, potential = int(rng.integers(shape[0])), layered.potential
        values[slot] = newcomer
        optimum.replace(slot, newcomer)
        moves = layered.replace(slot, newcomer)
        assert optimum.value == pytest.approx(best_value(values))
        assert layered.value >= optimum.value / 4
        assert moves <= min(2 * layered.layers, layered.potential - potential + layered.layers)
        layers = np.where(values > 0, np.frexp(16 * values)[1], 0)
        own = layers * (layered.items[:, None] == np.arange(shape[1]))
        assert (layers <= np.maximum(own.max(axis=0), own.max(axis=1)[:, None])).all()
    assert_is_matching(optimum, values)
    assert_is_matching(layered, values)


def test_layered_exact_values():
    trap = [[1, 1.99], [1.99, 0]]
    assert (games.LayeredMatching(trap).value, games.OptimalMatching(trap).value) == (1, 3.98)
    matching = games.LayeredMatching([[8, 0, 0], [5, 2, 0], [0, 1, 1]])
    assert (matching.items.tolist(), matching.potential) == ([0, 1, 2], 7)
    assert matching.replace(0, [0, 0, 4]) == 3
    assert (matching.items.tolist(), matching.potential, matching.value) == ([2, 0, 1], 7, 10)
    assert games.LayeredMatching([[1000]], base=10, lowest=1).potential == 4


@pytest.mark.parametrize("size", [2, 5, 40])
def test_cycle_and_ladder(size):
    cycle, ladder = (
        games.matching_trial(games.Matchings(population(size)), {}, None, None, None)
        for population in (games.Cycle, games.Ladder)
    )
    assert (cycle["optimum_moved"], cycle["layered_moved"]) == (size - 1, 0)
    assert (ladder["layers"], ladder["layered_moves"]) == (size, size - 1)


def test_the_certificate_matches_a_count_round_by_round():
    script = script_of(games.Sparse(5, 4, 300, 0.1))
    assert len(script.newcomers) == pytest.approx(150, abs=35)
    lowest = min(table[table > 0].min() for table in (script.values, script.newcomers))
    values, matching = script.values.copy(), games.LayeredMatching(script.values, lowest=lowest)
    matched = optimum = changes = 0
    for round_index in range(300):
        before, stays = matching.items.copy(), np.ones(5, dtype=bool)
        for index in np.flatnonzero(script.replacements.rounds == round_index):
            slot = script.replacements.slots[index]
            values[slot], stays[slot] = script.newcomers[index], False
            matching.replace(slot, values[slot])
        changes += ((matching.items != before) & stays).sum()
        matched, optimum = matched + matching.value, optimum + best_value(values)
    assert games.follow(script, games.OptimalMatching(script.values)).value == pytest.approx(
        optimum
    )
    penalty = (5 + len(script.newcomers)) * math.log(4) + changes * math.log(40)
    penalty = (penalty - 1500 * math.log(0.9)) / 0.5
    found = games.welfare_certificate(script, 0.5, 0.1)
    assert found.matched_value == pytest.approx(matched)
    assert found.penalty == pytest.approx(penalty, rel=0.01)
    assert found.is_vacuous


def test_private_prices_and_their_coupling():
    rng, switches, ends = np.random.default_rng(0), 0, np.zeros(3)
    for _ in range(3000):
        market = games.PrivateAllocation([[1], [0.6]], 1, 2, rng, levels=2)
        before, chosen = market.distribution, market.chosen
        distance = market.replace(1, [0.2])
        switches += market.chosen != chosen
        ends[market.chosen] += 1
    assert before == pytest.approx([0.22367161, 0.36877214, 0.40755625])
    assert market.distribution == pytest.approx([0.29046079, 0.35476961, 0.35476961])
    assert distance == pytest.approx(0.06678918)
    assert switches / 3000 == pytest.approx(distance, abs=0.015)
    assert ends / 3000 == pytest.approx(market.distribution, abs=0.03)


@pytest.mark.parametrize("goods", [1, 2, 3])
def test_a_replacement_changes_little(goods):
    rng = np.random.default_rng(goods)
    market = games.PrivateAllocation(rng.random((30, goods)), 5, 0.8, rng, levels=6)
    for slot in rng.integers(30, size=100):
        before, prices, items = market.distribution, market.prices, market.items
        assert market.replace(slot, rng.random(goods)) <= math.tanh(0.4)
        assert np.abs(np.log(market.distribution / before)).max() <= 0.8
        assert np.bincount(market.items + 1, minlength=2)[1:].max() <= 5
        if (prices == market.prices).all():
            assert np.delete(items != market.items, slot).sum() <= 2
    surpluses = (market.values[:, :, None] - market.grid).max(axis=1, initial=0)
    assert market.duals == pytest.approx(surpluses.sum(axis=0) + 5 * market.grid.sum(axis=0))
    assert market.duals.min() >= best_value(np.repeat(market.values, 5, axis=1))


def test_bad_input_changes_nothing():
    for matching in (games.OptimalMatching(np.eye(2)), games.LayeredMatching(np.eye(2))):
        for slot, values in ((2, [1, 1]), (0, [1]), (0, [np.nan, 1]), (0, [-1, 1])):
            with pytest.raises(InputError):
                matching.replace(slot, values)
        assert matching.items.tolist() == [0, 1]
    with pytest.raises(InputError, match=r"values\[0\] must be 0 or at least 1"):
        matching.replace(0, [0.5, 1])
    with pytest.raises(InputError, match="goods is 4, above the limit of 3"):
        games.PrivateAllocation(np.ones((2, 4)), 1, 1, np.random.default_rng(0))


def test_the_audit_passes_the_private_allocation_and_catches_first_come_rationing():
    rngs = np.random.default_rng(0).spawn(2)
    for supply, epsilon in ((10, 0.1), (100, 2)):
        rivals = games.Rivals(supply, epsilon, runs=800)
        found = games.allocation_audit_trial(rivals, {}, None, *rngs)
        assert found["epsilon"] <= epsilon < min(found["first_come"], found["fixed_margin"])


def test_the_exact_law_of_what_the_others_get_is_private():
    rng, epsilon, delta = np.random.default_rng(0), 4, 1e-3
    values, laws = rng.uniform(0.3, 1, (120, 2)), []
    for first in ([1, 0], [0, 1], [0, 0]):
        values[0], law = first, collections.Counter()
        market = games.PrivateAllocation(values, 40, epsilon, rng, levels=1, delta=delta)
        assert market.margin < 40
        for chosen, chance in enumerate(market.distribution):
            demands = market._demands(chosen)
            # A good's cutoff affects only those who demand that good.
            sides = [collections.Counter(), collections.Counter()]
            for good, cutoffs in enumerate(market._laws_of_cutoffs(demands)):
                for cutoff, share in enumerate(cutoffs):
                    served = market._serve(demands, [cutoff] * 2) == good
                    assert served.sum() <= 40
                    sides[good][served[1:].tobytes()] += share
            for (one, left), (two, right) in itertools.product(*(s.items() for s in sides)):
                law[one, two] += chance * left * right
        laws.append(law)
    for one, other in itertools.permutations(laws, 2):
        assert sum(max(one[key] - math.exp(epsilon) * other[key], 0) for key in one) <= delta


def test_a_large_private_market_sells_most_of_its_supply_and_moves_few():
    rng = np.random.default_rng(0)
    market = games.PrivateAllocation(rng.random((4000, 2)), 1000, 2, rng, levels=50)
    moved = 0
    for slot in rng.integers(4000, size=50):
        before = market.items
        market.replace(slot, rng.random(2))
        moved += np.count_nonzero(before != market.items)
        assert 750 < np.bincount(market.items + 1)[1:].min() <= 1000
    assert moved < 50 * 10
