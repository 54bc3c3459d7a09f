"""Every point of a default space meets its family's assumptions."""

import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import choice, fisher, games, greedy, olp, pricing

SIZE = 300


def points_of(space):
    """Random instances, many of them at corners. Each can be put in words."""
    rng, count = np.random.default_rng(0), len(space.coordinates)
    for point in [*rng.random((30, count)), *rng.choice([0, 0.5, 1], (30, count))]:
        parameters = space.parameters(point)
        assert "nan" not in space.describe(parameters)
        yield space.instance(parameters)


@pytest.mark.parametrize("resources", [1, 3], ids="olp-{}".format)
def test_orders_are_bounded_and_their_pooled_optimum_is_that_of_highs(resources):
    for index, market in enumerate(points_of(olp.TypeSpace(SIZE, resources=resources))):
        drawn = market.draw(np.random.default_rng(index))
        rewards, usage, _ = market.arrivals(drawn)
        assert 0.1 <= min(rewards.min(), usage.min()) <= max(rewards.max(), usage.max()) <= 1
        assert market.setting.stock.min() >= SIZE * 0.1 / 22 - 1e-9
        if index % 5 == 0:
            best = linprog(-rewards[:, 0], usage[:, 0].T, market.setting.stock, bounds=(0, 1))
            assert drawn["optimum"] == pytest.approx(-best.fun)


def test_a_degenerate_market_is_put_in_words():
    space = olp.TypeSpace(SIZE)
    parameters = space.parameters([1, 0, 1] + [1] * 6 + [0.5, 0.5])
    assert space.describe(parameters) == (
        "rewards 1, 0.1; uses 1, 1; chances 2/3, 1/3; supply 2/3, just what the best types use"
    )


@pytest.mark.parametrize("actions", [2, 5], ids="games-{}".format)
def test_hedge_meets_its_proved_bound_on_all_phases(actions):
    for phases in points_of(games.PhaseSpace(SIZE, actions)):
        table, rows = phases.utilities(None)
        assert (table.min(), table.max(), len(rows)) == (0, 1, SIZE)
        score = games.trial(phases, {}, games.Hedge, None, None)
        assert score["best"] == pytest.approx(table[rows].sum(axis=0).max())
        assert score["regret"] <= np.sqrt(SIZE * np.log(actions) / 2)


def test_buyers_have_positive_utilities_and_none_is_rare():
    for market in points_of(fisher.TypeSpace(SIZE)):
        assert market.utilities.min() > 0.099 and market.probabilities.min() > 0.09


def test_an_assortment_can_serve_every_customer():
    for world in points_of(greedy.TypeSpace(SIZE)):
        assert world.objective.value(np.arange(3)) == 1 and world.objective.utilities.max() == 1


def test_contexts_and_weights_have_norms_up_to_one():
    for market in points_of(pricing.ContextSpace(SIZE)):
        contexts = market.sample(np.random.default_rng(0))
        np.testing.assert_allclose(np.linalg.norm(contexts, axis=1), np.ones(SIZE))
        assert np.linalg.norm(market.weights) <= 1 + 1e-12 and min(contexts @ market.weights) >= 0


def test_the_chances_of_contexts_change_once():
    market = pricing.ContextTable(8, [0.6, 0], np.eye(2), [1, 0], [0, 1], change=0.25)
    assert market.sample(np.random.default_rng(0))[:, 1].tolist() == [0] * 2 + [1] * 6


def test_qualities_lie_from_zero_to_one():
    for goods in points_of(choice.MatrixSpace(SIZE)):
        assert 0 <= goods.matrix.min() <= goods.matrix.max() <= 1
