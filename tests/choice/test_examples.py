"""Formulas and steps of the talk that no claim measures."""

import math

import numpy as np
import pytest
from scipy.special import xlogy

from regretlab import choice
from regretlab.choice.claims import model_trials

NESTS, SCALES = np.array([0, 0, 1, 1]), np.array([0.4, 0.7])
MODELS = {
    "nested": lambda: choice.nested_logit(NESTS, SCALES),
    "ordered": lambda: choice.ordered_gev(4, 1, 0.5),
    "probit": choice.Probit,
}


@pytest.mark.parametrize("name", MODELS)
def test_the_conjugate_is_strongly_convex_by_the_definition(name):
    model, rng = MODELS[name](), np.random.default_rng(0)
    ones, others = rng.dirichlet(np.ones(4), (2, 5))
    shares = rng.random(5)
    between = shares[:, None] * ones + (1 - shares[:, None]) * others
    chords = shares * model.conjugate(ones) + (1 - shares) * model.conjugate(others)
    spreads = shares * (1 - shares) * np.abs(ones - others).sum(axis=1) ** 2
    assert (model.conjugate(between) <= chords - model.talk_convexity(4) / 2 * spreads).all()


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("edge", [[1, 0, 0, 0], [0.3, 0, 0.7, 0]])
def test_the_conjugate_is_continuous_up_to_the_edge_of_the_simplex(name, edge):
    model = MODELS[name]()
    inside = (1 - 1e-9) * np.array(edge) + 1e-9 / 4
    assert model.conjugate(inside) == pytest.approx(model.conjugate(edge), abs=1e-7)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    ("point", "direction"),
    [([0.3, 0.3, 0.3, 0.2], [1, 1, 1, 1]), ([-0.1, 0.5, 0.3, 0.3], [-1, 0, 0, 0])],
)
def test_the_conjugate_is_unbounded_off_the_simplex(name, point, direction):
    utilities = np.outer([100, 200], direction)
    gains = utilities @ point - MODELS[name]().surplus(utilities)
    assert gains[1] - gains[0] == pytest.approx(10)


def test_the_nested_logit_has_the_conjugate_and_the_beta_of_the_talk():
    model = MODELS["nested"]()
    for point in np.random.default_rng(0).dirichlet(np.ones(4), 5):
        masses = np.bincount(NESTS, point)
        printed = SCALES[NESTS] @ xlogy(point, point) + (1 - SCALES) @ xlogy(masses, masses)
        assert model.conjugate(point) == pytest.approx(printed - np.euler_gamma)
    assert model.talk_convexity() == pytest.approx(1 / (2 / 0.4 - 1))


@pytest.mark.parametrize("nests", [[0, 0], [0, 0, 1]])
def test_the_general_beta_holds_for_dependent_shocks(nests):
    # Two shocks differ by a logistic of their nest's scale, or of scale 1 across nests.
    peaks = 1 / (4 * np.where(np.equal.outer(nests, nests), 0.3, 1))
    beta = 1 / (2 * (peaks.sum() - peaks.trace()))
    measured = choice.measure_convexity(choice.nested_logit(nests, 0.3))
    assert measured >= beta - 1e-9
    assert (measured == pytest.approx(beta)) == (len(nests) == 2)


def test_a_weight_is_the_chance_that_its_quality_seems_scarcest():
    rng, draws, steps = np.random.default_rng(0), 40_000, 9
    consumed = rng.random((steps, 4))
    policy = choice.DualAveraging(choice.Setting(4), model=choice.Probit(), temperature=1)
    for ratios in consumed:
        policy.learn(ratios)
    perceived = consumed.mean(axis=0) - rng.normal(size=(draws, 4)) / math.sqrt(steps)
    assert policy.point() == pytest.approx(np.bincount(perceived.argmin(axis=1)) / draws, abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_nested_models_meet_the_condition_of_the_gev_theorem(seed):
    found = model_trials.random_nests_trial(
        model_trials.Models(4), {}, None, np.random.default_rng(seed), None
    )
    assert found["curvature"] <= (1 / found["least_scale"] - 1) / found["scale"]


def test_sampled_choices_near_their_probabilities_unless_the_shocks_are_independent():
    models = model_trials.Models(4, draws=[300, 30_000])
    found = model_trials.sampling_trial(models, {}, None, np.random.default_rng(0), None)
    assert found["score"].max() < 4 < found["independent_score"][-1]
    assert 5 < found["error"][0] / found["error"][1] < 20
