"""The rounds of contextual pricing, and their regret."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats, as_floats
from regretlab.core.errors import PolicyError
from regretlab.core.labels import labelled
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.jit.actions import handed, require_number
from regretlab.jit.compiling import compiled, helper
from regretlab.jit.rounds import play
from regretlab.jit.vectors import dot
from regretlab.pricing.instances import Market, Sampled
from regretlab.pricing.protocol import Policy, Start


@compiled
class Sales:
    """One seller in one market.

    Regret is the expected revenue lost against a seller who knows theta* and the noise law. It is
    summed from the true chance of a sale, not from realised sales, so no round's term is negative.
    """

    def __init__(self, market: Market, weights: Floats, policy: Policy, rng: Generator) -> None:
        self.market = market
        self.law = market.setting.law
        self.weights = as_floats("weights", weights, (market.setting.dimension,))
        self.policy = policy
        self.rng = rng
        self.context = np.zeros_like(self.weights)
        self.mean_value = math.nan
        self.best_revenue = 0.0
        self.regret = 0.0

    def play_round(self, round_index: int) -> None:
        if len(self.policy.estimate) != len(self.context):
            raise PolicyError("its estimate has the wrong length")
        self.market.write_context(self.context, self.policy.estimate, self.rng)
        mean_value = dot(self.context, self.weights)
        if mean_value != self.mean_value:
            self.best_revenue = self.law.best_revenue(mean_value)
            self.mean_value = mean_value

        price = _posted_price(self.policy, self.context)
        chance = self.law.survival(price - mean_value)
        self.regret += self.best_revenue - price * chance
        self.policy.learn(handed(self.policy, self.context), price, self.rng.random() < chance)


@compiled
class RecordedSales:
    """One seller and buyers whose valuations are known."""

    def __init__(self, contexts: Floats, valuations: Floats, policy: Policy) -> None:
        self.contexts = contexts
        self.valuations = valuations
        self.policy = policy
        self.prices = np.zeros_like(valuations)

    def play_round(self, round_index: int) -> None:
        context = self.contexts[round_index]
        self.prices[round_index] = price = _posted_price(self.policy, context)
        self.policy.learn(
            handed(self.policy, context), price, price <= self.valuations[round_index]
        )


@helper
def _posted_price(policy: Policy, context: Floats) -> float:
    price = policy.price(handed(policy, context))
    require_number(price)
    if price < 0:
        raise PolicyError("it posted a negative price")
    return price


class Score(NamedTuple):
    """The result of `sell`. It has no regret, since recorded buyers come without true weights."""

    revenue: float
    sales: int


class History(NamedTuple):
    """The price that each buyer was offered, and whether she bought."""

    prices: Floats
    sold: Flags

    @property
    def score(self) -> Score:
        return Score(float(self.prices[self.sold].sum()), int(self.sold.sum()))


@labelled(contexts="buyers features", valuations="buyers")
def sell(contexts: ArrayLike, valuations: ArrayLike, policy: Policy) -> History:
    """Run a newly started `policy` over your own buyers: rows of `contexts`, and `valuations`."""
    contexts = as_floats("contexts", contexts, (None, None))
    sales = RecordedSales(contexts, as_floats("valuations", valuations, (len(contexts),)), policy)
    play(sales, len(contexts))
    return History(sales.prices, sales.prices <= sales.valuations)


@reports("regret")
def trial(
    instance: Market | Sampled,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Sell for the whole horizon, and report the regret.

    Regret is the expected revenue lost against a seller who knows the true weights.
    """
    market = instance.market(world_rng) if isinstance(instance, Sampled) else instance
    sales = Sales(market, drawn["weights"], start(market.setting, policy_rng), world_rng)
    return measure_along(
        checkpoints,
        market.setting.horizon,
        partial(play, sales),
        lambda _: {"regret": sales.regret},
    )
