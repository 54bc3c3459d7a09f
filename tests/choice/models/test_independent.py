import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

from regretlab import InputError, choice

UTILITIES = np.array([0, 0.5, 1])


@pytest.mark.parametrize("model", [choice.Probit(1), choice.IndependentShocks(stats.norm())])
def test_exact_values_of_probit(model):
    expected = [0.150330582559786, 0.300925700889787, 0.548743716550427]
    assert model.probabilities(UTILITIES) == pytest.approx(expected, abs=1e-12)
    assert model.surplus(UTILITIES) == pytest.approx(1.448909276417239, abs=1e-12)
    assert model.surplus([0, 0]) == pytest.approx(1 / math.sqrt(math.pi), abs=1e-12)
    assert model.convexity(5) == pytest.approx(math.sqrt(math.pi) / 20)
    assert model.talk_convexity(5) == pytest.approx(math.sqrt(2 * math.pi) / 40)


@pytest.mark.parametrize("lead", [1, 10, 45])
def test_probit_keeps_a_tiny_probability(lead):
    found = choice.Probit(2).probabilities([0, 2 * lead])[0]
    assert_allclose(found, stats.norm.sf(lead / math.sqrt(2)), rtol=1e-10)


def test_probit_with_many_alternatives():
    expected = integrate.quad(
        lambda t: 1024 * t * stats.norm.pdf(t) * stats.norm.cdf(t) ** 1023, 0, 9
    )
    assert choice.Probit().surplus(np.zeros(1024)) == pytest.approx(expected[0], abs=1e-10)


def test_gumbel_shocks_give_the_logit():
    model, logit = choice.IndependentShocks(stats.gumbel_r(0, 2)), choice.multinomial_logit(3, 2)
    for method in ("probabilities", "surplus", "hessian"):
        for utilities in (UTILITIES, [0, -100, 3]):
            assert_allclose(
                getattr(model, method)(utilities), getattr(logit, method)(utilities), 1e-9
            )
    assert (model.convexity(3), model.talk_convexity(3)) == pytest.approx((4 / 6, 2 * math.e / 12))


@pytest.mark.parametrize("lead", [0.3, 40])
def test_kinks_and_heavy_tails(lead):
    laplace = choice.IndependentShocks(stats.laplace()).probabilities([0, lead])[0]
    assert_allclose(laplace, (2 + lead) * math.exp(-lead) / 4, rtol=1e-9)
    law = stats.t(1.5)
    # The larger of two shocks has the mean 2 E[t F(t)].
    mean = 2 * integrate.quad(lambda q: q * law.ppf(q), 0, 1)[0]
    assert choice.IndependentShocks(law).surplus([lead, lead]) == pytest.approx(lead + mean, 1e-7)


@pytest.mark.parametrize(
    ("law", "message"),
    [
        (stats.expon(), "whole line"),
        (stats.cauchy(), "mean must be a finite"),
        (stats.poisson(2), "continuous"),
        (stats.t, "parameters"),
        ("normal", "continuous"),
    ],
)
def test_an_unfit_law_is_refused(law, message):
    with pytest.raises(InputError, match=message):
        choice.IndependentShocks(law)


def test_a_model_of_any_size_must_be_told_it():
    with pytest.raises(InputError, match="needs the number of alternatives"):
        choice.Probit().bounds()
