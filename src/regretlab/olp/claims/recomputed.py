"""The benchmarks worked out again, with cvxpy as the solver."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.olp.bandits.instances import Bernoulli
from regretlab.olp.instances import Market


@reports("stored", "recomputed", "whole_shares")
def optimum_trial(
    instance: Market, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The stored optimum, cvxpy's, and the latter without the orders that it splits."""
    rewards, usage, _ = instance.arrivals(drawn)
    return _compared(float(drawn["optimum"]), rewards, usage, np.asarray(instance.setting.stock))


@reports("stored", "recomputed", "whole_shares")
def mix_trial(
    instance: Bernoulli, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """`optimum_trial` for the best mix of arms, which is one order with the arms as its options."""
    supply = np.asarray(instance.setting.budgets) / instance.setting.horizon
    rewards, costs = instance.mean_rewards[None], instance.mean_costs[None]
    return _compared(float(drawn["value"]), rewards, costs, supply)


def _compared(stored: float, rewards: Floats, usage: Floats, stock: Floats) -> Metrics:
    import cvxpy as cp

    shares = cp.Variable(rewards.shape, nonneg=True)
    used = cp.vec(shares, order="C") @ usage.reshape(-1, len(stock))
    revenue = cp.Maximize(cp.sum(cp.multiply(rewards, shares)))
    value = cp.Problem(revenue, [used <= stock, cp.sum(shares, axis=1) <= 1]).solve(cp.CLARABEL)
    whole = rewards[np.asarray(shares.value) > 1 - 1e-4].sum()
    return {"stored": stored, "recomputed": value, "whole_shares": whole}
