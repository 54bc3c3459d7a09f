"""A new seller for online linear programs."""

import math

import numpy as np

from regretlab import compiled
from regretlab.olp import REFUSE


@compiled
class Pacer:
    """A price rises when sales outrun the stock left for each order to come, by step / √t."""

    def __init__(self, setting, rng, step=1.0):
        self.stock = np.array(setting.stock, dtype=float)
        self.prices = np.zeros(len(self.stock))
        self.horizon, self.step, self.seen = setting.horizon, float(step), 0

    def choose(self, rewards, usage):
        choice, best = REFUSE, 0.0
        for option in range(len(rewards)):
            surplus = rewards[option] - np.sum(usage[option] * self.prices)
            if surplus > best and np.all(usage[option] <= self.stock):
                choice, best = option, surplus
        excess = -self.stock / (self.horizon - self.seen)
        if choice != REFUSE:
            excess += usage[choice]
            self.stock -= usage[choice]
        self.seen += 1
        self.prices = np.maximum(self.prices + self.step / math.sqrt(self.seen) * excess, 0.0)
        return choice
