"""Earlier algorithms, and naive ones, to set beside the transformation.

Two more are the transformation itself. Streeter and Golovin's with full information is
`OnlineGreedy` on an `Assortment`, and Roughgarden and Wang's for reserve prices, with Hedge as its
learner, is `OnlineGreedy` on `Reserves`.
"""

import math

from numpy.random import Generator

from regretlab.core.arrays import as_count
from regretlab.core.errors import InputError
from regretlab.greedy.objectives import Objective
from regretlab.greedy.policies import BanditGreedy, OnlineGreedy, StagedPolicy
from regretlab.greedy.protocol import Setting
from regretlab.greedy.stage_games import BI_GREEDY, DIRECT
from regretlab.jit.compiling import compiled


@compiled
class Uniform(StagedPolicy):
    """Every stage chooses uniformly at random, under either kind of feedback."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting.problem, rng, "hedge", step=0)
        self.learners.distributions.fill(1 / setting.problem.choices)

    def learn(self, objective: Objective) -> None:
        pass

    def observe(self, reward: float) -> None:
        pass


@compiled
class FollowTheLeader(OnlineGreedy):
    """Every stage backs the choice that has done best so far. Its regret can be linear."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting, rng, rule="leader")


@compiled
class StreeterGolovin(BanditGreedy):
    """Streeter and Golovin's (2008) algorithm for k slots and n items under bandit feedback.

    With probability g = min(1, k (n ln n / T)^(1/3)) it draws a slot and an item uniformly, and
    plays the earlier slots' choices and that item. The item's log-weight in that slot then gains
    eta times the reward, eta = sqrt(2 k n ln n / (g T)). Its gamma-regret is of order T^(2/3). The
    constants in g and eta are ours.
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        if setting.problem.game != DIRECT:
            raise InputError("StreeterGolovin needs a problem with the direct game")
        super().__init__(setting, rng)
        slots, items = self.problem.stages, self.problem.choices
        rate = items * math.log(items) / setting.horizon
        self.exploration = min(1.0, slots * rate ** (1 / 3))
        if items > 1:
            # The estimate that the learners get is the reward times n.
            self.learners.step = math.sqrt(2 * slots * rate / self.exploration) / items

    def draw_explorer(self) -> int:
        if self.rng.random() < self.exploration:
            return int(self.rng.random() * self.problem.stages)
        return self.problem.stages


@compiled
class Balancer(StagedPolicy):
    """Roughgarden and Wang's (2018) algorithm for subsets with full information, as we read it.

    An element is taken with probability P, at first 1/2. If taking it gains a and dropping it gains
    b, then P <- clip(P + ((1 - P) a - P b) / sqrt(T), 0, 1). Its 1/2-regret is O(n sqrt(T)).
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        if setting.problem.game != BI_GREEDY or setting.problem.choices != 2:
            raise InputError("Balancer needs a problem with the bi-greedy game and two choices")
        super().__init__(setting.problem, rng, "hedge", step=0)
        self.step = 1 / math.sqrt(as_count("horizon", setting.horizon))

    def learn(self, objective: Objective) -> None:
        self.read_probes(objective)
        for element in range(self.problem.stages):
            values, distribution = self.values[element], self.learners.distributions[element]
            taking, dropping = values[1] - values[0], values[2] - values[3]
            change = self.step * (distribution[0] * taking - distribution[1] * dropping)
            distribution[1] = min(max(distribution[1] + change, 0.0), 1.0)
            distribution[0] = 1 - distribution[1]
