import os
from functools import partial
from pathlib import Path

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import regretlab
from regretlab import InputError, choice
from regretlab.core.errors import SolverError

STANDARDS = np.array([3, 70, 0.8, 12, 5, 1.8, 2.7, 18, 75])
STIGLER_VALUE = 9.202825640166


@pytest.fixture
def foods():
    path = Path(os.environ.get("REGRETLAB_DATA", "")) / "stigler.csv"
    if not path.exists():
        pytest.skip("REGRETLAB_DATA has no stigler.csv")
    return pd.read_csv(path, index_col="food").to_numpy().T


def test_the_default_brackets_stiglers_diet(foods):
    assert choice.optimum(foods / STANDARDS[:, None]).value == pytest.approx(
        STIGLER_VALUE, abs=1e-9
    )
    found = choice.consume(foods, STANDARDS, gap=0.01)
    assert found.utility <= STIGLER_VALUE <= found.utility + found.gap <= found.utility + 0.01
    assert 39.6 < 365 / (found.utility + found.gap) < 39.6617 < 365 / found.utility < 39.72


def test_the_rate_is_attained_on_stiglers_diet(foods):
    steps, rng = 2 ** np.arange(10, 19), np.random.default_rng(0)
    instance = choice.Goods(steps, foods / STANDARDS[:, None])
    start = partial(choice.DualAveraging, temperature=10)
    gaps = choice.trial(instance, instance.draw(rng), start, rng, rng)["gap"]
    assert regretlab.check({"n": steps, "value": gaps}, "Theta(1/sqrt(n))").verdict == "tight"


@pytest.mark.parametrize("seed", range(3))
def test_the_certificate_is_feasible_and_brackets_the_linear_program(seed):
    rng = np.random.default_rng(seed)
    qualities, standards, prices = rng.random((7, 13)), rng.uniform(1, 9, 7), rng.uniform(1, 9, 13)
    found = choice.consume(qualities, standards, prices, gap=1e-4)
    assert (found.demand @ prices, found.internal_prices @ standards) == pytest.approx((1, 1))
    assert found.utility == pytest.approx((qualities @ found.demand / standards).min())
    upper = (found.internal_prices @ qualities / prices).max()
    assert found.gap == pytest.approx(upper - found.utility) and found.gap <= 1e-4
    demand = cp.Variable(13, nonneg=True)
    utility = cp.Maximize(cp.min(qualities @ demand / standards))
    assert found.utility <= cp.Problem(utility, [prices @ demand == 1]).solve() <= upper


def test_the_default_ignores_the_units_of_data_and_model():
    qualities = np.random.default_rng(0).random((5, 8))
    usual = choice.consume(qualities, steps=500)
    scaled = choice.consume(qualities * 2**40, model=choice.multinomial_logit(5, 1 / 64), steps=500)
    assert_allclose(scaled.internal_prices, usual.internal_prices)
    assert choice.consume(np.ones((3, 2)), gap=1e-12).steps == 1


@pytest.mark.parametrize(
    "model",
    [
        None,
        choice.Probit(),
        choice.CrossMoment(np.eye(3)),
        choice.IndependentShocks(stats.logistic()),
        choice.GeneralizedExtremeValue(lambda x: np.sqrt(x[0] ** 2 + x[1] ** 2) + x[2], 3),
    ],
)
def test_any_model_minimises_a_convex_function(model):
    # The nearest point of the simplex is (0.6, 0.4, 0), at a squared distance of 0.12.
    target = np.array([0.8, 0.6, -0.2])
    found = choice.minimize(
        lambda point: (((point - target) ** 2).sum(), 2 * (point - target)),
        3,
        model=model,
        gap=0.03,
    )
    assert found.value - found.gap <= 0.12 <= found.value and found.gap <= 0.03


def test_a_gap_out_of_reach_is_an_error():
    with pytest.raises(SolverError, match="after 100 steps the optimum lies between"):
        choice.consume(np.diag([1, 2]), gap=1e-9, steps=100)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda point: 1.0, "its value and a subgradient"),
        (lambda point: (np.nan, point), "value must be a finite"),
        (lambda point: (0.0, [1.0]), "subgradient must have shape"),
        (lambda point: (-(point[0] ** 2), [-2 * point[0], 0]), "not convex"),
        (lambda point: (point[0], [-1, 0]), "subgradients are wrong"),
    ],
)
def test_a_bad_function_is_refused(function, message):
    with pytest.raises(InputError, match=message):
        choice.minimize(function, 2, steps=20)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prices": [1, 0]}, r"prices\[1\] must be positive"),
        ({"standards": [-1, 1]}, r"standards\[0\] must be positive"),
        ({"model": choice.multinomial_logit(3)}, "has 3 alternatives, not 2"),
        ({"model": "probit"}, "must be a choice model"),
        ({"gap": 0}, "gap must be positive"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        choice.consume(np.eye(2), **options)
