from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import sparse

from regretlab import greedy
from regretlab.replay.likes import liked_items
from regretlab.replay.reserves import search_reserves
from regretlab.replay.rising_prices import best_rising_prices


@pytest.mark.parametrize("seed", range(5))
def test_rising_prices_match_brute_force(seed):
    rng = np.random.default_rng(seed)
    scores, valuations = rng.integers(4, size=9), rng.lognormal(size=9)
    prices, _ = best_rising_prices(scores.astype(float), valuations)
    rising = np.array(list(combinations_with_replacement(np.sort(valuations), 4)))[:, scores]
    best = (rising * (rising <= valuations)).sum(axis=1).max()
    assert prices @ (prices <= valuations) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(5))
def test_no_change_of_one_reserve_improves_the_search(seed):
    rng, grid = np.random.default_rng(seed), np.arange(9) / 8
    bids = (rng.random((40, 5)) * [1, 0.8, 0.6, 0.4, 0.3] * (rng.random((40, 5)) < 0.6)).round(1)
    found, revenue = search_reserves(bids, grid, np.ones(5)), greedy.Auctions(bids).value
    changed = [np.where(np.arange(5) == who, level, found) for who in range(5) for level in grid]
    assert max(map(revenue, changed)) == pytest.approx(revenue(found))


def test_lists_of_likes_give_the_greedy_solution_of_the_matrix():
    likes, problem = np.random.default_rng(0).random((60, 12)) < 0.15, greedy.Assortment(12, 3)
    found = greedy.solve(problem, liked_items(sparse.csr_array(likes)))
    assert found.value == pytest.approx(greedy.solve(problem, greedy.Coverage(likes)).value)
