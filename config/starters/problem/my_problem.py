"""A problem of your own: here, a bandit. Change it, and run the study again."""

import math

import numpy as np

from regretlab import compiled, play


class Arms:
    """The instance. All algorithms face what `draw` returns."""

    def __init__(self, horizon, means):
        self.horizon, self.means = horizon, means

    def draw(self, rng):
        return {"means": rng.permutation(self.means)}


@compiled
class UCB1:
    """Pull each arm once, then the one with the highest mean + sqrt(width log(t) / pulls)."""

    def __init__(self, setting, rng, width=2.0):
        self.width = float(width)
        self.wins, self.pulls = np.zeros((2, setting["arms"]))

    def choose(self, t):
        if t < len(self.pulls):
            return t
        return np.argmax(self.wins / self.pulls + np.sqrt(self.width * math.log(t) / self.pulls))

    def learn(self, arm, reward):
        self.wins[arm] += reward
        self.pulls[arm] += 1


@compiled
class Pulls:
    """The rules of one round. `play` runs it as machine code if the policy is compiled too."""

    def __init__(self, means, policy, rng):
        self.means, self.policy, self.rng = means, policy, rng
        self.best, self.regret = means.max(), 0.0

    def play_round(self, t):
        arm = self.policy.choose(t)
        self.policy.learn(arm, self.rng.random() < self.means[arm])
        self.regret += self.best - self.means[arm]


def trial(instance, drawn, start, world_rng, policy_rng):
    """One run of one algorithm. The study can use each metric that it returns."""
    policy = start({"arms": len(drawn["means"])}, policy_rng)
    run = Pulls(drawn["means"], policy, world_rng)
    play(run, instance.horizon)
    return {"regret": run.regret}
