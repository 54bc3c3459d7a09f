"""A learner of your own, for any of the games. Change it, and run the study again."""

import math

import numpy as np

# from regretlab import compiled


# @compiled  # Runs the same class as machine code, many times faster.
class MyLearner:
    """Multiplicative weights with a step that falls as `step` / sqrt(t), so it needs no horizon."""

    def __init__(self, setting, rng, step=1.0):
        self.step = step / (setting.highest - setting.lowest)
        self.totals = np.zeros(setting.actions)
        self.rounds = 0

    def strategy(self):
        lags = self.totals.max() - self.totals
        weights = np.exp(-self.step / math.sqrt(self.rounds + 1) * lags)
        return weights / weights.sum()

    def learn(self, utilities):
        self.totals += utilities
        self.rounds += 1

    def reset(self):
        self.totals[:] = 0.0
        self.rounds = 0
