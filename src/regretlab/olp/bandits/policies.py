"""The talk's player."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats, as_number
from regretlab.jit.compiling import compiled, inlined
from regretlab.olp.bandits.player import Player, draw_arm, maximise
from regretlab.olp.bandits.protocol import Setting
from regretlab.olp.solver.program import Program

_GROWTH_BETWEEN_TESTS = 1.01
# Keeps rounding from settling a test whose two sides are equal.
_MARGIN = 1e-9


@compiled
class TwoPhase(Player):
    """Find the optimal arms, then spend what is left on them (Li, Sun and Ye, 2021).

    Rewards have means mu and costs have means C, and b is the budget per round. Their upper and
    lower bounds, U and L, are the sample means +- sqrt(`confidence` ln(T) / pulls). The first phase
    pulls the arms in turn. With v = max mu_L.x subject to C_U x <= b, and each time under C_L
    x <= b,

        arm i is optimal        if v > max mu_U.x with x_i = 0
        resource j is spare     if v > max (mu_U + C_Uj).x - b_j

    It ends when these number as many as the resources, time included. The second phase draws an arm
    from the solution of max mu_U.x subject to C_L x <= the budgets left, on the optimal arms.

    Regret is O(log T) if the best mix is unique and not degenerate. The talk gives the two phases,
    and the formulas are our reconstruction. Without `adaptive`, the second phase uses b in place of
    the budgets left.
    """

    def __init__(
        self, setting: Setting, rng: Generator, confidence: float = 2.0, adaptive: bool = True
    ) -> None:
        super().__init__(setting, rng)
        self.width = as_number("confidence", confidence, "positive") * math.log(self.horizon)
        self.adaptive = bool(adaptive)
        self.supply = self.left / self.horizon
        self.lower, self.upper = np.zeros_like(self.totals), np.ones_like(self.totals)
        """The bounds for each arm: its reward, then its costs."""
        self.explored = 0
        self.next_test = 0.0
        self.is_exploring = True
        self.is_optimal = np.zeros(len(self.pulls), np.bool_)
        self.is_spare = np.zeros(1 + len(self.left), np.bool_)
        """Time, then each resource."""

    def pull(self) -> int:
        if self.is_exploring:
            return self.played % len(self.pulls)
        for arm in range(len(self.pulls)):
            self.gains[0, arm] = self.upper[arm, 0] if self.is_optimal[arm] else 0.0
        stock = self.left if self.adaptive else self.supply
        share = 1 / max(self.horizon - self.played, 1) if self.adaptive else 1.0
        maximise(self.program, self.shares, self.gains, self.lower, stock, share)
        return draw_arm(self.shares[0], self.is_optimal, self.rng.random())

    def learn(self, arm: int, reward: float, costs: ArrayLike) -> None:
        self._count(arm, reward, costs)
        _bound(self.lower[arm], self.upper[arm], self.totals[arm], self.pulls[arm], self.width)
        if self.is_exploring:
            self.explored = self.played
            if self.played % len(self.pulls) == 0 and self.played >= self.next_test:
                self.next_test = _GROWTH_BETWEEN_TESTS * self.played
                self.is_exploring = not _identify(
                    self.program,
                    self.is_optimal,
                    self.is_spare,
                    self.lower,
                    self.upper,
                    self.supply,
                )


@compiled
def _identify(
    program: Program,
    is_optimal: Flags,
    is_spare: Flags,
    lower: Floats,
    upper: Floats,
    supply: Floats,
) -> bool:
    """Run the tests of the first phase, and say whether it is over."""
    arms = len(lower)
    gains, shares = np.empty((1, arms)), np.empty((1, arms))
    for arm in range(arms):
        gains[0, arm] = lower[arm, 0]
    assured = maximise(program, shares, gains, upper, supply, 1.0) - _MARGIN
    found = 0
    for excluded in range(arms):
        for arm in range(arms):
            gains[0, arm] = 0.0 if arm == excluded else upper[arm, 0]
        is_optimal[excluded] |= assured > maximise(program, shares, gains, lower, supply, 1.0)
        found += is_optimal[excluded]
    if not found:
        return False
    # A pull costs as much time as the least budget per round.
    time_cost = min(supply)
    for row in range(len(is_spare)):
        for arm in range(arms):
            gains[0, arm] = upper[arm, 0] + (upper[arm, row] if row else time_cost)
        budget = supply[row - 1] if row else time_cost
        is_spare[row] |= assured > maximise(program, shares, gains, lower, supply, 1.0) - budget
        found += is_spare[row]
    return found >= len(is_spare)


@inlined
def _bound(lower: Floats, upper: Floats, totals: Floats, pulls: float, width: float) -> None:
    radius = math.sqrt(width / pulls)
    for index in range(len(totals)):
        lower[index] = max(totals[index] / pulls - radius, 0.0)
        upper[index] = min(totals[index] / pulls + radius, 1.0)
