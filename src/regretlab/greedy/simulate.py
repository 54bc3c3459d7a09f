"""The rounds of online optimisation under both kinds of feedback, and their regret."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, PolicyError
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.greedy.learners import stage_error
from regretlab.greedy.objectives import require_unit
from regretlab.greedy.policies import OnlineGreedy
from regretlab.greedy.protocol import BanditPolicy, Policy, Setting, Start
from regretlab.greedy.worlds import Sampled, World, deferred_hindsight, world_of
from regretlab.jit.actions import require_vector
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play


class Score(NamedTuple):
    """Totals over a run. `optimum` and `gamma_regret` are None where the optimum is not known."""

    reward: float
    benchmark: float
    regret: float
    """The benchmark less the reward."""
    optimum: float | None
    gamma_regret: float | None
    """The problem's gamma times the optimum, less the reward."""


@dataclass(frozen=True, eq=False)
class History:
    """What was played and earned in each round."""

    points: Floats
    rewards: Floats
    _scoring: Callable[[], Score] = field(repr=False)

    @cached_property
    def score(self) -> Score:
        """The run's `Score`. Its benchmark is worked out when this is first read."""
        return self._scoring()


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


@reports(*Score._fields, "stage_error", "luck")
def trial(
    instance: World | Sampled,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Play with full information, and report the `Score`.

    At a checkpoint, the benchmark is the world's for the rounds so far. `stage_error` and `luck`
    are reported for `OnlineGreedy`.
    """
    policy = start(instance.setting, policy_rng)
    rounds = FullInformationRounds(world_of(instance, world_rng), policy, world_rng)

    def measure(_: int) -> Metrics:
        metrics = known_metrics(rounds)
        if isinstance(policy, OnlineGreedy):
            metrics |= {"stage_error": stage_error(policy.learners.totals), "luck": policy.luck}
        return metrics

    return measure_along(checkpoints, instance.setting.horizon, partial(play_on, rounds), measure)


@reports(*Score._fields)
def bandit_trial(
    instance: World | Sampled,
    drawn: Drawn,
    start: Callable[[Setting, Generator], BanditPolicy],
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Play under bandit feedback, and report the `Score`."""
    setting = instance.setting
    rounds = BanditRounds(world_of(instance, world_rng), start(setting, policy_rng), world_rng)
    return measure_along(
        checkpoints, setting.horizon, partial(play_on, rounds), lambda _: known_metrics(rounds)
    )


def replay(
    world: World | Sampled, policy: Policy | BanditPolicy, rng: Generator | None = None
) -> History:
    """Run a started `policy` through `world`, with full information if it has a method `learn`.

    `rng` is the world's. Arrivals that come in order do not use it.
    """
    rng, horizon = rng or np.random.default_rng(), world.setting.horizon
    kind = FullInformationRounds if hasattr(policy, "learn") else BanditRounds
    rounds = kind(world_of(world, rng), policy, rng, recorded=horizon)
    play_on(rounds, horizon)
    scoring = partial(_score, rounds.reward, rounds.problem.gamma, deferred_hindsight(rounds.world))
    return History(rounds.points, rounds.rewards, scoring)


def play_on(rounds: _Rounds, stop: int, start: int = 0) -> None:
    """Play, and leave the objective standing for all its cases again."""
    try:
        play(rounds, stop, start)
    finally:
        rounds.world.objective.focus(0, rounds.world.objective.cases)


def known_metrics(rounds: _Rounds) -> dict[str, float]:
    score = _score(rounds.reward, rounds.problem.gamma, rounds.world.hindsight)
    return {name: value for name, value in score._asdict().items() if value is not None}


def _score(reward: float, gamma: float, hindsight: Callable[[], dict[str, float]]) -> Score:
    best = hindsight()
    optimum = best.get("optimum")
    gamma_regret = None if optimum is None else gamma * optimum - reward
    return Score(reward, best["benchmark"], best["benchmark"] - reward, optimum, gamma_regret)
