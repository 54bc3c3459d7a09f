"""The rounds of bandits with knapsacks, and their regret."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, Integers, as_each
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.jit.actions import handed, require_index
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.jit.vectors import dot
from regretlab.olp.bandits.instances import Arms
from regretlab.olp.bandits.protocol import Policy, Start


@compiled
class Pulls:
    """One player at one set of arms. Once a budget is too low, the rounds pass unused."""

    def __init__(self, arms: Arms, policy: Policy, rng: Generator, record: bool = False) -> None:
        self.arms = arms
        self.policy = policy
        self.rng = rng
        self.left = np.array(arms.setting.budgets, np.float64)
        self.cost_bounds = as_each(
            "cost_bounds", arms.setting.cost_bounds, len(self.left), "non-negative"
        )
        self.costs = np.zeros_like(self.left)
        self.counts = np.zeros(arms.setting.arms)
        self.reward = 0.0
        kept = arms.setting.horizon if record else 0
        self.past_arms, self.past_reward = np.zeros(kept, np.int64), np.zeros(kept)

    def play_round(self, round_index: int) -> None:
        for resource in range(len(self.left)):
            if self.left[resource] < self.cost_bounds[resource]:
                return
        chosen = self.policy.pull()
        require_index(chosen, len(self.counts))
        arm = int(chosen)
        reward = self.arms.pull(self.costs, arm, round_index, self.rng)
        for resource in range(len(self.left)):
            self.left[resource] -= self.costs[resource]
        self.counts[arm] += 1
        self.reward += reward
        if round_index < len(self.past_arms):
            self.past_arms[round_index], self.past_reward[round_index] = arm, self.reward
        self.policy.learn(arm, reward, handed(self.policy, self.costs))


class Score(NamedTuple):
    """The result of a run, measured against the horizon times the value of the best mix."""

    regret: float
    """The reduced costs of the pulls, plus the time and budgets left at their dual prices.

    On independent rounds it has the mean of `realised_regret`, without its noise of sqrt(T).
    """
    realised_regret: float
    """The benchmark less the rewards received."""


class History(NamedTuple):
    """One run, with a row for each pull."""

    arms: Integers
    reward: Floats
    """The running total of reward."""
    budgets_left: Floats
    benchmark: float
    score: Score


def run(arms: Arms, policy: Policy, rng: Generator | None = None) -> History:
    """Run a newly started `policy` on `arms`, and keep every pull."""
    rng = rng or np.random.default_rng()
    drawn = arms.draw(rng)
    pulls = Pulls(arms, policy, rng, record=True)
    score = play_and_score(pulls, drawn)
    made, benchmark = int(pulls.counts.sum()), arms.setting.horizon * float(drawn["value"])
    return History(pulls.past_arms[:made], pulls.past_reward[:made], pulls.left, benchmark, score)


@reports(*Score._fields)
def trial(
    instance: Arms,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Play until time or a budget runs out, and report the `Score`.

    At a checkpoint t, the benchmark is t times the value of the best mix.
    """
    pulls = Pulls(instance, start(instance.setting, policy_rng), world_rng)
    return measure_along(
        checkpoints,
        instance.setting.horizon,
        partial(play, pulls),
        lambda rounds: _score(pulls, drawn, rounds)._asdict(),
    )


def play_and_score(pulls: Pulls, drawn: Drawn) -> Score:
    play(pulls, horizon := pulls.arms.setting.horizon)
    return _score(pulls, drawn, horizon)


def _score(pulls: Pulls, drawn: Drawn, rounds: int) -> Score:
    setting = pulls.arms.setting
    left = pulls.left - np.asarray(setting.budgets) * (1 - rounds / setting.horizon)
    unused = drawn["time_price"] * (rounds - pulls.counts.sum()) + dot(drawn["prices"], left)
    regret = dot(drawn["reduced_costs"], pulls.counts) + float(unused)
    return Score(regret, rounds * float(drawn["value"]) - float(pulls.reward))
