import numpy as np
import pytest
from scipy import optimize, special, stats

from regretlab import pricing
from regretlab.core.errors import InputError
from regretlab.pricing.special import wright_omega

LAPLACE = stats.laplace(scale=0.25)
CUT = LAPLACE.cdf(-0.5)
REFERENCES = {
    "Logistic": stats.logistic(scale=0.25).sf,
    "Normal": stats.norm(scale=0.25).sf,
    "Laplace": LAPLACE.sf,
    "TruncatedLaplace": lambda w: np.clip((LAPLACE.sf(w) - CUT) / (1 - 2 * CUT), 0, 1),
    "Uniform": stats.uniform(-0.5, 1).sf,
    "Exponential": stats.expon(scale=0.25).sf,
}
PRICES = {
    "Logistic": [0.31961614, 0.5, 0.80198501],
    "Normal": [0.18794788, 0.41707802, 0.77324677],
    "Laplace": [0.25, 0.42498092, 0.81173671],
    "TruncatedLaplace": [0.18038386, 0.41223168, 0.79757680],
    "Uniform": [0.25, 0.5, 0.75],
    "Exponential": [0.25, 0.5, 1],
}


@pytest.mark.parametrize("name", PRICES)
def test_exact_prices(name):
    law = getattr(pricing, name)()
    assert [law.optimal_price(u) for u in (0, 0.5, 1)] == pytest.approx(PRICES[name], abs=1e-8)


@pytest.mark.parametrize("name", REFERENCES)
def test_each_law_agrees_with_scipy_and_no_price_earns_more(name):
    law, survival = getattr(pricing, name)(), REFERENCES[name]
    margins = np.linspace(-6, 6, 48001) + 1e-7
    chances = survival(margins)
    assert [law.survival(w) for w in margins[::200]] == pytest.approx(chances[::200], abs=1e-14)
    slopes = (survival(margins[::200] - 1e-8) - survival(margins[::200] + 1e-8)) / 2e-8
    assert [law.density(w) for w in margins[::200]] == pytest.approx(slopes, abs=1e-6)
    masses, middles = -np.diff(chances), (margins[1:] + margins[:-1]) / 2
    assert masses @ middles == pytest.approx(law.mean, abs=1e-4)
    assert masses @ (middles - law.mean) ** 2 == pytest.approx(law.variance, abs=1e-4)
    assert all(0 < law.weight(w) <= law.weight_cap for w in margins[::200])

    grid = np.linspace(0, 7, 20001)
    for mean in np.random.default_rng(0).uniform(-1, 6, 40):
        price = law.optimal_price(mean)
        assert price >= 0
        assert price * survival(price - mean) >= (grid * survival(grid - mean)).max() - 1e-12
        if mean > 0:
            assert (survival(price - mean) > 1 - 1e-12) == (mean >= law.corner)


@pytest.mark.parametrize("mean", [-1e9, -1e4, -40, -7.9, -1, 1e-9, 3, 40, 1e4, 1e9])
def test_prices_keep_their_relative_accuracy_in_the_tails(mean):
    def excess(log_price):
        ratio = np.sqrt(np.pi / 2) * special.erfcx((np.exp(log_price) - mean) / np.sqrt(2))
        return log_price - np.log(min(ratio, 1e300))

    root = np.exp(optimize.brentq(excess, -40, 25, xtol=1e-15, rtol=1e-15))
    assert pricing.Normal(1).optimal_price(mean) == pytest.approx(root, rel=1e-12)
    expected = 1 + special.wrightomega(mean - 1)
    assert pricing.Logistic(1).optimal_price(mean) == pytest.approx(expected, rel=1e-14)


def test_wright_omega_agrees_with_scipy():
    arguments = np.append(np.linspace(-50, 50, 20001), [-700, 1e300])
    found = [wright_omega(argument) for argument in arguments]
    np.testing.assert_allclose(found, special.wrightomega(arguments), rtol=2e-14)


def test_an_array_gets_the_prices_of_its_entries_and_is_left_alone():
    law, means = pricing.Logistic(2), np.array([[-3.0, 0.0], [1.0, 50.0]])
    assert law.optimal_price(means).tolist() == [[law.optimal_price(u) for u in r] for r in means]
    assert means[1, 1] == 50
    with pytest.raises(InputError, match=r"mean_value\[1\]"):
        law.optimal_price([0, np.nan])


def test_regret_is_quadratic_in_the_error():
    law = pricing.Logistic()
    best, posted = law.optimal_price(0.5), law.optimal_price(0.501)
    regret = best * law.survival(best - 0.5) - posted * law.survival(posted - 0.5)
    assert regret / 1e-6 == pytest.approx(0.2501664, abs=1e-6)
