import math
import os
from decimal import Decimal
from pathlib import Path

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax

from regretlab import InputError, choice
from regretlab.choice.claims.instances import NESTED_MODELS, random_nests

UTILITIES, POINT = np.array([0, 0.5, 1]), [0.2, 0.3, 0.5]
SHARES, SCALES = np.array([[1, 0], [0.5, 0.5], [0, 1]]), np.array([0.5, 0.25])


def exactly(value):
    return pytest.approx(value, abs=1e-12)


def literal_probabilities(shares, nest_scales, scale, utilities):
    """The talk's two stages, in decimals that cannot underflow."""
    weights = np.array([Decimal(float(utility)).exp() for utility in utilities])
    total, chances = Decimal(0), np.full(len(weights), Decimal(0))
    for column, nest_scale in zip(shares.T, map(Decimal, nest_scales), strict=True):
        terms = (weights * np.array([*map(Decimal, column)])) ** (1 / nest_scale)
        if terms.sum():
            size = terms.sum() ** (nest_scale / Decimal(scale))
            total, chances = total + size, chances + size * terms / terms.sum()
    return (chances / total).astype(float)


def test_exact_values_of_the_nested_logit():
    model, root = choice.nested_logit([0, 0, 1], [0.5, 1]), math.sqrt(2)
    assert model.bounds().centre == exactly([1 - 1 / root, 1 - 1 / root, root - 1])
    assert model.bounds().diameter == exactly(math.log(1 + root))
    assert model.surplus([0, 0, 0]) == exactly(1.458589251921076)
    assert model.conjugate(POINT) == exactly(-1.438615762213793)


@pytest.mark.parametrize("shift", [0, 200, -200, 800, -800])
def test_exact_values_of_overlapping_nests(shift):
    model = choice.GeneralizedNestedLogit(SHARES, SCALES)
    expected = [0.191944404697188, 0.136123256428030, 0.671932338874782]
    assert model.probabilities(UTILITIES + shift) == exactly(expected)
    assert model.surplus(UTILITIES + shift) == exactly(1.968496132437685 + shift)
    assert model.bounds().diameter == exactly(0.757672692793070)
    assert (model.talk_convexity(), model.convexity()) == exactly((1 / 7, 0.25))
    assert model.conjugate(POINT) == exactly(-1.254464857902790)


def test_exact_values_of_the_ordered_and_paired_models():
    expected = [0.353553390593274, 0.292893218813452, 0.353553390593274]
    assert choice.ordered_gev(3, 1, 0.5).bounds().centre == exactly(expected)
    paired = choice.paired_combinatorial_logit(3, 0.5)
    expected = [0.107929389615284, 0.282951518643320, 0.609119091741397]
    assert paired.probabilities(UTILITIES) == exactly(expected)
    assert paired.surplus(UTILITIES) == exactly(1.963994332991513)


def test_the_logit_is_softmax_and_entropy():
    model = choice.multinomial_logit(3, scale=2)
    assert model.probabilities(UTILITIES) == exactly(softmax(UTILITIES / 2))
    assert model.conjugate(POINT) == exactly(2 * (POINT @ np.log(POINT) - np.euler_gamma))
    assert (model.bounds().diameter, model.convexity()) == exactly((2 * math.log(3), 2))


def test_constructors_follow_the_talks_generating_functions():
    x, scales = np.exp(UTILITIES), np.array([[1, 0.2, 0.3], [0.4, 1, 0.5], [0.6, 0.7, 1]])

    def nest(scale, *terms):
        return sum(term ** (1 / scale) for term in terms) ** scale

    pairs = sum(nest(scales[i, j], x[i] / 4, x[j] / 4) for i in range(3) for j in {0, 1, 2} - {i})
    windows = 0.3 * x[0] + 0.7 * x[2] + sum(nest(0.5, 0.7 * x[i], 0.3 * x[i + 1]) for i in (0, 1))
    layers = 0.25 * (nest(0.4, x[0], x[1]) + x[2]) + 0.75 * (x[0] + nest(0.7, x[1], x[2]))
    for model, value in [
        (choice.paired_combinatorial_logit(3, scales), pairs),
        (choice.ordered_gev(3, 1, 0.5, weights=[0.3, 0.7]), windows),
        (choice.differentiation_gev([[0, 0, 1], [0, 1, 1]], [0.25, 0.75], [0.4, 0.7]), layers),
    ]:
        assert model.surplus(UTILITIES) == exactly(math.log(value) + np.euler_gamma)


@pytest.mark.parametrize("seed", range(6))
def test_tiny_probabilities_keep_their_relative_accuracy(seed):
    rng = np.random.default_rng(seed)
    shares = rng.dirichlet([1, 1, 1], 6) * (rng.random((6, 3)) < 0.6) + np.eye(3)[[0, 1, 2] * 2]
    shares /= shares.sum(axis=1, keepdims=True)
    scales, rows = rng.uniform(0.05, 2, 3), rng.normal(0, 60, (30, 6))
    rows[::3, rng.permutation(6)[:4]] = -np.inf
    expected = [literal_probabilities(shares, scales, 2, row) for row in rows]
    found = choice.GeneralizedNestedLogit(shares, scales, 2).probabilities(rows)
    assert_allclose(found, expected, rtol=1e-10, atol=1e-300)


def test_a_far_nest_survives_and_an_emptied_one_is_skipped():
    model = choice.nested_logit([0, 1, 1], [1, 0.01])
    assert_allclose(model.probabilities([0, -600, -600])[1], math.exp(-600) * 2**-0.99, rtol=1e-12)
    assert model.probabilities([3, -np.inf, -np.inf]).tolist() == [1, 0, 0]


def conic_conjugate(shares, scales):
    members, nests = np.nonzero(shares)
    masses = cp.Variable(len(members))
    point, totals = (np.eye(index.max() + 1)[:, index] @ masses for index in (members, nests))
    entropy = scales[nests] @ cp.entr(masses) + (1 - scales) @ cp.entr(totals)
    return point, -entropy - np.log(shares[members, nests]) @ masses - np.euler_gamma


@pytest.mark.parametrize(("size", "is_disjoint"), [(3, False), (10, False), (6, True)])
def test_simplicity_the_prox_step_is_the_choice_probability(size, is_disjoint):
    rng = np.random.default_rng(size)
    shares = np.eye(3)[np.arange(size) % 3] if is_disjoint else rng.dirichlet([1, 1, 1], size)
    scales, utilities = rng.uniform(0.2, 0.7, 3), rng.normal(size=size)
    model, (point, conjugate) = (
        choice.GeneralizedNestedLogit(shares, scales),
        conic_conjugate(shares, scales),
    )
    best = cp.Problem(cp.Maximize(utilities @ point - conjugate), [cp.sum(point) == 1]).solve()
    assert model.surplus(utilities) == pytest.approx(best, abs=1e-6)
    assert_allclose(model.probabilities(utilities), point.value, atol=1e-4)
    assert np.abs(softmax(utilities) - point.value).max() > 0.01
    given = rng.dirichlet(np.ones(size))
    least = cp.Problem(cp.Minimize(conjugate), [point == given]).solve()
    assert model.conjugate(given) == pytest.approx(least, abs=1e-6)


def test_inverse_demand_copes_with_narrow_nests_and_skewed_points():
    rng = np.random.default_rng(5)
    for size in rng.integers(2, 21, 40):
        shares, scales = rng.dirichlet([0.3] * 4, size), 10 ** rng.uniform(-2, 0, 4)
        model, point = choice.GeneralizedNestedLogit(shares, scales), rng.dirichlet([0.05] * size)
        assert_allclose(model.probabilities(model.inverse_demand(point)), point, rtol=1e-8)


@pytest.mark.parametrize("name", [*NESTED_MODELS, "random"])
def test_sampled_shocks_have_the_models_choices_and_means(name):
    rng, draws = np.random.default_rng(2), 50_000
    model = random_nests(rng, 4, 3) if name == "random" else choice.nested_example(name, 4)
    shocks, utilities = model.sample_shocks(rng, draws), np.array([0, 0.1, 0.2, 0.3])
    chances = model.probabilities(utilities)
    errors = np.bincount(np.argmax(utilities + shocks, axis=1)) / draws - chances
    assert (np.abs(errors) < 4.5 * np.sqrt(chances * (1 - chances) / draws)).all()
    allowance = 4.5 * model.scale * math.pi / math.sqrt(6 * draws)
    assert_allclose(shocks.mean(axis=0), model.shock_means(), atol=allowance)
    assert (utilities + shocks).max(axis=1).mean() == pytest.approx(
        model.surplus(utilities), abs=allowance
    )


def test_swissmetro_log_likelihoods_are_biogemes():
    path = Path(os.environ.get("REGRETLAB_DATA", "")) / "swissmetro.dat"
    if not path.exists():
        pytest.skip("REGRETLAB_DATA has no swissmetro.dat, which comes with Biogeme")
    survey = np.genfromtxt(path, names=True)
    survey = survey[np.isin(survey["PURPOSE"], [1, 3]) & (survey["CHOICE"] != 0)]
    times, costs, is_open = (
        np.column_stack([survey[f"{mode}_{column}"] for mode in ("TRAIN", "SM", "CAR")])
        for column in ("TT", "CO", "AV")
    )
    costs[survey["GA"] == 1, :2] = 0
    is_open[survey["SP"] == 0, ::2] = 0
    for model, (train, car, time, cost), expected in [
        (choice.multinomial_logit(3), (-0.7012, -0.1546, -1.2779, -1.0838), -5331.252),
        (choice.nested_logit([0, 1, 0], 0.4868), (-0.5119, -0.1672, -0.8987, -0.8567), -5236.900),
    ]:
        utilities = np.array([train, 0, car]) + (time * times + cost * costs) / 100
        chances = model.probabilities(np.where(is_open, utilities, -np.inf))
        chosen = chances[np.arange(6768), survey["CHOICE"].astype(int) - 1]
        assert np.log(chosen).sum() == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("build", "arguments", "message"),
    [
        ("GeneralizedNestedLogit", (SHARES, [0.5, 1.5]), r"nest_scales\[1\] must be at most"),
        ("GeneralizedNestedLogit", (SHARES, [0, 1]), r"nest_scales\[0\] must be positive"),
        ("GeneralizedNestedLogit", (SHARES, [1, 1, 1]), "nest_scales must have shape"),
        ("GeneralizedNestedLogit", (SHARES, 1, np.nan), "scale must be a finite"),
        ("GeneralizedNestedLogit", ([[1, 0], [2, -1]], 1), r"shares\[1, 1\] must be non-neg"),
        ("GeneralizedNestedLogit", ([[1, 0], [0, 0]], 1), r"shares\[1\] must sum to 1, not 0"),
        ("nested_logit", ([0, 0.5], 1), r"nests\[1\] must be a whole number"),
        ("ordered_gev", (3, 1, 1, [0.5, 0.6]), "weights must sum to 1"),
        ("paired_combinatorial_logit", (10**5, 1), "above the limit"),
        ("multinomial_logit", (1,), "at least 2"),
    ],
)
def test_bad_parameters_are_named(build, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(choice, build)(*arguments)
