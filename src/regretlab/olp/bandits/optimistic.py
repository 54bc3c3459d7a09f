"""The player to deploy."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import compiled, inlined
from regretlab.olp.bandits.player import Player, draw_arm, maximise
from regretlab.olp.bandits.protocol import Setting

_ROUNDING = 1e-12


@compiled
class Optimistic(Player):
    """The default player. It pulls each arm once, then follows the best mix for optimistic means.

    There are K arms, and t of T rounds have been played. For the reward and for each cost, an arm
    has n pulls with sum S and sum of squares Q. Let a and b be the averages over arms of S/n and
    Q/n, and v = b - a^2, or a quarter of the squared bound if that is 0. Each arm borrows one pull
    from the others:

        mu  = (S + a) / (n + 1)
        z^2 = ((Q + b + v + c L) / (n + 1) - mu^2) L / (n + 1),   L = ln(1 + (T - t) / (K n))

    As in Bernstein's inequality, c = max(2v, (v/a)^2) keeps a run of equal outcomes from ruling an
    arm out. Where outcomes are mostly 0, v/a is about the size of the others.

    It maximises (mu + z).x, with costs max(mu - z, 0) within the budgets left for each round left
    and sum(x) <= 1, and draws in proportion to x. It solves again after 1 + min(t, T - t) / 200
    pulls. The policy is ours, and its regret is measured and not proved.
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting, rng)
        self.squares, self.bounds = np.zeros_like(self.totals), np.zeros_like(self.totals)
        self.is_allowed = np.ones(len(self.pulls), np.bool_)
        self.tried = 0
        self.next_solve = 0

    def pull(self) -> int:
        while self.tried < len(self.pulls):
            if self.pulls[self.tried] == 0:
                return self.tried
            self.tried += 1
        if self.played >= self.next_solve:
            to_come = max(self.horizon - self.played, 1)
            _write_bounds(
                self.gains[0], self.bounds, self.totals, self.squares, self.pulls, to_come
            )
            maximise(self.program, self.shares, self.gains, self.bounds, self.left, 1 / to_come)
            self.next_solve = next_solve(self.played, to_come)
        return draw_arm(self.shares[0], self.is_allowed, self.rng.random())

    def learn(self, arm: int, reward: float, costs: ArrayLike) -> None:
        spent = self._count(arm, reward, costs)
        _add_squares(self.squares[arm], reward / self.reward_bound, spent, self.cost_bounds)


@inlined
def next_solve(played: int, to_come: int) -> int:
    """The round of the next solve. Solves are densest near both ends, where the mix moves most."""
    return played + 1 + min(played, to_come) // 200


@inlined
def _add_squares(squares: Floats, reward: float, costs: Floats, cost_bounds: Floats) -> None:
    squares[0] += reward * reward
    for resource in range(len(costs)):
        cost = costs[resource] / cost_bounds[resource]
        squares[1 + resource] += cost * cost


@compiled
def _write_bounds(
    gains: Floats, bounds: Floats, totals: Floats, squares: Floats, pulls: Floats, to_come: int
) -> None:
    """The upper bounds of the rewards, and the lower bounds of the costs."""
    arms = len(pulls)
    for column in range(totals.shape[1]):
        common = common_square = 0.0
        for arm in range(arms):
            common += totals[arm, column] / (pulls[arm] * arms)
            common_square += squares[arm, column] / (pulls[arm] * arms)
        spread = common_square - common * common
        jump = spread / common if common > 0 else 0.0
        if spread <= _ROUNDING * common_square:
            spread = 0.25
        for arm in range(arms):
            weight = pulls[arm] + 1
            mean = (totals[arm, column] + common) / weight
            caution = math.log1p(to_come / (arms * pulls[arm]))
            borrowed = common_square + spread + max(2 * spread, jump * jump) * caution
            variance = (squares[arm, column] + borrowed) / weight - mean * mean
            width = math.sqrt(max(variance, 0.0) / weight * caution)
            bounds[arm, column] = max(mean - width, 0.0)
            if column == 0:
                gains[arm] = mean + width
