"""An assortment policy of your own, with full information. Change it, and run the study again."""

import math

import numpy as np

# from regretlab import compiled


# @compiled  # Runs the same class as machine code, many times faster.
class MyAssortment:
    """Offers the items that have earned most on their own, after a random perturbation."""

    def __init__(self, setting, rng, noise=1.0):
        self.rng = rng
        self.slots = setting.problem.stages
        self.earned = np.zeros(setting.problem.choices)
        self.noise = noise * math.sqrt(setting.horizon)
        self.alone = np.full(self.slots, -1)  # -1 leaves a slot empty.

    def choose(self):
        scores = self.earned + self.noise * self.rng.standard_exponential(len(self.earned))
        return np.argsort(-scores)[: self.slots]

    def learn(self, objective):
        for item in range(len(self.earned)):
            self.alone[0] = item
            self.earned[item] += objective.value(self.alone)
