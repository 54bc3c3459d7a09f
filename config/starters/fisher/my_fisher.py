"""A seller of your own. Change it, and run the study again."""

import math

import numpy as np

# from regretlab import compiled


# @compiled  # Runs the same class as machine code, many times faster.
class MySeller:
    """Multiplies each price by exp(step (x/d - 1) / sqrt(n)), for a purchase x and a supply d."""

    def __init__(self, setting, rng, first_price=0.25, step=0.5):
        self.supply = np.asarray(setting.capacities) / setting.horizon
        self.prices = np.full(len(self.supply), float(first_price))
        self.step = step / math.sqrt(setting.horizon)

    def price(self):
        return self.prices

    def learn(self, bundle):
        self.prices = self.prices * np.exp(self.step * (bundle / self.supply - 1))
