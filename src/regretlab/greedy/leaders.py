"""The policy to deploy with full information: follow a leader, under OnlineGreedy's guard."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.greedy.guards import detached
from regretlab.greedy.neighbours import ItemSwaps, ReserveMoves
from regretlab.greedy.objectives import Objective
from regretlab.greedy.policies import OnlineGreedy
from regretlab.greedy.problems import Point, is_about_reserves
from regretlab.greedy.protocol import Setting
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import leader_of, set_scaled

_LEADERS = 4
_LEAST_MEMORY = 32


@compiled
class GuardedLeader:
    """The default policy with full information, for assortments, rankings and reserves.

    It is ours, and keeps four leaders, each a local search on the rounds so far. Leader i = 0, ...,
    3 remembers about the last w = max(t / 4^i, 32) rounds. It sums what each change of one of its
    choices would have earned. Every w / 32 rounds it moves by those sums, and discounts them. The
    candidate is the leader that has earned most.

    `OnlineGreedy` runs in the background as a guard. Let g be its reward in a round, h the
    candidate's, and y that of the point played. Then

        D = sum (g - y),   V = sum (g - h)^2,   and the candidate is played while D <= sqrt(V).

    D grows only while it is at most sqrt(V) <= sqrt(T). So on every sequence the reward is at least
    OnlineGreedy's less sqrt(T) + 1, and its gamma-regret keeps the same order. Without `guarded`,
    the candidate is always played, and regret can be linear.
    """

    def __init__(self, setting: Setting, rng: Generator, guarded: bool = True) -> None:
        kind = ReserveMoves if is_about_reserves(setting.problem, "GuardedLeader") else ItemSwaps
        self.leaders = kind(setting.problem, _LEADERS)
        self.guard, self.guarded = OnlineGreedy(setting, rng), bool(guarded)
        self.earned, self.waited = np.zeros((2, _LEADERS))
        self.guard_point = self.leaders.points[0].copy()
        self.rounds = self.candidate = 0
        self.deficit = self.variation = 0.0

    def choose(self) -> Point:
        point = self.guard.choose()
        for stage in range(len(point)):
            self.guard_point[stage] = point[stage]
        return detached(
            self.leaders.points[self.candidate] if self.trusts_candidate() else self.guard_point
        )

    def trusts_candidate(self) -> bool:
        return not self.guarded or self.deficit <= math.sqrt(self.variation)

    def learn(self, objective: Objective) -> None:
        self.leaders.require_fitting(objective)
        self.guard.learn(objective)
        self.rounds += 1
        guard_reward = objective.value(self.guard_point)
        for leader in range(_LEADERS):
            reward = objective.value(self.leaders.points[leader])
            self.earned[leader] += reward
            if leader == self.candidate:
                self.deficit += (guard_reward - reward) * self.trusts_candidate()
                self.variation += (guard_reward - reward) * (guard_reward - reward)
            self.leaders.add_gains(leader, objective)
            self.waited[leader] += 1
            memory = max(self.rounds >> 2 * leader, _LEAST_MEMORY)
            if self.waited[leader] * _LEAST_MEMORY >= memory:
                self.leaders.move(leader)
                sums: Floats = self.leaders.sums[leader]
                for stage in range(len(sums)):
                    set_scaled(sums[stage], 1 - self.waited[leader] / memory, sums[stage])
                self.waited[leader] = 0
        self.candidate = leader_of(self.earned, self.candidate)
