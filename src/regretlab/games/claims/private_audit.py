"""A lower confidence bound on an allocation's epsilon, from what the other players get."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.audits import audited, epsilon_bound
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.matchings.private import PrivateAllocation


class Rivals:
    """The audit's two worlds. The first player values a good at 1 in one, and at 0 in the other.

    `supply` more players value it at 1, and a second good, if `goods` is 2, has as many of its own.
    In the other world the first player wants that one. `runs` of each world are counted, after a
    quarter as many have been used to choose the test.
    """

    def __init__(
        self, supply: int, epsilon: float, runs: int, goods: int = 1, delta: float = 1e-6
    ) -> None:
        self.supply = as_count("supply", supply, most=1_000_000)
        self.epsilon = as_number("epsilon", epsilon, "non-negative")
        self.runs = as_count("runs", runs, least=100, most=10_000_000)
        self.goods = as_count("goods", goods, most=2)
        self.delta = as_number("delta", delta, "positive", below=1)

    def draw(self, rng: Generator) -> Drawn:
        return {}


@reports("epsilon", "first_come", "fixed_margin")
def allocation_audit_trial(
    instance: Rivals, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Lower bounds on epsilon, each 99.9% confident.

    `epsilon` is for `PrivateAllocation`. The controls keep its prices, and serve the first who
    demand a good: `first_come` up to the supply, and `fixed_margin` up to half of it.
    """
    supply, goods = instance.supply, np.eye(instance.goods)
    rivals = np.tile(goods, (supply, 1))

    def observe(first: Floats, runs: int, rng: Generator) -> Floats:
        values, scores = np.vstack([first, rivals]), []
        for _ in range(runs):
            market = PrivateAllocation(values, supply, instance.epsilon, rng, 4, instance.delta)
            wants = values > market.prices
            places = wants.cumsum(axis=0)
            served = [market.items[:, None] == np.arange(len(goods))]
            served += [wants & (places <= limit) for limit in (supply, supply // 2)]
            scores.append([_scores(each[1:]) for each in served])
        return np.transpose(scores, (1, 2, 0))

    worlds = goods[0], 1 - goods[0]
    rehearsed = [observe(first, instance.runs // 4, world_rng) for first in worlds]
    fresh = [observe(first, instance.runs, policy_rng) for first in worlds]
    return {
        name: audited(
            epsilon_bound,
            [world[place] for world in rehearsed],
            [world[place] for world in fresh],
            instance.delta,
        )
        for place, name in enumerate(("epsilon", "first_come", "fixed_margin"))
    }


def _scores(served: Floats) -> list[int]:
    """Who leaves the first good frees a copy of it, takes one of the second, and lowers a price."""
    first, *second = served.sum(axis=0).tolist()
    return [first, first - sum(second), int(first > 0)]
