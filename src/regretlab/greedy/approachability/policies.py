"""Players."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_floats, as_number
from regretlab.core.errors import InputError
from regretlab.greedy.approachability.minimax import write_minimax
from regretlab.greedy.approachability.protocol import Setting
from regretlab.greedy.guards import detached
from regretlab.jit.actions import received
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import LARGEST_FLOAT, dot, is_within, set_softmax


@compiled
class Approacher:
    """Approachability by no-regret learning of a direction (Abernethy, Bartlett and Hazan, 2011).

        direction   w_t proportional to sinh(step G), for G the sum of the earlier r - s
        aim         s_t = argmax over S of w_t.s
        mix         x_t = argmin_x max_y w_t.r(x, y)

    This is Hedge over the 2d signed coordinates. If S can be approached then w_t.r_t <= w_t.s_t, so
    unless you give a `step`, the average ends within `guarantee` = D sqrt(2 ln(2d) / T) of S on
    every path. D is the largest gap in a coordinate between a payoff and an aim.

    If some round's game is worth more than w_t.s_t, the opponent can keep every player away from S.
    `separation` is the largest such distance met so far.
    """

    def __init__(self, setting: Setting, rng: Generator, step: float | None = None) -> None:
        dimension = setting.target.dimension
        self.payoffs = as_floats("payoffs", setting.payoffs, (None, None, dimension))
        actions, replies, _ = self.payoffs.shape
        lowest, highest = self.payoffs.min(axis=(0, 1)), self.payoffs.max(axis=(0, 1))
        self.target = setting.target.near(lowest, highest)
        self.aim = np.zeros(dimension)
        self.direction = np.zeros(dimension)
        diameter = self._diameter(lowest, highest)
        accuracy = math.sqrt(2 * math.log(2 * dimension) / as_count("horizon", setting.horizon))
        self.guarantee = diameter * accuracy
        if step is None:
            step = accuracy / diameter if diameter > 0 else 0.0
        self.step = as_number("step", step, "non-negative")
        self.separation = 0.0
        self.totals = np.zeros(2 * dimension)
        self.weights = np.zeros(2 * dimension)
        self.distribution = np.zeros(actions)
        self.tableau = np.zeros((replies + 1, actions + 1))
        self.labels = np.zeros(actions + replies, dtype=np.int64)

    def mix(self) -> Floats:
        length = _write_direction(self.direction, self.weights, self.totals, self.step)
        self.target.write_furthest(self.aim, self.direction)
        _write_costs(self.tableau, self.payoffs, self.direction)
        value = write_minimax(self.distribution, self.tableau, self.labels)
        if length > 0:
            self.separation = max(self.separation, (value - dot(self.direction, self.aim)) / length)
        return detached(self.distribution)

    def learn(self, payoff: Floats) -> None:
        earned = np.asarray(received(self, payoff, "coordinates"), np.float64)
        if earned.shape != self.aim.shape:
            raise InputError("a payoff must have an entry for each coordinate of the target")
        if not is_within(earned, -LARGEST_FLOAT, LARGEST_FLOAT):
            raise InputError("a payoff must be finite")
        _add_misses(self.totals, earned, self.aim)

    def _diameter(self, lowest: Floats, highest: Floats) -> float:
        diameter, axis, point = 0.0, np.zeros_like(lowest), np.zeros_like(lowest)
        for index in range(len(axis)):
            for sign, opposite in ((1, lowest), (-1, highest)):
                axis[index] = sign
                self.target.write_furthest(point, axis)
                diameter = max(diameter, float(sign * (point[index] - opposite[index])))
            axis[index] = 0
        return diameter


@compiled
def _write_direction(direction: Floats, weights: Floats, totals: Floats, step: float) -> float:
    """Set `direction` to w, and return its 1-norm."""
    set_softmax(weights, step, totals)
    length = 0.0
    for index in range(len(direction)):
        direction[index] = weights[index] - weights[len(direction) + index]
        length += abs(direction[index])
    return length


@compiled
def _write_costs(tableau: Floats, payoffs: Floats, direction: Floats) -> None:
    for action in range(payoffs.shape[0]):
        for reply in range(payoffs.shape[1]):
            tableau[reply, action] = dot(payoffs[action, reply], direction)


@compiled
def _add_misses(totals: Floats, payoff: Floats, aim: Floats) -> None:
    """The second half of `totals` is the negative of the first."""
    for index in range(len(aim)):
        totals[index] += payoff[index] - aim[index]
        totals[len(aim) + index] = -totals[index]
