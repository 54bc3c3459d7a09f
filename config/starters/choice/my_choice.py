"""A minimiser on the simplex of your own. Change it, and run the study again."""

import math

import numpy as np

# from regretlab import compiled


# @compiled  # Runs the same class as machine code, many times faster.
class MyMinimiser:
    """Dual averaging with logit probabilities, which counts the latest subgradient twice."""

    def __init__(self, setting, rng, temperature=0.5):
        self.temperature = float(temperature)
        self.total = np.zeros(setting.alternatives)
        self.latest = np.zeros(setting.alternatives)
        self.steps = 0

    def point(self):
        costs = (self.total + self.latest) / (self.temperature * math.sqrt(self.steps + 1))
        weights = np.exp(costs.min() - costs)
        return weights / weights.sum()

    def learn(self, gradient):
        self.steps += 1
        self.total += gradient
        self.latest[:] = gradient
