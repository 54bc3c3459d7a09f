"""The best mix of arms for known means, and how hard it is to find."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.olp.bandits.protocol import as_arms
from regretlab.olp.certificate import TOLERANCE
from regretlab.olp.offline import optimum


class Mix(NamedTuple):
    """The best mix of arms for known means, with its dual prices."""

    value: float
    """The expected reward per round."""
    shares: Floats
    """The share of rounds in which each arm is pulled, x."""
    prices: Floats
    """The dual price of each resource."""
    time_price: float
    """The dual price of one round."""
    reduced_costs: Floats
    """What a pull of each arm loses at these prices."""


class ConditionNumbers(NamedTuple):
    """How hard the best mix is to find. The smaller they are, the larger `TwoPhase`'s regret."""

    reduced_cost: float
    """The least reduced cost that is not zero, or infinity if all are zero."""
    singular_value: float
    """The least singular value of the costs of the arms in use, in the resources that run out."""


def best_mix(rewards: ArrayLike, costs: ArrayLike, budgets: ArrayLike, horizon: int) -> Mix:
    """The shares x of rounds in which to pull each arm, if the means are known.

        maximise  mu.x   subject to  C x <= budgets / horizon,  sum(x) <= 1,  x >= 0

    `rewards`, mu, has each arm's mean reward. `costs` has the mean costs C, as arms x resources,
    and `budgets` has each resource's total.
    """
    rewards, costs, budgets, horizon = as_arms(rewards, costs, budgets, horizon)
    value, prices, shares, _ = optimum(rewards[None], costs[None], budgets / horizon)
    surpluses = rewards - (costs * prices).sum(axis=1)
    time_price = max(float(surpluses.max()), 0.0)
    losses = time_price - surpluses
    losses[losses <= TOLERANCE * rewards.max()] = 0
    return Mix(value, shares[0], prices, time_price, losses)


def condition_numbers(
    rewards: ArrayLike, costs: ArrayLike, budgets: ArrayLike, horizon: int
) -> ConditionNumbers:
    """The two numbers on which the constant in `TwoPhase`'s regret depends, by the talk.

    Every resource, and time, is first rescaled to the least budget per round, b. A pull then costs
    b of time. The singular value is 0 if the basis is not square, which marks a degenerate optimum.

    `rewards` has each arm's mean reward, and `budgets` each resource's total. `costs` is arms x
    resources.
    """
    rewards, costs, budgets, horizon = as_arms(rewards, costs, budgets, horizon)
    mix = best_mix(rewards, costs, budgets, horizon)
    loads = np.c_[np.ones(len(costs)), costs * horizon / budgets]
    basis = loads[mix.shares > TOLERANCE][:, mix.shares @ loads > 1 - TOLERANCE]
    singular_value = 0.0
    if 0 < basis.shape[0] == basis.shape[1]:
        singular_value = np.linalg.svd(basis, compute_uv=False)[-1] * budgets.min() / horizon
    least = mix.reduced_costs.min(initial=math.inf, where=mix.reduced_costs > 0)
    return ConditionNumbers(float(least), float(singular_value))
