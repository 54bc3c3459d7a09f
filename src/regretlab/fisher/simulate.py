"""The rounds of an online Fisher market, and their regret and violation."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab.core.actions import require_vector
from regretlab.core.arrays import Floats
from regretlab.core.compiling import compiled
from regretlab.core.errors import PolicyError
from regretlab.core.rounds import play
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.core.vectors import add_scaled, dot
from regretlab.fisher.demand import buy_linear
from regretlab.fisher.instances import Arrivals, Market
from regretlab.fisher.protocol import Policy, Setting

_ADVICE_TOLERANCE = 1e-9


@compiled
class Sales:
    """One seller and a line of buyers. Welfare is the sum of w_t ln(utility of buyer t)."""

    def __init__(self, arrivals: Arrivals, policy: Policy) -> None:
        self.utilities, self.budgets, self.rows, self.follow_advice = arrivals
        self.policy = policy
        self.advice = _Advice() if hasattr(policy, "recommend") else _NoAdvice()
        self.disclosure = _Disclosure() if hasattr(policy, "observe") else _NoDisclosure()
        self.prices, self.bundle, self.sold = np.zeros((3, self.utilities.shape[1]))
        self.welfare = 0.0

    def play_round(self, round_index: int) -> None:
        posted = self.policy.price()
        require_vector(posted, len(self.prices))
        for good in range(len(self.prices)):
            if posted[good] <= 0:
                raise PolicyError("it posted a price at or below zero")
            self.prices[good] = posted[good]

        row = self.rows[round_index]
        utilities, budget = self.utilities[row], self.budgets[row]
        utility = buy_linear(self.bundle, utilities, budget, self.prices)
        if self.follow_advice and self.advice.write(self.bundle, self.policy, row):
            overspent = dot(self.prices, self.bundle) / budget - 1
            shortfall = 1 - dot(utilities, self.bundle) / utility
            if max(overspent, shortfall) > _ADVICE_TOLERANCE:
                raise PolicyError("it recommended a bundle that is not among the buyer's best")
        self.welfare += budget * math.log(utility)
        add_scaled(self.sold, 1.0, self.bundle)
        self.policy.learn(self.bundle)
        self.disclosure.tell(self.policy, utilities, budget)


# Compiled code cannot ask whether a policy has a method, so these parts carry the answer.
@compiled
class _Advice:
    def write(self, bundle: Floats, policy: Any, kind: int) -> bool:
        recommended = policy.recommend(kind)
        require_vector(recommended, len(bundle))
        for good in range(len(bundle)):
            if recommended[good] < 0:
                raise PolicyError("it recommended a negative quantity")
            bundle[good] = recommended[good]
        return True


@compiled
class _NoAdvice:
    def write(self, bundle: Floats, policy: Any, kind: int) -> bool:
        return False


@compiled
class _Disclosure:
    def tell(self, policy: Any, utilities: Floats, budget: float) -> None:
        policy.observe(utilities, budget)


@compiled
class _NoDisclosure:
    def tell(self, policy: Any, utilities: Floats, budget: float) -> None:
        pass


@reports("regret", "violation", "adjusted_regret")
def trial(
    instance: Market,
    drawn: Drawn,
    start: Callable[[Setting, Generator], Policy],
    world_rng: Generator,
    policy_rng: Generator,
) -> Metrics:
    """Sell to every buyer, and compare with the equilibrium of the same buyers.

    `regret` is signed, since overselling raises welfare. `violation` is the quantity oversold of
    each good. `adjusted_regret` charges all excess at the hindsight prices, and is never negative.
    """
    sales = Sales(instance.arrivals(drawn), start(instance.setting, policy_rng))
    play(sales, instance.setting.horizon)
    regret = float(drawn["optimum"]) - sales.welfare
    excess = sales.sold - np.asarray(instance.setting.capacities)
    return {
        "regret": regret,
        "violation": np.maximum(excess, 0),
        "adjusted_regret": regret + float((drawn["prices"] * excess).sum()),
    }
