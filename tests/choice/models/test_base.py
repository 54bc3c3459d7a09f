"""What holds for every model."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from regretlab import InputError, choice
from regretlab.choice.claims.instances import NESTED_MODELS, random_covariance, random_nests

SIZE = 4
BUILDERS = {
    **{name: lambda rng, name=name: choice.nested_example(name, SIZE) for name in NESTED_MODELS},
    "random nests": lambda rng: random_nests(rng, SIZE, 3),
    "probit": lambda rng: choice.Probit(0.7),
    "laplace": lambda rng: choice.IndependentShocks(stats.laplace(1, 0.5)),
    "student": lambda rng: choice.IndependentShocks(stats.t(3)),
    "generated": lambda rng: choice.GeneralizedExtremeValue(
        lambda x: (x[0] ** 3 + x[1] ** 3) ** (2 / 3) + x[2] ** 2 + 2 * x[3] ** 2, SIZE, 0.5, 4
    ),
    "cross moment": lambda rng: choice.CrossMoment(random_covariance(rng, SIZE)),
}
UTILITIES = np.array([0.25, -0.5, 1.0, 0.0])


@pytest.fixture(params=BUILDERS)
def model(request):
    return BUILDERS[request.param](np.random.default_rng(1))


def slopes(function, point, step=1e-5):
    moves = step * np.eye(len(point))
    return (function(point + moves) - function(point - moves)) / (2 * step)


def test_probabilities_and_hessian_are_derivatives(model):
    assert_allclose(model.probabilities(UTILITIES), slopes(model.surplus, UTILITIES), atol=1e-7)
    assert_allclose(model.hessian(UTILITIES), slopes(model.probabilities, UTILITIES), atol=1e-6)


@pytest.mark.parametrize("shift", [-800, 200, 800])
def test_a_common_shift_changes_only_the_surplus(model, shift):
    assert_array_equal(model.probabilities(UTILITIES + shift), model.probabilities(UTILITIES))
    assert model.surplus(UTILITIES + shift) - shift == pytest.approx(model.surplus(UTILITIES))


def test_an_unavailable_alternative_is_the_limit_of_a_poor_one(model):
    closed, poor = np.array([0.3, -np.inf, 0, 0.1]), np.array([0.3, -1e6, 0, 0.1])
    assert model.probabilities(closed)[1] == 0
    assert not model.hessian(closed)[1].any()
    assert_allclose(model.probabilities(closed), model.probabilities(poor), atol=1e-5)
    assert_allclose(model.hessian(closed), model.hessian(poor), atol=1e-5)
    assert model.probabilities([-np.inf, 5, -np.inf, -np.inf]).tolist() == pytest.approx(
        [0, 1, 0, 0]
    )


@pytest.mark.parametrize(
    "point", [[0.1, 0.2, 0.3, 0.4], [0.7, 0, 0.3, 0], [1e-12, 0.5, 0.5, 1e-20]]
)
def test_inverse_demand_inverts(model, point):
    utilities = model.inverse_demand(point)
    assert utilities[np.isfinite(utilities)][-1] == 0
    assert_allclose(model.probabilities(utilities), point, rtol=1e-6)


def test_the_conjugate_attains_its_bounds_and_is_strongly_convex(model):
    bounds = model.bounds(SIZE)
    assert model.prox_function(bounds.centre) == pytest.approx(0, abs=1e-10)
    assert_allclose(model.conjugate(np.eye(SIZE)), -model.shock_means(SIZE), atol=1e-10)
    assert model.prox_function(np.eye(SIZE)).max() == pytest.approx(bounds.diameter)
    points = np.random.default_rng(0).dirichlet(np.ones(SIZE), 2)
    distances = np.abs(points - bounds.centre).sum(axis=1)
    assert (model.prox_function(points) >= model.convexity(SIZE) / 2 * distances**2).all()
    assert model.convexity(SIZE) >= model.talk_convexity(SIZE) > 0


def test_a_batch_equals_its_rows(model):
    rows = np.asfortranarray([UTILITIES, [0, -np.inf, 1, 2]])
    for method in (model.probabilities, model.surplus, model.hessian):
        assert_array_equal(method(rows), [method(row) for row in rows])
    points = model.probabilities(rows)
    assert_array_equal(model.conjugate(points), [model.conjugate(point) for point in points])


@pytest.mark.parametrize(
    ("method", "argument", "message"),
    [
        ("probabilities", [0, np.nan, 1], r"utilities\[1\] must be finite"),
        ("surplus", [[0, 0, 0], [0, 1, np.inf]], r"utilities\[1, 2\] must be finite"),
        ("hessian", [[0, 0, 0], [-np.inf] * 3], r"utilities\[1\] are all -inf"),
        ("probabilities", [0, 1], "rows of 3 entries"),
        ("probabilities", 1.0, "rows of 3 entries"),
        ("probabilities", ["a", 1, 2], "array of numbers"),
        ("conjugate", [0.5, 0.6, -0.1], r"probabilities\[2\] must be non-negative"),
        (
            "inverse_demand",
            [[1, 0, 0], [0.5, 0.4, 0]],
            r"probabilities\[1\] must sum to 1, not 0.9",
        ),
        ("bounds", 4, "has 3 alternatives, not 4"),
    ],
)
def test_bad_arguments_are_named(method, argument, message):
    with pytest.raises(InputError, match=message):
        getattr(choice.multinomial_logit(3), method)(argument)
