"""The exact regret of the best online policy, which bounds that of every policy from below."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.jit.compiling import compiled
from regretlab.olp.claims.instances import ThreeValue


def best_online_value(market: ThreeValue) -> float:
    """The largest expected reward of any policy, W_n(B), by dynamic programming.

    W_k(s) = W_{k-1}(s) + E(r - W_{k-1}(s) + W_{k-1}(s - 1))^+,   W_0 = W_k(0) = 0
    """
    return _recurse(market.setting.horizon, market.stock, market.probabilities)


@compiled
def _recurse(horizon: int, stock: int, probabilities: Floats) -> float:
    values, updated = np.zeros(stock + 1), np.zeros(stock + 1)
    low, middle, high = probabilities[0], probabilities[1], probabilities[2]
    for _ in range(horizon):
        for spare in range(stock):
            cost = values[spare + 1] - values[spare]
            gain = low * max(1 - cost, 0.0) + middle * max(2 - cost, 0.0) + high * (3 - cost)
            updated[spare + 1] = values[spare + 1] + gain
        values, updated = updated, values
    return float(values[stock])


def mean_hindsight_value(market: ThreeValue) -> float:
    """B + E min(N_3, B) + E min(N_3 + N_2, B), where N_v orders are worth v."""
    from scipy.special import bdtrc

    low, _, high = market.probabilities
    tails = bdtrc(np.arange(market.stock)[:, None], market.setting.horizon, [high, 1 - low])
    return market.stock + float(tails.sum())


@reports("regret", "regret_ratio")
def best_online_trial(
    instance: ThreeValue, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The expected regret of the best policy. Nothing is sampled."""
    hindsight = mean_hindsight_value(instance)
    regret = hindsight - best_online_value(instance)
    return {"regret": regret, "regret_ratio": regret / hindsight}
