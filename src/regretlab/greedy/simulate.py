"""The rounds of online optimisation under both kinds of feedback, and their regret."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, PolicyError
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.greedy.learners import stage_error
from regretlab.greedy.objectives import require_unit
from regretlab.greedy.policies import OnlineGreedy
from regretlab.greedy.protocol import BanditPolicy, Policy, Setting, Start
from regretlab.greedy.worlds import World
from regretlab.jit.actions import require_vector
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play

METRICS = ("reward", "benchmark", "regret", "optimum", "gamma_regret")


class History(NamedTuple):
    """What was played and earned in each round."""

    points: Floats
    rewards: Floats


class _Rounds:
    """One policy in one world. The first `recorded` rounds are kept."""

    feedback_method = ""

    def __init__(self, world: World, policy: Any, rng: Generator, recorded: int = 0) -> None:
        if not hasattr(policy, self.feedback_method):
            raise InputError(
                f"{type(policy).__name__} has no method {self.feedback_method!r}; `trial` calls "
                "learn(objective) and `bandit_trial` calls observe(reward)"
            )
        self.world = world
        self.problem = world.setting.problem
        self.policy = policy
        self.rng = rng
        self.reward = 0.0
        self.points = np.zeros((recorded, self.problem.dimension))
        self.rewards = np.zeros(recorded)

    def earn(self, round_index: int) -> float:
        point = self.policy.choose()
        require_vector(point, self.problem.dimension)
        point = np.asarray(point)
        if not self.problem.is_feasible(point):
            raise PolicyError("it played a point that is not feasible")
        self.world.advance(round_index, self.rng)
        reward = require_unit(self.world.objective.value(point))
        self.reward += reward
        if round_index < len(self.rewards):
            self.rewards[round_index] = reward
            for index in range(len(point)):
                self.points[round_index, index] = point[index]
        return reward

    def play_round(self, round_index: int) -> None:
        raise NotImplementedError


@compiled
class FullInformationRounds(_Rounds):
    """The policy sees the round's whole objective."""

    feedback_method = "learn"

    def play_round(self, round_index: int) -> None:
        self.earn(round_index)
        self.policy.learn(self.world.objective)


@compiled
class BanditRounds(_Rounds):
    """The policy sees one number a round."""

    feedback_method = "observe"

    def play_round(self, round_index: int) -> None:
        self.policy.observe(self.earn(round_index))


@reports(*METRICS, "stage_error", "luck")
def trial(
    instance: World, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Play with full information.

    `regret` is the instance's benchmark minus the reward, and `gamma_regret` is gamma OPT minus the
    reward, where OPT is known. `stage_error` and `luck` are reported for `OnlineGreedy`.
    """
    policy = start(instance.setting, policy_rng)
    metrics = play_and_score(FullInformationRounds(instance, policy, world_rng))
    if isinstance(policy, OnlineGreedy):
        metrics |= {"stage_error": stage_error(policy.learners.totals), "luck": policy.luck}
    return metrics


@reports(*METRICS)
def bandit_trial(
    instance: World,
    drawn: Drawn,
    start: Callable[[Setting, Generator], BanditPolicy],
    world_rng: Generator,
    policy_rng: Generator,
) -> Metrics:
    """Play under bandit feedback."""
    return play_and_score(BanditRounds(instance, start(instance.setting, policy_rng), world_rng))


def replay(world: World, policy: Policy | BanditPolicy, rng: Generator | None = None) -> History:
    """Run a started policy through a world, with full information if it has a method `learn`.

    `rng` is the world's, seed 0 by default. Arrivals that come in order do not use it.
    """
    kind = FullInformationRounds if hasattr(policy, "learn") else BanditRounds
    rounds = kind(world, policy, rng or np.random.default_rng(0), recorded=world.setting.horizon)
    _play_out(rounds)
    return History(rounds.points, rounds.rewards)


def _play_out(rounds: _Rounds) -> None:
    try:
        play(rounds, rounds.world.setting.horizon)
    finally:
        rounds.world.objective.focus(0, rounds.world.objective.cases)


def play_and_score(rounds: _Rounds) -> dict[str, float]:
    _play_out(rounds)
    metrics = rounds.world.hindsight() | {"reward": rounds.reward}
    metrics["regret"] = metrics["benchmark"] - rounds.reward
    if "optimum" in metrics:
        metrics["gamma_regret"] = rounds.problem.gamma * metrics["optimum"] - rounds.reward
    return metrics
