import numpy as np
from benchmark_utils import Program
from benchopt import BaseSolver


class Solver(BaseSolver):
    name = "seller"
    parameters = {"policy": ["static", "subgradient", "geometric", "history"]}  # noqa: RUF012

    def set_objective(self, rewards, usage, stock):
        self.rewards, self.usage, self.stock = rewards, usage, stock

    def run(self, _):
        self.left, self.revenue = self.stock.copy(), 0.0
        getattr(self, self.policy)(len(self.rewards))

    def get_result(self):
        return {"revenue": self.revenue}

    def sell(self, prices, first, last):
        """At fixed prices, only the orders that are worth their cost need a step of the loop."""
        rewards, usage = self.rewards[first:last], self.usage[first:last]
        for order in np.flatnonzero(rewards > usage @ prices):
            self.take(rewards[order], usage[order])

    def take(self, reward, use):
        if (use <= self.left).all():
            self.left -= use
            self.revenue += reward

    def static(self, horizon):
        self.sell(np.full(len(self.stock), 0.350478), 0, horizon)

    def subgradient(self, horizon):
        prices, supply, step = np.zeros_like(self.stock), self.stock / horizon, horizon**-0.5
        for reward, use in zip(self.rewards, self.usage, strict=True):
            if is_wanted := reward > use @ prices:
                self.take(reward, use)
            prices = np.maximum(prices + step * (use - supply if is_wanted else -supply), 0)

    def geometric(self, horizon):
        program, prices, first, last = Program(len(self.stock)), np.zeros_like(self.stock), 0, 1
        while last < horizon:
            self.sell(prices, first, last)
            program.add(self.rewards[first:last], self.usage[first:last])
            prices, first, last = program.prices(last * self.stock / horizon), last, 2 * last
        self.sell(prices, first, horizon)

    def history(self, horizon):
        program, prices = Program(len(self.stock)), np.zeros_like(self.stock)
        for seen, (reward, use) in enumerate(zip(self.rewards, self.usage, strict=True), 1):
            if reward > use @ prices:
                self.take(reward, use)
            if seen < horizon:
                program.add(self.rewards[seen - 1 : seen], use[None])
                prices = program.prices(seen * self.left / (horizon - seen))
