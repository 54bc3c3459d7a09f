"""A seller of your own. Change it, and run the study again."""

import math

import numpy as np

# from regretlab import compiled


# @compiled  # Runs the same class as machine code, many times faster.
class MySeller:
    """Gradient descent on the sale's log-likelihood, with a step of `step` / sqrt(t)."""

    def __init__(self, setting, rng, step=0.2):
        self.law = setting.law
        self.step = float(step)
        self.estimate = np.zeros(setting.dimension)
        self.rounds = 0

    def price(self, context):
        return self.law.price(np.sum(context * self.estimate))

    def learn(self, context, price, sold):
        self.rounds += 1
        margin = price - np.sum(context * self.estimate)
        slope = (self.law.survival(margin) - sold) * self.law.weight(margin)
        self.estimate -= self.step / math.sqrt(self.rounds) * slope * context
