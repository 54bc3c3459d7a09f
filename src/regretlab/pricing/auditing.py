"""A lower confidence bound on a seller's epsilon, from its prices alone.

There are two worlds. In one the first buyer buys and in the other she does not; nobody else ever
buys. `core.audits` turns tests between the worlds into the bound.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.audits import audited, epsilon_bound, mu_bound
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.jit.actions import handed, require_number
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.pricing.laws import Logistic
from regretlab.pricing.protocol import Policy, Setting, Start


class Neighbours:
    """The instance for `audit_trial`: two worlds that differ in one buyer's decision.

    The first buyer buys in one world and not in the other, and nobody else ever buys. Every context
    is the single feature 1. `runs` runs of each world are counted, after a quarter as many have
    been used to choose the test. `delta` is the one that the seller claims.
    """

    def __init__(self, horizon: int, runs: int, delta: float = 0.0) -> None:
        # A small ball keeps prices nearly linear in the noise, which makes the test stronger.
        self.setting = Setting(as_count("horizon", horizon, most=2048), 1, Logistic(), 1.0, 0.01)
        self.runs = as_count("runs", runs, least=max(100, 16 * horizon), most=10**8 // horizon)
        self.delta = as_number("delta", delta, "non-negative", below=1)

    def draw(self, rng: Generator) -> Drawn:
        return {}


@compiled
class _Observation:
    """One run in one world. It records the price that follows each buyer."""

    def __init__(self, policy: Policy, first_buys: bool, prices: Floats) -> None:
        self.policy = policy
        self.first_buys = first_buys
        self.prices = prices
        self.context = np.ones(1)

    def play_round(self, round_index: int) -> None:
        price = self.policy.price(handed(self.policy, self.context))
        require_number(price)
        if round_index > 0:
            self.prices[round_index - 1] = price
        if round_index < len(self.prices):
            self.policy.learn(
                handed(self.policy, self.context), price, self.first_buys and round_index == 0
            )


@reports("epsilon", "mu")
def audit_trial(
    instance: Neighbours, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Audit a seller's privacy, by trying to tell the worlds of `Neighbours` from its prices.

    It reports lower bounds on `epsilon` and on the Gaussian privacy parameter `mu`, each 99.9%
    confident. An audit can refute privacy, but never prove it.
    """

    def observe(first_buys: bool, runs: int, rng: Generator) -> Floats:
        prices = np.zeros((runs, instance.setting.horizon))
        for row in prices:
            play(_Observation(start(instance.setting, rng), first_buys, row), len(row) + 1)
        return prices

    # The auditor's own rehearsal gives both worlds the same noise, so their difference is exact.
    seed = world_rng.integers(2**63)
    rehearsal = [
        observe(buys, instance.runs // 4, np.random.default_rng(seed)) for buys in (False, True)
    ]
    score = _scorer(*rehearsal)
    rehearsed = [score(prices) for prices in rehearsal]
    fresh = [score(observe(buys, instance.runs, policy_rng)) for buys in (False, True)]

    return {
        "epsilon": audited(epsilon_bound, rehearsed, fresh, instance.delta),
        "mu": audited(mu_bound, rehearsed, fresh, instance.delta),
    }


def _scorer(refused: Floats, bought: Floats) -> Callable[[Floats], Floats]:
    """Two scores of a run: its log-likelihood ratio under normal noise, and under Laplace noise.

    Whitening turns prices into what is new in each, which for a counter is the noise just drawn.
    """
    from scipy.linalg import solve_triangular

    centre = refused.mean(axis=0)
    covariance = np.atleast_2d(np.cov(refused.T) + np.cov(bought.T)) / 2
    # The floor is for sellers with little noise or none.
    floor = 1e-10 * np.diag(covariance) + (1e-13 * np.abs(centre).max()) ** 2 + 1e-300
    root = np.linalg.cholesky(covariance + np.diag(floor))
    shift = solve_triangular(root, bought.mean(axis=0) - centre, lower=True)

    def score(prices: Floats) -> Floats:
        news = solve_triangular(root, (prices - centre).T, lower=True)
        laplace = (np.abs(news) - np.abs(news - shift[:, None])).sum(axis=0)
        return np.array([shift @ news, laplace])

    return score
