"""Arms on which the default player is judged, its simple rival, and the trial that ranks them."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.jit.compiling import compiled
from regretlab.olp.bandits.instances import Arms, Bernoulli
from regretlab.olp.bandits.optimistic import next_solve
from regretlab.olp.bandits.player import Player, draw_arm, maximise
from regretlab.olp.bandits.protocol import Setting, Start
from regretlab.olp.bandits.simulate import Pulls, play_and_score

_CONCENTRATION = 20.0


def random_arms(horizon: int, seed: int = 0) -> Bernoulli:
    """Ten arms and three resources, with means from 0.1 to 0.9 and a supply of 0.35."""
    means = np.random.default_rng(seed).uniform(0.1, 0.9, (10, 4))
    return Bernoulli(horizon, means[:, 0], means[:, 1:], 0.35)


@compiled
class Adverts(Bernoulli):
    """Ten adverts, clicked with chances from 0.05 to 0.5, with a supply of 0.06.

    Their costs are Beta, with means from 0.02 to 0.2, and so far below the bound of 1.
    """

    def __init__(self, horizon: int, seed: int = 0) -> None:
        rng = np.random.default_rng(seed)
        super().__init__(horizon, rng.uniform(0.05, 0.5, 10), rng.uniform(0.02, 0.2, (10, 1)), 0.06)

    def pull(self, costs: Floats, arm: int, round_index: int, rng: Generator) -> float:
        mean = self.mean_costs[arm, 0]
        costs[0] = rng.beta(_CONCENTRATION * mean, _CONCENTRATION * (1 - mean))
        return 1.0 if rng.random() < self.mean_rewards[arm] else 0.0


@compiled
class Thompson(Player):
    """As often as `Optimistic`, solve for the budgets left with means from Beta posteriors."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting, rng)
        self.means = np.zeros_like(self.totals)
        self.is_allowed = np.ones(len(self.pulls), np.bool_)
        self.next_solve = 0

    def pull(self) -> int:
        if self.played >= self.next_solve:
            for arm in range(len(self.pulls)):
                for column in range(self.means.shape[1]):
                    total = self.totals[arm, column]
                    self.means[arm, column] = self.rng.beta(1 + total, 1 + self.pulls[arm] - total)
                self.gains[0, arm] = self.means[arm, 0]
            to_come = max(self.horizon - self.played, 1)
            maximise(self.program, self.shares, self.gains, self.means, self.left, 1 / to_come)
            self.next_solve = next_solve(self.played, to_come)
        return draw_arm(self.shares[0], self.is_allowed, self.rng.random())

    def learn(self, arm: int, reward: float, costs: ArrayLike) -> None:
        self._count(arm, reward, costs)


@reports("loss")
def loss_trial(
    instance: Arms, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Regret, in percent of the benchmark."""
    score = play_and_score(Pulls(instance, start(instance.setting, policy_rng), world_rng), drawn)
    return {"loss": 100 * score.regret / (instance.setting.horizon * float(drawn["value"]))}
