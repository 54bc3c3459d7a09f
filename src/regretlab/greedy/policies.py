"""The transformation of a staged greedy algorithm into an online one, for both kinds of feedback.

It is due to Niazadeh, Golrezaei, Wang, Susan and Badanidiyuru (arXiv 2102.11050). Below, N is the
number of stages, m of choices and r of probes.
"""

import math
import warnings

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, Integers, as_count, as_number, as_option
from regretlab.core.errors import InputError
from regretlab.greedy.guards import detached, require_objective
from regretlab.greedy.learners import Learners
from regretlab.greedy.objectives import Objective, require_unit
from regretlab.greedy.problems import Point, Problem
from regretlab.greedy.protocol import Setting
from regretlab.greedy.stage_games import mean_lead, write_estimate
from regretlab.jit.compiling import compiled, inlined

TUNINGS = ("variance", "slide")


class StagedPolicy:
    """Draws each stage's choice from its learner, and hands out the finished point."""

    def __init__(self, problem: Problem, rng: Generator, rule: str, step: float) -> None:
        self.problem = problem
        self.rng = rng
        self.learners = Learners(problem, rule, step)
        self.chosen = np.zeros(problem.stages, dtype=np.int64)
        self.values = np.zeros((problem.stages, problem.probes))
        self.is_waiting = False

    def choose(self) -> Point:
        self.draw()
        return self.finish()

    def draw(self) -> None:
        self.learners.draw(self.chosen, self.rng)
        self.is_waiting = True

    def finish(self) -> Point:
        return detached(self.problem.finish(self.chosen, self.rng.random() < 0.5))

    def read_probes(self, objective: Objective) -> None:
        """Value every probe before any learner moves, so that a bad value changes nothing."""
        self.require_waiting()
        require_objective(objective)
        for stage in range(self.problem.stages):
            objective.write_probe_values(self.values[stage], self.problem, self.chosen, stage)
        self.is_waiting = False

    def require_waiting(self) -> None:
        if not self.is_waiting:
            raise InputError("feedback must follow a call of choose(), once for each round")


@compiled
class OnlineGreedy(StagedPolicy):
    """The greedy algorithm with a Blackwell learner at each stage, for full information.

    Each stage draws its choice from its learner's distribution. After the round, the learner gets
    the payoff of that distribution at the values of its probes, given the choices drawn before it.
    The learners' `rule` is "hedge", Blackwell's "projection", or "leader", which has no guarantee.
    `step` is Hedge's, by default sqrt(8 ln m / T) for m choices. With the defaults and N stages,
    the stage error is O(N sqrt(T ln m)). So is the expected gamma-regret, if the problem is
    extended robust; on a grid, OPT is the grid's.

    `luck` sums, over rounds and stages, the value of the drawn choice's probe minus its mean under
    the distribution. Its expectation is 0, so regret + luck has the mean of regret, and less noise.
    """

    def __init__(
        self, setting: Setting, rng: Generator, rule: str = "hedge", step: float | None = None
    ) -> None:
        problem = setting.problem
        if step is None:
            step = math.sqrt(8 * math.log(problem.choices) / as_count("horizon", setting.horizon))
        super().__init__(problem, rng, rule, step)
        self.luck = 0.0

    def learn(self, objective: Objective) -> None:
        self.read_probes(objective)
        self.luck += _luck(self.learners.distributions, self.chosen, self.values)
        self.learners.update(0, self.values)


@compiled
class BanditGreedy(StagedPolicy):
    """`OnlineGreedy` for bandit feedback: its learners get unbiased estimates of their payoffs.

    There are N stages, each with m choices and r probes. Each stage in turn explores with
    probability q, the `exploration`. The first that does plays one of its r probes, drawn
    uniformly, and sees its value y. Only its learner is updated, as if that probe were worth r y
    and the others 0. Payoffs are linear in the values, so the mean of this estimate is the true
    payoff.

        tuning      q                                     step
        slide       min(1, (r^2 ln m / T)^(1/3))          sqrt(8 ln m / (q T)) / r
        variance    min(1/(2N), (r ln m / T)^(1/3))       sqrt(2 ln m / (q T r))

    The `tuning` "slide" gives the talk's gamma-regret, O(N r^(2/3) (ln m)^(1/3) T^(2/3)), if the
    problem is extended robust: against any one choice, stage i expects an error of at most

        q T (1 + (1 - q)^-i) / sqrt(8)

    The default tuning, "variance", is ours. It explores less, and its lower regret is measured, not
    proved.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        tuning: str = "variance",
        exploration: float | None = None,
    ) -> None:
        problem = setting.problem
        self.exploration, step = _tune(problem, setting.horizon, tuning, exploration)
        super().__init__(problem, rng, "hedge", step)
        self.explorer = problem.stages
        self.probe = 0

    def choose(self) -> Point:
        self.draw()
        self.explorer = self.draw_explorer()
        if self.explorer == self.problem.stages:
            return self.finish()
        self.probe = int(self.rng.random() * self.problem.probes)
        return detached(self.problem.checked_probe(self.chosen, self.explorer, self.probe))

    def draw_explorer(self) -> int:
        """The stage that explores in this round, or N if none does."""
        stage = 0
        while stage < self.problem.stages and self.rng.random() >= self.exploration:
            stage += 1
        return stage

    def observe(self, reward: float) -> None:
        self.require_waiting()
        require_unit(reward)
        if self.explorer < self.problem.stages:
            write_estimate(self.values[0], self.probe, reward)
            self.learners.update(self.explorer, self.values[:1])
        self.is_waiting = False


@inlined
def _luck(distributions: Floats, chosen: Integers, values: Floats) -> float:
    total = 0.0
    for stage in range(len(chosen)):
        by_choice = values[stage][: distributions.shape[1]]
        total -= mean_lead(distributions[stage], by_choice, by_choice[chosen[stage]])
    return total


def _tune(
    problem: Problem, horizon: int, tuning: str, exploration: float | None
) -> tuple[float, float]:
    """The chance that a stage explores, and the learners' step for that chance."""
    is_slide = as_option("tuning", tuning, TUNINGS) == "slide"
    # A bound on the estimate's second moment: its range squared, or its variance.
    spread = problem.probes**2 if is_slide else problem.probes
    entropy_rate = math.log(problem.choices) / as_count("horizon", horizon)
    if exploration is None:
        most = 1 if is_slide else 1 / (2 * problem.stages)
        exploration = min(most, (spread * entropy_rate) ** (1 / 3))
        if problem.stages * exploration > 0.6:
            warnings.warn(
                "the horizon is so short that the slide tuning explores in most rounds; "
                "regret grows faster than T^(2/3) until T is about 5 N^3 r^2 ln m",
                stacklevel=3,
            )
    else:
        exploration = as_number("exploration", exploration, "positive", most=1)
    if problem.choices == 1:
        return 0.0, 0.0
    step = math.sqrt((8 if is_slide else 2) * entropy_rate / (exploration * spread))
    return exploration, step
