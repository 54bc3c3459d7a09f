"""Sellers that solve the linear program of the orders so far, again and again."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_number
from regretlab.core.errors import InputError
from regretlab.jit.compiling import compiled
from regretlab.olp.protocol import Setting, fits
from regretlab.olp.seller import Seller, best_option
from regretlab.olp.solver.program import REFUSE, empty_program, store
from regretlab.olp.solver.simplex import settle, write_shares

# Without it, prices from equal orders would tie with every such order, and refuse them all.
_JITTER = 1e-7


class _Resolver(Seller):
    """A seller that keeps every order. Its prices are those of the last program solved."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.program = empty_program(self.horizon, self.options, len(self.stock), _JITTER)
        self.prices, self.past_rewards = self.program.prices, self.program.rewards
        self.solved = 0

    def _decide(self, rewards: Floats, usage: Floats) -> int:
        return best_option(self._keep(rewards, usage), usage, self.prices, self.stock, True)

    def _keep(self, rewards: Floats, usage: Floats) -> Floats:
        """Store the order, and return its rewards with their jitter."""
        if not 0 <= self.solved < self.arrived <= len(self.past_rewards):
            raise InputError("the seller's counts of orders were changed; make a new one")
        store(self.program, self.arrived - 1, rewards[None], usage[None])
        return self.past_rewards[self.arrived - 1, :]

    def _solve(self, count: int, stock: Floats, share: float) -> None:
        settle(self.program, count, stock, share, self.solved == 0)
        self.solved = count


@compiled
class DynamicLearning(_Resolver):
    """Refuse the first `epsilon` n orders, then learn prices each time the orders have doubled.

        p = the dual prices of the first t orders with stock (1 - h) t d,   h = epsilon sqrt(n / t)

    Here d is the stock per order of m resources, and B is the least stock in units of its largest
    use. In random order it loses a share O(sqrt(m log(n) / B)) of the optimum
    (Agrawal, Wang and Ye). With `once` it is their one-time learning: a single solve, with
    h = epsilon. The default epsilon is 1 / sqrt(B), at most 1/2, with B taken from the orders so
    far.
    """

    def __init__(
        self, setting: Setting, rng: Generator, epsilon: float | None = None, once: bool = False
    ) -> None:
        super().__init__(setting)
        if epsilon is not None:
            as_number("epsilon", epsilon, "positive", below=1)
        self.scales_itself = epsilon is None
        self.epsilon = 1 / self.horizon if epsilon is None else float(epsilon)
        self.once = bool(once)

    def _decide(self, rewards: Floats, usage: Floats) -> int:
        jittered = self._keep(rewards, usage)
        if self.solved:
            return best_option(jittered, usage, self.prices, self.stock, True)
        if self.scales_itself:
            share = _largest_share(usage, self.stock)
            self.epsilon = max(self.epsilon, min(math.sqrt(share), 0.5))
        return REFUSE

    def _learn(self) -> None:
        if self.solved:
            is_due = self.arrived == 2 * self.solved and not self.once
        else:
            # The allowance keeps a whole epsilon n from being rounded up.
            is_due = self.arrived >= self.epsilon * self.horizon * (1 - 1e-12)
        if is_due and self.arrived < self.horizon:
            margin = self.epsilon * (1.0 if self.once else math.sqrt(self.horizon / self.arrived))
            self._solve(self.arrived, self.supply, (1 - margin) * self.arrived)


@compiled
def _largest_share(usage: Floats, stock: Floats) -> float:
    """The largest share of a positive stock that an option uses."""
    largest = 0.0
    for option in range(len(usage)):
        for resource in range(len(stock)):
            if stock[resource] > 0:
                largest = max(largest, usage[option, resource] / stock[resource])
    return largest


@compiled
class Geometric(_Resolver):
    """Learn prices each time the orders have doubled. Prices start at zero.

        p = the dual prices of the first t orders with stock t d,   at t = 1, 2, 4, ...

    Here d is the stock per order. This is `DynamicLearning` without its refusals and its margin,
    and its prices never depend on what it has sold. Its regret is of order sqrt(n) if rewards have
    a density (Li and Ye).
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting)

    def _learn(self) -> None:
        if 2 * self.solved <= self.arrived < self.horizon:
            self._solve(self.arrived, self.supply, float(self.arrived))


@compiled
class ActionHistory(_Resolver):
    """After order t of n, solve again for the stock b_t that is left. Prices start at zero.

        p = the dual prices of the first t orders with stock t b_t / (n - t)

    Regret is O(log n log log n) on independent orders whose rewards have a density and whose
    expected program is not degenerate (Li and Ye). With a few types of order, and just the stock
    that the best of them use, it is of order sqrt(n). With a `growth` above 1, new orders join the
    program only when they have grown by that factor; the stock is always current.
    """

    def __init__(self, setting: Setting, rng: Generator, growth: float = 1.0) -> None:
        super().__init__(setting)
        self.growth = as_number("growth", growth, least=1)

    def _learn(self) -> None:
        if self.arrived < self.horizon:
            count = self.arrived if self.arrived >= self.growth * self.solved else self.solved
            self._solve(count, self.stock, count / (self.horizon - self.arrived))


@compiled
class PrimalRounding(_Resolver):
    """Solve with the new order included, and round its share at random.

        x = the solution for the first t orders with stock t d
        take option j of order t with probability x_tj, if it fits

    Here d is the stock per order of m resources, and B is the least stock in units of its largest
    use. In random order it loses a share O(sqrt(log(m n) / B)) of the optimum. The rule is our
    reconstruction of that of Kesselheim and others.
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting)
        self.rng = rng
        self.shares = np.zeros((1, self.options))

    def _decide(self, rewards: Floats, usage: Floats) -> int:
        self._keep(rewards, usage)
        self._solve(self.arrived, self.supply, float(self.arrived))
        write_shares(self.program, self.arrived - 1, self.shares)
        uniform = self.rng.random()
        for option in range(self.options):
            uniform -= self.shares[0, option]
            if uniform < 0:
                return option if fits(usage, option, self.stock) else REFUSE
        return REFUSE
