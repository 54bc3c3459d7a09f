"""The Blackwell learners of a staged greedy algorithm, one for each stage."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Flag, Floats, Integers, as_number, as_option
from regretlab.greedy.problems import Problem
from regretlab.greedy.stage_games import is_flat, respond, write_payoff
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.draws import write_uniforms
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import (
    fill,
    sample_index,
    set_pure,
    set_scaled,
    set_softmax,
)

RULES = ("hedge", "projection", "leader")
_HEDGE, _PROJECTION, _LEADER = range(3)


@compiled
class Learners:
    """Each steers the sum G of its payoff vectors towards the non-negative orthant.

    It forms weights w by its `rule`, and plays the stage game's response to them.

        hedge         w_j proportional to exp(-step G_j)
        projection    w proportional to max(-G, 0), which is Blackwell's own rule
        leader        all weight on the least G_j, which has no guarantee

    With step = sqrt(8 ln m / T), hedge keeps the stage error max_j -G_j below
    (1 + rho^2) sqrt(T ln m / 8) on every path, where rho is 2 for bi-greedy with m > 2 and else 1.
    Projection keeps it O(sqrt(m T)).
    """

    def __init__(self, problem: Problem, rule: str, step: float) -> None:
        self.rule = RULES.index(as_option("rule", rule, RULES))
        self.step = as_number("step", step, "non-negative")
        self.game = problem.game
        self.totals = np.zeros((problem.stages, problem.choices))
        self.distributions = np.zeros_like(self.totals)
        self.payoff, self.uniforms = np.zeros(problem.choices), np.zeros(problem.stages)
        for distribution, totals in zip(self.distributions, self.totals, strict=True):
            _write_distribution(distribution, totals, self.game, self.rule, self.step)

    def draw(self, chosen: Integers, rng: Generator) -> None:
        write_uniforms(self.uniforms, rng)
        _sample(chosen, self.distributions, self.uniforms)

    def update(self, first: int, values: Floats) -> None:
        """Give each learner from `first` on the payoff at its row of probe values."""
        distributions, totals = self.distributions[first:], self.totals[first:]
        _update(distributions, totals, self.payoff, values, self.game, self.rule, self.step)


def stage_error(totals: Floats) -> float:
    """E = sum_i max(E_i, 0), for summed payoffs of stages x choices."""
    return float(np.maximum(-totals.min(axis=1), 0).sum())


@inlined
def _sample(chosen: Integers, distributions: Floats, uniforms: Floats) -> None:
    for stage in range(len(chosen)):
        chosen[stage] = sample_index(distributions[stage], uniforms[stage])


@inlined
def _update(
    distributions: Floats,
    totals: Floats,
    payoff: Floats,
    values: Floats,
    game: int,
    rule: int,
    step: float,
) -> None:
    is_moving = step > 0 or rule != _HEDGE
    for stage in range(len(values)):
        if is_flat(values[stage]):
            continue
        write_payoff(payoff, game, distributions[stage], values[stage])
        if not _add_payoff(totals[stage], payoff) and is_moving:
            _write_distribution(distributions[stage], totals[stage], game, rule, step)


@entrywise
def _add_payoff(totals: Floats, payoff: Floats) -> Flag:
    """Add it, and say whether it is all 0."""
    totals += payoff
    return np.all(payoff == 0)


@inlined
def _write_distribution(weights: Floats, totals: Floats, game: int, rule: int, step: float) -> None:
    if rule == _HEDGE:
        set_softmax(weights, -step, totals)
    elif rule == _PROJECTION:
        _write_shortfalls(weights, totals)
    else:
        _write_leader(weights, totals)
    respond(weights, game)


@inlined
def _write_shortfalls(weights: Floats, totals: Floats) -> None:
    shortfall = _write_negative_parts(weights, totals)
    if shortfall > 0:
        set_scaled(weights, 1 / shortfall, weights)
    else:
        fill(weights, 1 / len(weights))


@entrywise
def _write_negative_parts(parts: Floats, totals: Floats) -> float:
    parts[:] = np.maximum(-totals, 0)
    return np.sum(parts)


@inlined
def _write_leader(weights: Floats, totals: Floats) -> None:
    leader = 0
    for choice in range(len(totals)):
        if totals[choice] < totals[leader]:
            leader = choice
    set_pure(weights, leader)
