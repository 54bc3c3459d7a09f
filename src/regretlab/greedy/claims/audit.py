"""Trials for the stage error. Under bandit feedback the learner itself cannot see it."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.greedy.learners import stage_error
from regretlab.greedy.policies import OnlineGreedy, StagedPolicy
from regretlab.greedy.protocol import BanditPolicy, Policy, Setting
from regretlab.greedy.simulate import (
    BanditRounds,
    FullInformationRounds,
    Score,
    known_metrics,
    play_on,
)
from regretlab.greedy.stage_games import write_payoff
from regretlab.greedy.worlds import World
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled

AUDIT_CHANCE = 1 / 16


@compiled
class AuditedRounds(BanditRounds):
    """Bandit rounds. In a random few, the true payoffs are summed out of the policy's sight."""

    def __init__(self, world: World, policy: StagedPolicy, rng: Generator) -> None:
        super().__init__(world, policy, rng)
        # A stream of its own leaves the arrivals as they are without an audit.
        self.audit_rng = rng.spawn(1)[0]
        self.totals = np.zeros_like(policy.learners.totals)
        self.values = np.zeros(policy.problem.probes)
        self.payoff = np.zeros(policy.problem.choices)

    def play_round(self, round_index: int) -> None:
        reward = self.earn(round_index)
        if self.audit_rng.random() < AUDIT_CHANCE:
            problem, distributions = self.policy.problem, self.policy.learners.distributions
            for stage in range(problem.stages):
                self.world.objective.write_probe_values(
                    self.values, problem, self.policy.chosen, stage
                )
                write_payoff(self.payoff, problem.game, distributions[stage], self.values)
                add_scaled(self.totals[stage], 1 / AUDIT_CHANCE, self.payoff)
        self.policy.observe(reward)


@reports(*Score._fields, "stage_error")
def audited_bandit_trial(
    instance: World,
    drawn: Drawn,
    start: Callable[[Setting, Generator], BanditPolicy],
    world_rng: Generator,
    policy_rng: Generator,
) -> Metrics:
    """`bandit_trial`. A built-in policy's stage error is estimated from 1 round in 16."""
    rounds = _bandit_rounds(instance, start(instance.setting, policy_rng), world_rng)
    play_on(rounds, instance.setting.horizon)
    return known_metrics(rounds) | _error_of(rounds)


@reports("reward", "stage_error")
def error_trial(
    instance: World,
    drawn: Drawn,
    start: Callable[[Setting, Generator], Policy | BanditPolicy],
    world_rng: Generator,
    policy_rng: Generator,
) -> Metrics:
    """Either kind of feedback, without the benchmark, which can cost far more than the run."""
    policy = start(instance.setting, policy_rng)
    kind = FullInformationRounds if hasattr(policy, "learn") else _bandit_rounds
    rounds = kind(instance, policy, world_rng)
    play_on(rounds, instance.setting.horizon)
    return {"reward": rounds.reward} | _error_of(rounds)


def _bandit_rounds(world: World, policy: object, rng: Generator) -> BanditRounds:
    if isinstance(policy, StagedPolicy):
        return AuditedRounds(world, policy, rng)
    return BanditRounds(world, policy, rng)


def _error_of(rounds: BanditRounds | FullInformationRounds) -> dict[str, float]:
    if isinstance(rounds, AuditedRounds):
        return {"stage_error": stage_error(rounds.totals)}
    if isinstance(rounds.policy, OnlineGreedy):
        return {"stage_error": stage_error(rounds.policy.learners.totals)}
    return {}
