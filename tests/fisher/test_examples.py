"""Steps of the talk that no claim measures."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, linprog

from regretlab import fisher
from regretlab.fisher.simulate import Sales


@pytest.mark.parametrize("seed", range(3))
def test_a_buyer_takes_its_best_bundle_and_algorithm_2_descends_the_dual(seed):
    rng = np.random.default_rng(seed)
    utilities, prices, supply = rng.uniform(1, 2, (3, 4))
    budget, step = 3.0, 0.01
    market = fisher.Recorded([utilities], [budget], supply)
    seller = fisher.RevealedPreference(market.setting, None, prices, step, guarded=False)
    sales = Sales(market.arrivals(market.draw(rng)), seller, record=True)
    sales.play_round(0)
    assert sales.past_bundles[0] == pytest.approx(linprog(-utilities, [prices], [budget]).x)

    def dual(prices):
        return prices @ supply + budget * (np.log(budget) - np.log(min(prices / utilities)) - 1)

    assert (prices - seller.price()) / step == pytest.approx(approx_fprime(prices, dual), abs=1e-5)
