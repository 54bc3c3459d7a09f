import math

import numpy as np
import pytest

from regretlab import choice
from regretlab.choice.claims.instances import random_nests


@pytest.mark.parametrize("size", [6, 20])
def test_our_beta_is_attained_by_disjoint_nests(size):
    assert choice.measure_convexity(choice.multinomial_logit(size, 2)) == pytest.approx(2)
    assert choice.measure_convexity(choice.nested_example("nested", size)) == pytest.approx(0.3)


@pytest.mark.parametrize("seed", range(5))
def test_both_betas_hold_for_random_overlapping_nests(seed):
    model = random_nests(np.random.default_rng(seed), 5, 3)
    assert model.talk_convexity() <= model.convexity() <= choice.measure_convexity(model)


def test_a_nest_of_one_lowers_only_the_talks_beta():
    model = choice.nested_logit([0, 0, 1], [0.5, 0.001])
    assert model.talk_convexity() < 0.001
    assert model.convexity() == 0.5 == pytest.approx(choice.measure_convexity(model))


@pytest.mark.parametrize("size", [2, 8])
def test_probit_is_least_convex_at_the_centre(size):
    model = choice.Probit()
    expected = (size - 1) / (size * model.surplus(np.zeros(size)))
    assert choice.measure_convexity(model, size) == pytest.approx(expected)


def test_the_euclidean_beta_is_approached_by_uncorrelated_shocks():
    model = choice.CrossMoment(np.eye(4))
    assert model.euclidean_convexity() == pytest.approx(math.sqrt(2))
    assert 1 <= choice.measure_convexity(model, norm="l2") / math.sqrt(2) < 1.05
