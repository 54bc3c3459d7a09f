"""Arms: what a pull gives, and the benchmark."""

from typing import Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_each, as_floats, require
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn
from regretlab.jit.compiling import compiled
from regretlab.olp.bandits.offline import best_mix
from regretlab.olp.bandits.protocol import Setting, as_arms


class Arms(Protocol):
    """An instance of this problem. What it draws is the `Mix` of its means."""

    setting: Setting

    def draw(self, rng: Generator) -> Drawn: ...

    def pull(self, costs: Floats, arm: int, round_index: int, rng: Generator) -> float:
        """Write the costs of one pull, and return its reward."""


class _KnownMeans:
    setting: Setting
    mean_rewards: Floats
    mean_costs: Floats

    def draw(self, rng: Generator) -> Drawn:
        budgets, horizon = self.setting.budgets, self.setting.horizon
        mix = best_mix(self.mean_rewards, self.mean_costs, budgets, horizon)
        return {name: np.asarray(field) for name, field in mix._asdict().items()}


@compiled
class Bernoulli(_KnownMeans):
    """Arms whose rewards and costs are 0 or 1.

    `rewards` has each arm's mean reward, and `costs` the mean costs, as arms x resources. `supply`
    is the budget per round: one number, or one for each resource.

    In the default instance the best mix is half each of the first two arms. It uses up time and the
    first resource, and leaves most of the second.
    """

    @labelled(rewards="arms", costs="arms resources", supply="resources")
    def __init__(
        self,
        horizon: int,
        rewards: ArrayLike = (0.9, 0.5, 0.1),
        costs: ArrayLike = ((0.9, 0.1), (0.1, 0.1), (0.9, 0.5)),
        supply: ArrayLike = 0.5,
    ) -> None:
        resources = as_floats("costs", costs, (None, None)).shape[1]
        budgets = as_count("horizon", horizon) * as_each(
            "supply", supply, resources, "non-negative"
        )
        self.mean_rewards, self.mean_costs, budgets, horizon = as_arms(
            rewards, costs, budgets, horizon
        )
        require("rewards", self.mean_rewards, self.mean_rewards <= 1, "at most 1")
        require("costs", self.mean_costs, self.mean_costs <= 1, "at most 1")
        self.setting = Setting(horizon, len(self.mean_rewards), budgets)

    def pull(self, costs: Floats, arm: int, round_index: int, rng: Generator) -> float:
        for resource in range(len(costs)):
            costs[resource] = rng.random() < self.mean_costs[arm, resource]
        return 1.0 if rng.random() < self.mean_rewards[arm] else 0.0


@compiled
class Recorded(_KnownMeans):
    """Arms whose outcomes come from your own tables.

    `rewards` is rounds x arms, `costs` is rounds x arms x resources, and `budgets` has each
    resource's total. The player is told the largest reward and costs. The benchmark uses the
    tables' means.
    """

    def __init__(self, rewards: ArrayLike, costs: ArrayLike, budgets: ArrayLike) -> None:
        self.rewards = as_floats("rewards", rewards, (None, None), "non-negative")
        self.costs = as_floats("costs", costs, (*self.rewards.shape, None), "non-negative")
        budgets = as_floats("budgets", budgets, self.costs.shape[2:], "positive")
        self.mean_rewards, self.mean_costs = self.rewards.mean(axis=0), self.costs.mean(axis=0)
        horizon, arms = self.rewards.shape
        largest = self.costs.max(axis=(0, 1))
        cost_bounds = np.where(largest > 0, largest, budgets / horizon)
        self.setting = Setting(horizon, arms, budgets, self.rewards.max() or 1.0, cost_bounds)

    def pull(self, costs: Floats, arm: int, round_index: int, rng: Generator) -> float:
        for resource in range(len(costs)):
            costs[resource] = self.costs[round_index, arm, resource]
        return float(self.rewards[round_index, arm])
