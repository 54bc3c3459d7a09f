"""The default policies against their rivals, and instances that are built to mislead them.

A trial plays the rivals too, so that a search can maximise how far a policy falls behind them.
"""

import copy
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_floats, as_number
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.greedy.claims.sampling import thompson
from regretlab.greedy.leaders import GuardedLeader
from regretlab.greedy.objectives import FacilityLocation
from regretlab.greedy.policies import BanditGreedy, OnlineGreedy
from regretlab.greedy.problems import Assortment
from regretlab.greedy.protocol import Setting
from regretlab.greedy.simulate import replay
from regretlab.greedy.worlds import Arrivals, World

_Start = Callable[[Setting, Generator], Any]


@reports("behind_greedy", "behind_leader")
def rival_trial(
    instance: World, drawn: Drawn, start: _Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """How much more `OnlineGreedy` earns with the same draws, and following the leader."""
    leader = functools.partial(OnlineGreedy, rule="leader")
    rivals = {"behind_greedy": OnlineGreedy, "behind_leader": leader}
    return _shortfalls(instance, start, rivals, world_rng, policy_rng)


@reports("behind_greedy", "behind_thompson")
def bandit_rival_trial(
    instance: World, drawn: Drawn, start: _Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """How much more `BanditGreedy` earns, and Thompson sampling at each stage."""
    rivals = {"behind_greedy": BanditGreedy, "behind_thompson": thompson}
    return _shortfalls(instance, start, rivals, world_rng, policy_rng)


def _shortfalls(
    world: World, start: _Start, rivals: dict[str, Any], *streams: Generator
) -> Metrics:
    def reward(each: _Start, world_rng: Generator, policy_rng: Generator) -> float:
        return float(replay(world, each(world.setting, policy_rng), world_rng).rewards.sum())

    earned = {name: reward(rival, *copy.deepcopy(streams)) for name, rival in rivals.items()}
    own = reward(start, *streams)
    return {name: total - own for name, total in earned.items()}


def changing(
    horizon: int, share: float, before: Sequence[float], after: Sequence[float]
) -> Arrivals:
    """One slot. Items have the values `before` for a `share` of the rounds, and then `after`."""
    first = round(as_count("horizon", horizon, most=10**7) * as_number("share", share, most=1))
    values = as_floats("before and after", [before, after], (2, None), "non-negative")
    rounds = np.array([first, horizon - first])
    customers = FacilityLocation(np.repeat(values, rounds, axis=0))
    optimum = (rounds @ values).max() / horizon
    return Arrivals(Assortment(values.shape[1], 1), customers, optimum=optimum)


def foil(horizon: int) -> Arrivals:
    """One slot and two items. Each customer wants the one that the leaders' candidate lacks."""
    return Arrivals(Assortment(2, 1), FacilityLocation(_foiling(horizon)))


@functools.cache
def _foiling(horizon: int) -> Floats:
    setting = Setting(as_count("horizon", horizon, most=10**6), Assortment(2, 1))
    policy = GuardedLeader(setting, np.random.default_rng(0), guarded=False)
    wanting = [FacilityLocation(wants) for wants in np.eye(2)]
    wanted = np.zeros(horizon, np.int64)
    for customer in range(horizon):
        wanted[customer] = 1 - policy.choose()[0]
        policy.learn(wanting[wanted[customer]])
    return np.eye(2)[wanted]
