"""Worlds: how each round's objective comes about, and what was possible in hindsight."""

import copy
from collections.abc import Callable
from itertools import pairwise
from typing import Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number, require
from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.greedy.guards import require_objective
from regretlab.greedy.objectives import FacilityLocation, Objective
from regretlab.greedy.offline import brute_force, solve
from regretlab.greedy.problems import Assortment, Point, Problem
from regretlab.greedy.protocol import Setting
from regretlab.jit.compiling import compiled
from regretlab.jit.draws import write_many_uniforms
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import sample_index

# Up to this many candidates, a trial finds the optimum in hindsight by brute force.
FEW_CANDIDATES = 2000


class World(Protocol):
    """An instance for `trial`, `bandit_trial` and `replay`. It gives each round its objective."""

    @property
    def setting(self) -> Setting: ...

    @property
    def objective(self) -> Objective: ...

    def draw(self, rng: Generator) -> Drawn: ...

    def advance(self, round_index: int, rng: Generator) -> None:
        """Make `objective` this round's. Round 0 starts a new run."""

    def hindsight(self) -> dict[str, float]:
        """The `benchmark` for regret and, if known, the `optimum`, summed over the run so far."""


class _World:
    def __init__(self, problem: Problem, horizon: int) -> None:
        self.problem = problem
        self.horizon = as_count("horizon", horizon)

    @property
    def setting(self) -> Setting:
        return Setting(self.horizon, self.problem)

    def draw(self, rng: Generator) -> Drawn:
        return {}


@compiled
class Arrivals(_World):
    """A world in which the cases of an `objective`, such as customers, arrive `batch` at a time.

    `problem` gives the feasible points. The cases come once and in order, or over again if the
    `horizon` is longer. With `frequencies`, each round draws a batch in proportion to them.

    `optimum` and `benchmark` are values per round, where a closed form gives them. The benchmark is
    otherwise the optimum if that is given, or else the offline greedy solution in hindsight.
    """

    def __init__(
        self,
        problem: Problem,
        objective: Objective,
        horizon: int | None = None,
        batch: int = 1,
        frequencies: ArrayLike | None = None,
        optimum: float | None = None,
        benchmark: float | None = None,
    ) -> None:
        require_objective(objective)
        self.batch = as_count("batch", batch)
        batches, left_over = divmod(objective.cases, self.batch)
        if left_over:
            raise InputError(f"batch must divide the {objective.cases} cases, and {batch} does not")
        super().__init__(problem, batches if horizon is None else horizon)
        self.objective = objective
        self.probabilities: Floats = np.zeros(0)
        if frequencies is not None:
            frequencies = as_floats("frequencies", frequencies, (batches,), "positive")
            self.probabilities = frequencies / frequencies.sum()
        self.visits = np.zeros(batches, dtype=np.int64)
        known = {"optimum": optimum, "benchmark": optimum if benchmark is None else benchmark}
        self.known = {
            name: as_number(name, value) for name, value in known.items() if value is not None
        }

    def advance(self, round_index: int, rng: Generator) -> None:
        if round_index == 0:
            self.visits.fill(0)
        if len(self.probabilities):
            arrival = sample_index(self.probabilities, rng.random())
        else:
            arrival = round_index % len(self.visits)
        self.visits[arrival] += 1
        self.objective.focus(arrival * self.batch, (arrival + 1) * self.batch)

    def hindsight(self) -> dict[str, float]:
        values = dict(self.known)
        realised = self.objective
        realised.focus(0, realised.cases)
        if not values.keys() >= {"optimum", "benchmark"} and np.ptp(self.visits):
            realised = _Realised(self.objective, self.batch, self.visits)
        if "benchmark" not in values:
            # Bi-greedy draws its choices, and every algorithm must meet the same benchmark.
            values["benchmark"] = solve(self.problem, realised, np.random.default_rng(0)).value
        if "optimum" not in values and self.problem.candidates()[0] <= FEW_CANDIDATES:
            values["optimum"] = brute_force(self.problem, realised).value
        return {name: value * int(self.visits.sum()) for name, value in values.items()}


class _Realised(Objective):
    """The mean of a run's objectives, each batch counted as often as it came."""

    def __init__(self, objective: Objective, batch: int, visits: Integers) -> None:
        super().__init__()
        self.objective = objective
        edges = np.flatnonzero(np.diff(visits, prepend=-1, append=-1))
        # Neighbouring batches that came equally often are valued together.
        self.spans = [
            (int(first * batch), int(last * batch), visits[first:last].sum() / visits.sum())
            for first, last in pairwise(edges)
        ]

    def value(self, point: Point) -> float:
        total = 0.0
        for first, last, share in self.spans:
            self.objective.focus(first, last)
            total += share * self.objective.value(point)
        self.objective.focus(0, self.objective.cases)
        return total


@compiled
class Coins(_World):
    """A world with one customer a round, who likes item i with probability `means[i]`.

    Her likes are independent. The benchmark is the best single item in hindsight or, with more
    `slots`, the expected value of the best assortment.
    """

    def __init__(self, horizon: int, means: ArrayLike, slots: int = 1) -> None:
        self.means = as_floats("means", means, (None,), "non-negative")
        require("means", self.means, self.means <= 1, "in [0, 1]")
        super().__init__(Assortment(len(self.means), slots), horizon)
        self.objective = FacilityLocation(self.means)
        self.likes = np.zeros_like(self.means)
        self.rounds = self.horizon

    def advance(self, round_index: int, rng: Generator) -> None:
        if round_index == 0:
            self.likes.fill(0.0)
        self.rounds = round_index + 1
        write_many_uniforms(self.objective.utilities[0], rng)
        _toss(self.objective.utilities[0], self.means, self.likes)

    def hindsight(self) -> dict[str, float]:
        if self.problem.stages == 1:
            return dict.fromkeys(("optimum", "benchmark"), float(self.likes.max()))
        missed = np.prod(np.sort(1 - self.means)[: self.problem.stages])
        return {"benchmark": self.rounds * float(1 - missed)}


@entrywise
def _toss(coins: Floats, means: Floats, heads: Floats) -> None:
    """Turn uniform numbers into 0s and 1s, and count the 1s."""
    coins[:] = np.where(coins < means, 1, 0)
    heads += coins


class Sampled(_World):
    """The base class for a world of your own. Subclass it and define `sample`.

    `problem` gives the feasible points. The benchmark is the offline greedy solution in hindsight.
    """

    def __init__(self, horizon: int, problem: Problem) -> None:
        super().__init__(problem, horizon)

    def sample(self, rng: Generator) -> Objective:
        """An objective with `horizon` cases, such as customers, in order of arrival."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(rng)")


def world_of(instance: World | Sampled, rng: Generator) -> World:
    """The world of one run."""
    if not isinstance(instance, Sampled):
        return instance
    world = Arrivals(instance.problem, instance.sample(rng))
    if world.horizon != instance.horizon:
        raise InputError(f"sample must give {instance.horizon:,} cases, not {world.horizon:,}")
    return world


def deferred_hindsight(world: World) -> Callable[[], dict[str, float]]:
    """`hindsight` for the run just ended. Solving a table can take far longer than playing it."""
    if not isinstance(world, Arrivals):
        return world.hindsight().copy
    ended = copy.copy(world)
    ended.visits = world.visits.copy()
    return ended.hindsight
