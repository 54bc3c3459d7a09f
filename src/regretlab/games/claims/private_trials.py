"""How seldom the private allocation changes, and how much welfare it loses."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_count, as_number
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.matchings.private import PrivateAllocation
from regretlab.jit.vectors import sample_index


class LargeMarket:
    """Two goods, each with copies for a quarter of the players, and uniform values."""

    def __init__(self, players: int, epsilon: float, replacements: int = 100) -> None:
        self.players = as_count("players", players, least=4, most=10_000_000)
        self.epsilon = as_number("epsilon", epsilon, "non-negative")
        self.replacements = as_count("replacements", replacements)

    def draw(self, rng: Generator) -> Drawn:
        return {}


@reports("switches", "distance", "moved", "redrawn_switches", "loss", "blind_loss")
def private_trial(
    instance: LargeMarket, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Replace random players one by one, and report means over the replacements.

    `switches` is how often the coupled prices change, `distance` the chance that they do, and
    `moved` the number of other players whose good changes. `redrawn_switches` is for prices drawn
    afresh each time. They have the same law and vary more, so `loss` = 1 - welfare / min F is
    measured on them. `blind_loss` is the same for uniform prices, as with epsilon = 0.
    """
    values = world_rng.random((instance.players, 2))
    market = PrivateAllocation(values, instance.players // 4, instance.epsilon, policy_rng)
    items, redrawn = market.items, market.chosen
    records = []
    for slot in world_rng.integers(instance.players, size=instance.replacements).tolist():
        chosen_before, items_before, redrawn_before = market.chosen, items, redrawn
        distance = market.replace(slot, world_rng.random(2))
        items = market.items
        items_before[slot] = items[slot]
        redrawn = sample_index(market.distribution, policy_rng.random())
        blind, bound = int(policy_rng.integers(len(market.duals))), market.duals.min()
        records.append(
            {
                "switches": market.chosen != chosen_before,
                "distance": distance,
                "moved": np.count_nonzero(items != items_before),
                "redrawn_switches": redrawn != redrawn_before,
                "loss": 1 - market.allocate(redrawn)[1] / bound,
                "blind_loss": 1 - market.allocate(blind)[1] / bound,
            }
        )
    return {name: np.mean([record[name] for record in records]) for name in records[0]}
