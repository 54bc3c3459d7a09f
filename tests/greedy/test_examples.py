"""Steps of the talk that no claim measures."""

import itertools

import numpy as np
import pytest

from regretlab import greedy

ITEMS = range(4)
OFFERS = [offer for size in range(5) for offer in itertools.combinations(ITEMS, size)]


def shares(objective):
    return {frozenset(offer): objective.value(np.array([*offer, -1])) for offer in OFFERS}


def test_market_share_under_random_utility_is_monotone_and_submodular():
    rng = np.random.default_rng(0)
    # Correlated utilities, of which the last is that of buying nothing.
    utilities = rng.normal(size=(50, 5)) @ rng.normal(size=(5, 5))
    any_law = shares(greedy.Coverage(utilities[:, :4] > utilities[:, 4:]))
    for offer, share in any_law.items():
        assert share == pytest.approx(np.mean(utilities[:, [4, *offer]].argmax(axis=1) > 0))
    for share in (any_law, shares(greedy.LogitShare(rng.random((3, 4))))):
        for one, other in itertools.product(share, repeat=2):
            assert share[one | other] >= share[one] - 1e-12
            assert share[one] + share[other] >= share[one | other] + share[one & other] - 1e-12
