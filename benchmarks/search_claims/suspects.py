"""The policies and the bandit problem that benchmarks/search.py needs beside the built-in ones."""

import math
from typing import NamedTuple

import numpy as np

from regretlab import compiled, olp


@compiled
class Weights:
    """Hedge, with the step sqrt(8 ln d / T) unless it is `anytime`. The other options are bugs."""

    def __init__(
        self,
        setting,
        rng,
        anytime=False,
        floor=0.0,
        dead_zone=0.0,
        third_pace=1.0,
        least_step=0.0,
        forgetting=0.0,
    ):
        self.horizon, self.anytime, self.rounds = setting.horizon, anytime, 0
        self.floor, self.dead_zone = float(floor), float(dead_zone)
        self.least_step, self.kept = float(least_step), 1.0 - forgetting
        self.entropy = 8 * math.log(setting.actions)
        self.totals, self.paces = np.zeros(setting.actions), np.ones(setting.actions)
        self.paces[2:] = third_pace
        self.chances = np.full(setting.actions, 1 / setting.actions)

    def strategy(self):
        return self.chances

    def learn(self, utilities):
        self.rounds += 1
        step = math.sqrt(self.entropy / (self.rounds + 1 if self.anytime else self.horizon))
        step, highest, total = max(step, self.least_step), -math.inf, 0.0
        for action in range(len(utilities)):
            lead = utilities[action] - utilities[0]
            self.totals[action] *= self.kept
            if not -self.dead_zone < lead < self.dead_zone:
                self.totals[action] += self.paces[action] * lead
            if self.chances[action] < self.floor:
                self.totals[action] = -1e9
            highest = max(highest, self.totals[action])
        for action in range(len(utilities)):
            self.chances[action] = math.exp(step * (self.totals[action] - highest))
            total += self.chances[action]
        for action in range(len(utilities)):
            self.chances[action] /= total


class Arms:
    """Two coins, with means (1 + gap) / 2 and (1 - gap) / 2."""

    def __init__(self, horizon, gap):
        self.horizon, self.means = horizon, np.array([1 + gap, 1 - gap]) / 2

    def draw(self, rng):
        return {}


def bandit_trial(instance, drawn, start, world_rng, policy_rng):
    pulls = start(None, policy_rng)(instance, world_rng)
    return {"regret": instance.horizon * instance.means.max() - pulls @ instance.means}


def explore_then_commit(setting, rng):
    def pulls(arms, world):
        each = math.isqrt(arms.horizon)
        chosen = world.binomial(each, arms.means).argmax()
        return each + (arms.horizon - 2 * each) * np.eye(2)[chosen]

    return pulls


def upper_confidence(setting, rng):
    return lambda arms, world: _upper_confidence(arms.means, world.random(arms.horizon))


@compiled
def _upper_confidence(means, uniforms):
    pulls, wins = np.zeros(2), np.zeros(2)
    for turn in range(len(uniforms)):
        arm = turn
        if turn > 1:
            width = 2 * math.log(turn)
            first = wins[0] / pulls[0] + math.sqrt(width / pulls[0])
            arm = 0 if first >= wins[1] / pulls[1] + math.sqrt(width / pulls[1]) else 1
        pulls[arm] += 1
        wins[arm] += uniforms[turn] < means[arm]
    return pulls


class KnownTypes(NamedTuple):
    horizon: int
    stock: float
    rewards: np.ndarray
    uses: np.ndarray
    chances: np.ndarray


def informed_trial(instance, drawn, start, world_rng, policy_rng):
    """The trial of online LP, for a seller who is told the types."""
    horizon, stock, _ = instance.setting
    table = instance.rewards, instance.usage[:, 0].copy(), instance.probabilities
    told = KnownTypes(horizon, float(stock[0]), *table)
    return olp.trial(instance, drawn, lambda _, rng: start(told, rng), world_rng, policy_rng)


@compiled
class Shares:
    """Accept with the share that the fluid program gives the order's type.

    It is solved for the stock that is left, unless `static`. With `rounded`, the order is accepted
    if the share is at least 1/2. With `overlooks`, a bug, types of equal reward count once.
    """

    def __init__(self, setting, rng, static=False, rounded=False, overlooks=False):
        self.rng, self.static, self.rounded = rng, static, rounded
        self.stock, self.left = setting.stock, setting.horizon
        self.supply = setting.stock / setting.horizon
        kept = np.unique(setting.rewards, return_index=True)[1] if overlooks else slice(None)
        self.ratios = (setting.rewards / setting.uses)[kept]
        self.demands = (setting.uses * setting.chances)[kept]

    def choose(self, rewards, usage):
        room, tied = self.supply if self.static else self.stock / self.left, 0.0
        self.left -= 1
        ratio = rewards[0] / usage[0, 0]
        for kind in range(len(self.ratios)):
            room -= self.demands[kind] * (self.ratios[kind] > ratio)
            tied += self.demands[kind] * (self.ratios[kind] == ratio)
        if usage[0, 0] > self.stock or room < tied * (0.5 if self.rounded else self.rng.random()):
            return -1
        self.stock -= usage[0, 0]
        return 0


@compiled
class Descent:
    """Subgradient prices with a bug: a `cap`, a `leak` in each round, or a rounding `tick`."""

    def __init__(self, setting, rng, cap=math.inf, leak=0.0, tick=0.0):
        self.tick = float(tick)
        self.stock = np.array(setting.stock, float)
        self.supply, self.prices = self.stock / setting.horizon, np.zeros(len(self.stock))
        self.step, self.cap, self.kept = 4 / math.sqrt(setting.horizon), float(cap), 1.0 - leak

    def choose(self, rewards, usage):
        cost, fits = 0.0, True
        for resource in range(len(self.stock)):
            cost += usage[0, resource] * self.prices[resource]
            fits &= usage[0, resource] <= self.stock[resource]
        wants = rewards[0] > cost
        for resource in range(len(self.stock)):
            excess = wants * usage[0, resource] - self.supply[resource]
            price = self.kept * self.prices[resource] + self.step * excess
            if self.tick:
                price = self.tick * math.floor(price / self.tick + 0.5)
            self.prices[resource] = min(max(price, 0.0), self.cap)
            self.stock[resource] -= (wants and fits) * usage[0, resource]
        return 0 if wants and fits else -1
