"""The simple rival under bandit feedback: each stage runs Thompson sampling on its own."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.greedy.problems import Point, is_about_reserves
from regretlab.greedy.protocol import BanditPolicy, Setting
from regretlab.jit.compiling import compiled


def thompson(setting: Setting, rng: Generator) -> BanditPolicy:
    is_reserves = is_about_reserves(setting.problem, "thompson")
    return _BidderThompson(setting, rng) if is_reserves else _SlotThompson(setting, rng)


@compiled
class _SlotThompson:
    """Each item has a Beta posterior on the round's reward in each slot. No item is repeated."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        self.rng, self.point = rng, np.zeros(setting.problem.stages, np.int64)
        self.wins, self.losses = np.ones((2, len(self.point), setting.problem.choices))

    def choose(self) -> Point:
        for slot in range(len(self.point)):
            best = -1.0
            for item in range(self.wins.shape[1]):
                draw = self.rng.beta(self.wins[slot, item], self.losses[slot, item])
                if draw > best and item not in self.point[:slot]:
                    self.point[slot], best = item, draw
        return self.point

    def observe(self, reward: float) -> None:
        for slot in range(len(self.point)):
            self.wins[slot, self.point[slot]] += reward
            self.losses[slot, self.point[slot]] += 1 - reward


@compiled
class _BidderThompson:
    """Posteriors are normal, with the variance seen so far, since revenue is far from 0 or 1."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        self.rng, self.point = rng, np.zeros(setting.problem.stages)
        self.levels = np.zeros(len(self.point), np.int64)
        self.sums, self.counts = np.zeros((2, len(self.point), setting.problem.choices))
        self.rounds, self.total, self.squares = 1, 0.0, 0.0

    def choose(self) -> Point:
        mean, choices = self.total / self.rounds, self.sums.shape[1]
        variance = max(self.squares / self.rounds - mean * mean, 1 / (self.rounds * self.rounds))
        for bidder in range(len(self.point)):
            best = -math.inf
            for level in range(choices):
                count = self.counts[bidder, level] + 1
                noise = math.sqrt(variance / count) * self.rng.standard_normal()
                draw = (self.sums[bidder, level] + mean) / count + noise
                if draw > best:
                    self.levels[bidder], best = level, draw
            self.point[bidder] = self.levels[bidder] / (choices - 1)
        return self.point

    def observe(self, reward: float) -> None:
        self.rounds += 1
        self.total += reward
        self.squares += reward * reward
        for bidder in range(len(self.point)):
            self.sums[bidder, self.levels[bidder]] += reward
            self.counts[bidder, self.levels[bidder]] += 1
