"""What all players share: the counts, the budgets left, and the program of a mix of arms."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats, as_count, as_each, as_floats, as_number
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.actions import received
from regretlab.jit.compiling import inlined, uncounted
from regretlab.jit.vectors import sample_index
from regretlab.olp.bandits.protocol import Setting
from regretlab.olp.certificate import JITTER
from regretlab.olp.solver.program import Program, empty_program, store
from regretlab.olp.solver.simplex import settle, write_shares


class Player:
    """Rewards and costs are kept in units of their bounds."""

    @labelled(setting=("", "", "resources", "", "resources"))
    def __init__(self, setting: Setting, rng: Generator) -> None:
        self.horizon, arms = as_count("horizon", setting.horizon), as_count("arms", setting.arms)
        budgets = as_floats("budgets", setting.budgets, (None,), "positive")
        self.reward_bound = as_number("reward_bound", setting.reward_bound, "positive")
        self.cost_bounds = as_each("cost_bounds", setting.cost_bounds, len(budgets), "positive")
        self.rng = rng
        self.left = budgets / self.cost_bounds
        self.pulls, self.totals = np.zeros(arms), np.zeros((arms, 1 + len(budgets)))
        """For each arm: its rewards, then its costs."""
        self.played = 0
        self.program = empty_program(1, arms, len(budgets), JITTER)
        self.gains, self.shares = np.zeros((2, 1, arms))

    def _count(self, arm: int, reward: float, costs: ArrayLike) -> Floats:
        """Check a pull and add it to the totals. Return its costs as an array."""
        spent = np.asarray(received(self, costs, "resources"), np.float64)
        if not 0 <= arm < len(self.pulls) or arm != int(arm):
            raise InputError("arm must be the index of an arm")
        if not 0 <= reward <= self.reward_bound:
            raise InputError("reward must be from 0 to the setting's reward_bound")
        if spent.shape != self.left.shape:
            raise InputError("costs must have one entry for each resource")
        _spend(self.left, self.totals[arm], spent, self.cost_bounds)
        self.totals[arm, 0] += reward / self.reward_bound
        self.pulls[arm] += 1
        self.played += 1
        return spent


@uncounted
def maximise(
    program: Program, shares: Floats, gains: Floats, bounds: Floats, stock: Floats, share: float
) -> float:
    """The best mix of arms with these gains, and with the costs in `bounds`."""
    store(program, 0, gains, bounds[None, :, 1:])
    settle(program, 1, stock, share, True)
    write_shares(program, 0, shares)
    value = 0.0
    for arm in range(gains.shape[1]):
        value += gains[0, arm] * shares[0, arm]
    return value


@inlined
def draw_arm(shares: Floats, is_allowed: Flags, uniform: float) -> int:
    """An arm in proportion to `shares` or, if all are zero, any allowed one."""
    total = 0.0
    for arm in range(len(shares)):
        total += shares[arm]
    if total == 0:
        for arm in range(len(shares)):
            shares[arm] = is_allowed[arm]
            total += shares[arm]
    return sample_index(shares, uniform * total)


@inlined
def _spend(left: Floats, totals: Floats, costs: Floats, cost_bounds: Floats) -> None:
    for resource in range(len(left)):
        if not 0 <= costs[resource] <= cost_bounds[resource]:
            raise InputError("costs must be from 0 to the setting's cost_bounds")
    for resource in range(len(left)):
        cost = costs[resource] / cost_bounds[resource]
        left[resource] = max(left[resource] - cost, 0.0)
        totals[1 + resource] += cost
