"""Regret worked out a second time, with cvxpy in place of the closed form of the best price."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.pricing.instances import Market
from regretlab.pricing.laws import Logistic
from regretlab.pricing.simulate import trial


class _Witness:
    """A seller who posts random prices, and notes each with its context."""

    def __init__(self, dimension: int, rng: Generator) -> None:
        self.estimate = np.zeros(dimension)
        self.rng = rng
        self.contexts: list[Floats] = []
        self.prices: list[float] = []

    def price(self, context: Floats) -> float:
        return self.rng.random()

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        self.contexts.append(context.copy())
        self.prices.append(price)
        # An estimate that moves gives an adaptive adversary something to chase.
        self.estimate = self.rng.uniform(-1, 1, len(context))


@reports("regret", "solved_regret", "one_price_regret")
def benchmark_trial(
    instance: Market, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The regret that `trial` reports, and the same from the contexts and prices alone.

    Under logistic noise of scale s, the best price for the mean valuation u maximises the concave
    ln p - ln(1 + exp((p - u) / s)). `one_price_regret` has a benchmark that ignores the features.
    """
    import cvxpy as cp
    from scipy.special import expit

    if not isinstance(law := instance.setting.law, Logistic):
        raise InputError("the benchmark is recomputed only for logistic noise")
    witness = _Witness(instance.setting.dimension, policy_rng)
    reported = trial(instance, drawn, lambda setting, rng: witness, world_rng, policy_rng)
    means = np.array(witness.contexts) @ drawn["weights"]

    best = cp.Variable(len(means))
    log_revenues = cp.log(best) - cp.logistic((best - means) / law.scale)
    cp.Problem(cp.Maximize(cp.sum(log_revenues))).solve(solver=cp.CLARABEL)

    def revenue(prices: Floats) -> float:
        return float((prices * expit((means - prices) / law.scale)).sum())

    solved, earned = np.asarray(best.value), revenue(np.array(witness.prices))
    return {
        "regret": reported["regret"],
        "solved_regret": revenue(solved) - earned,
        "one_price_regret": revenue(np.full_like(solved, solved.mean())) - earned,
    }
