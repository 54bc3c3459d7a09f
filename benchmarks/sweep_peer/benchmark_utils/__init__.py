import highspy
import numpy as np


class Program:
    """A linear program that gains orders. HiGHS starts each solve from the last basis."""

    def __init__(self, resources):
        self.rows, self.lowest = np.arange(resources, dtype=np.int32), np.full(resources, -np.inf)
        self.model = highspy.Highs()
        for name, value in {"output_flag": False, "threads": 1, "presolve": "off"}.items():
            self.model.setOptionValue(name, value)
        self.model.addRows(resources, self.lowest, -self.lowest, 0, [], [], [])

    def add(self, rewards, usage):
        count, resources = usage.shape
        entries = resources * np.arange(count), np.tile(self.rows, count), usage.ravel()
        self.model.addCols(count, -rewards, np.zeros(count), np.ones(count), usage.size, *entries)

    def prices(self, stock):
        self.model.changeRowsBounds(len(stock), self.rows, self.lowest, stock)
        self.model.run()
        return -np.array(self.model.getSolution().row_dual)

    def value(self):
        return -self.model.getObjectiveValue()
