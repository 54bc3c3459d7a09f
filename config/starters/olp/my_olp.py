"""A seller of your own. Change it, and run the study again."""

import math

import numpy as np

# from regretlab import compiled
from regretlab.olp import REFUSE


# @compiled  # Runs the same class as machine code, many times faster.
class MySeller:
    """Raises a price when sales run ahead of the stock that is left for each order to come."""

    def __init__(self, setting, rng, step=1.0):
        self.stock = np.array(setting.stock, dtype=float)
        self.prices = np.zeros(len(self.stock))
        self.orders_left = setting.horizon
        self.step = step / math.sqrt(setting.horizon)

    def choose(self, rewards, usage):
        reward, wanted = rewards[0], usage[0]  # These orders have one option each.
        takes = reward > np.sum(wanted * self.prices) and np.all(wanted <= self.stock)
        used = takes * wanted
        surplus = self.stock / self.orders_left - used
        self.prices = np.maximum(self.prices - self.step * surplus, 0.0)
        self.stock -= used
        self.orders_left -= 1
        return 0 if takes else REFUSE
