"""The policy to deploy under bandit feedback: optimism in an additive model, with a fall-back."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_count
from regretlab.core.errors import InputError
from regretlab.greedy.additive import AdditiveModel, write_reserve_prior
from regretlab.greedy.guards import detached
from regretlab.greedy.objectives import require_unit
from regretlab.greedy.policies import BanditGreedy
from regretlab.greedy.problems import (
    EMPTY,
    LIFTS_RESERVE,
    Assortment,
    Point,
    Problem,
    is_about_reserves,
)
from regretlab.greedy.protocol import Setting
from regretlab.jit.compiling import compiled

_MOST_EFFECTS = 2048
_MOST_BIDDERS = 256
_WIDTH = 1.5
_HOLDS = 200
_MODEL, _SCOUT, _FALL_BACK = range(-1, 2)


@compiled
class Optimistic:
    """The default policy under bandit feedback, for assortments, rankings and reserves.

    It is ours. It models the reward as a sum of effects, one for each choice that is made, and
    plays by upper confidence bounds. With the posterior mean and covariance (m, P) of the effects,
    the indicator phi of a point, and the deviation sigma of the rewards so far, it makes two sweeps
    of coordinate ascent on

        phi.m + 1.5 sigma sqrt(phi' P phi ln(1 + (T - t) / (t + 1)))

    and holds that point for 1 + t / 200 rounds. No item is repeated. With `Reserves`, it posts none
    for the first sqrt(T) rounds, and their revenue sets the scale of the prior.

    The model can settle on a wrong point. So with chance 1 / sqrt(T) a round goes to a scout, a
    `BanditGreedy` with the horizon sqrt(T). If sqrt(T) times the scout's reward ever leads all
    reward by T^(3/4) sqrt(2 ln T), a fresh `BanditGreedy` takes over for good. That aims at a
    gamma-regret of O(T^(5/6)), which is measured, not proved. Without `guarded` there is no scout.
    """

    def __init__(self, setting: Setting, rng: Generator, guarded: bool = True) -> None:
        problem, self.rng = setting.problem, rng
        self.horizon = as_count("horizon", setting.horizon)
        root = math.isqrt(self.horizon)
        is_reserves = is_about_reserves(problem, "Optimistic")
        if not is_small_enough(problem):
            raise InputError(
                f"Optimistic takes at most {_MOST_EFFECTS:,} items or {_MOST_BIDDERS} bidders"
            )
        self.offer = _ReserveOffer(problem) if is_reserves else _ItemOffer(problem)
        self.greedies = [BanditGreedy(Setting(each, problem), rng) for each in (root, self.horizon)]
        self.scouting = 1 / root if guarded else 0.0
        self.patience = self.horizon**0.75 * math.sqrt(2 * math.log(self.horizon))
        self.player, self.is_waiting, self.scouts_lead = _MODEL, False, 0.0
        self.hold, self.held, self.held_reward = root if is_reserves else 1, 0, 0.0
        self.rounds, self.mean, self.squares = 0, 0.0, 0.0

    def choose(self) -> Point:
        self.is_waiting = True
        if self.player != _FALL_BACK:
            self.player = _SCOUT if self.rng.random() < self.scouting else _MODEL
        if self.player == _MODEL:
            return detached(self.offer.point)
        return self.greedies[self.player].choose()

    def observe(self, reward: float) -> None:
        if not self.is_waiting:
            raise InputError("feedback must follow a call of choose(), once for each round")
        reward, self.is_waiting = require_unit(reward), False
        self.rounds += 1
        surprise = reward - self.mean
        self.mean += surprise / self.rounds
        self.squares += surprise * (reward - self.mean)
        if self.player == _MODEL:
            self.follow_model(reward)
        else:
            self.greedies[self.player].observe(reward)
        self.scouts_lead += (reward / self.scouting if self.player == _SCOUT else 0.0) - reward
        if self.scouts_lead > self.patience:
            self.player = _FALL_BACK

    def follow_model(self, reward: float) -> None:
        self.held += 1
        self.held_reward += reward
        if self.held >= self.hold:
            deviation = math.sqrt(self.squares / self.rounds) or self.mean or 1.0
            remaining = max(self.horizon - self.rounds, 0) / (self.rounds + 1)
            width = _WIDTH * deviation * math.sqrt(math.log(1 + remaining))
            self.offer.revise(self.held_reward / self.held, self.held, width)
            self.hold, self.held, self.held_reward = 1 + self.rounds // _HOLDS, 0, 0.0


def is_small_enough(problem: Problem) -> bool:
    """The model's memory, and the time of an update, grow as the square of its effects."""
    if problem.shortcut == LIFTS_RESERVE:
        return problem.stages <= _MOST_BIDDERS
    return problem.choices <= _MOST_EFFECTS


@compiled
class _ItemOffer:
    """An effect for each item. In a ranking it fades, as if readers stopped anywhere alike."""

    def __init__(self, problem: Problem) -> None:
        places = np.arange(min(problem.stages, problem.choices))
        fading = 0 if isinstance(problem, Assortment) else 1 / len(places)
        self.model = AdditiveModel(
            np.ones(len(places)) - fading * places, problem.choices, is_shared=True
        )
        self.point = np.full(problem.stages, EMPTY)
        self.point[places] = places

    def revise(self, reward: float, rounds: int, width: float) -> None:
        self.model.update(reward, rounds)
        self.model.improve(width)
        for place in range(len(self.model.held)):
            self.point[place] = self.model.choice(place)


@compiled
class _ReserveOffer:
    """An effect for each bidder and reserve. A large grid is thinned, most at the top."""

    def __init__(self, problem: Problem) -> None:
        bidders, levels = problem.stages, np.arange(problem.choices)
        if bidders * len(levels) > _MOST_EFFECTS:
            thinned = np.geomspace(1, problem.choices, _MOST_EFFECTS // bidders)
            levels = np.unique(thinned.round().astype(int)) - 1
        self.reserves = levels / (problem.choices - 1)
        self.model = AdditiveModel(np.ones(bidders), len(levels), is_shared=False)
        self.point, self.has_prior = np.zeros(bidders), False

    def revise(self, reward: float, rounds: int, width: float) -> None:
        if not self.has_prior:
            scale = max(reward, self.reserves[1]) if reward > 0 else 0.25
            write_reserve_prior(self.model.covariance, self.reserves, scale)
            self.has_prior = True
        self.model.update(reward, rounds)
        self.model.improve(width)
        for bidder in range(len(self.point)):
            self.point[bidder] = self.reserves[self.model.choice(bidder)]
