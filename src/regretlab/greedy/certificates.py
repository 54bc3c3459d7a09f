"""Tests, on small cases, of what the transformation assumes about a staged greedy algorithm."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, Integers, as_count
from regretlab.greedy.objectives import Objective
from regretlab.greedy.offline import brute_force, expected_value
from regretlab.greedy.problems import Problem
from regretlab.greedy.stage_games import payoff_matrix, respond, write_estimate, write_payoff

TOLERANCE = 1e-9
SEARCH_STEPS = 40


class ProblemCheck(NamedTuple):
    """The worst that `check_problem` found. It can refute a problem, but not prove it right."""

    certificate_slack: float
    """The least reward less what `gamma` and `delta` promise for it. It must not be negative."""
    estimator_bias: float
    """The largest gap between a payoff and the mean of its bandit estimate. It must be 0."""
    halfspace_margin: float
    """The least weighted payoff of a stage's response to random weights. It must not be negative.
    """

    @property
    def failures(self) -> list[str]:
        """A sentence for each test that failed."""
        gaps = {
            "The certificate fails by {:.3g}: gamma is too high, delta is too low, or the "
            "algorithm is not extended robust.": -self.certificate_slack,
            "The bandit estimate is off by {:.3g}: a probe depends on more than the earlier "
            "choices, or write_probe_values disagrees with value.": self.estimator_bias,
            "A stage's response misses its halfspace by {:.3g}: the objective is not "
            "submodular.": -self.halfspace_margin,
        }
        return [sentence.format(gap) for sentence, gap in gaps.items() if gap > TOLERANCE]


def check_problem(
    problem: Problem,
    draw_objective: Callable[[Generator], Objective],
    sequences: int = 50,
    rng: Generator | None = None,
) -> ProblemCheck:
    """Test, on small cases, what the online transformation assumes about a `problem` of your own.

    It looks for a counterexample among `sequences` random sequences of rounds.
    `draw_objective(rng)` gives one sequence, with a case for each round; about six cases are
    enough. The problem must be small enough for brute force.
    """
    rng = rng or np.random.default_rng()
    slacks, biases, margins = [], [], []
    for _ in range(as_count("sequences", sequences)):
        objective = draw_objective(rng)
        slacks.append(least_certificate_slack(problem, objective, rng))
        case = int(rng.integers(objective.cases))
        objective.focus(case, case + 1)
        for stage in range(problem.stages):
            bias, margin = _check_stage(problem, objective, stage, rng)
            biases.append(bias)
            margins.append(margin)
        objective.focus(0, objective.cases)
    return ProblemCheck(min(slacks), max(biases), min(margins))


def least_certificate_slack(problem: Problem, objective: Objective, rng: Generator) -> float:
    """Search for the choices that come nearest to breaking the certificate, one case a round.

    The certificate is about any choices at all, so the search starts from random ones, and keeps
    each change of one choice that does not raise the slack.
    """
    rounds = objective.cases
    objective.focus(0, rounds)
    optimum = brute_force(problem, objective).value
    promised = rounds * (problem.gamma * optimum + problem.surplus(objective.value))

    def slack(outcomes: list[tuple[float, Floats]]) -> float:
        errors = -np.sum([payoffs for _, payoffs in outcomes], axis=0).min(axis=1)
        earned = sum(value for value, _ in outcomes)
        return float(earned - promised + problem.error_weights @ errors)

    path = rng.integers(problem.choices, size=(rounds, problem.stages))
    outcomes = [_outcome(problem, objective, case, path[case]) for case in range(rounds)]
    least = slack(outcomes)
    for _ in range(SEARCH_STEPS):
        case = int(rng.integers(rounds))
        chosen, changed = path[case].copy(), list(outcomes)
        chosen[rng.integers(problem.stages)] = rng.integers(problem.choices)
        changed[case] = _outcome(problem, objective, case, chosen)
        if (found := slack(changed)) <= least:
            path[case], outcomes, least = chosen, changed, found
    objective.focus(0, rounds)
    return least


def _outcome(
    problem: Problem, objective: Objective, case: int, chosen: Integers
) -> tuple[float, Floats]:
    """What these choices earn in one round, and each stage's payoff."""
    objective.focus(case, case + 1)
    values, payoffs = np.zeros(problem.probes), np.zeros((problem.stages, problem.choices))
    for stage in range(problem.stages):
        objective.write_probe_values(values, problem, chosen, stage)
        payoffs[stage] = payoff_matrix(problem.game, problem.choices, values)[chosen[stage]]
    return expected_value(problem, objective, chosen), payoffs


def _check_stage(
    problem: Problem, objective: Objective, stage: int, rng: Generator
) -> tuple[float, float]:
    """The bias of the estimator and the margin of the response, at random choices and weights."""
    weights = rng.dirichlet(np.ones(problem.choices))
    distribution = weights.copy()
    respond(distribution, problem.game)
    chosen = rng.integers(problem.choices, size=problem.stages)
    values, payoff = np.zeros(problem.probes), np.zeros(problem.choices)
    objective.write_probe_values(values, problem, chosen, stage)
    write_payoff(payoff, problem.game, distribution, values)

    # Choices from this stage on must not matter.
    chosen[stage:] = rng.integers(problem.choices, size=problem.stages - stage)
    rewards, estimates = np.zeros(problem.probes), np.zeros((problem.probes, problem.choices))
    objective.probe_one_by_one(rewards, problem, chosen, stage)
    for probe, reward in enumerate(rewards):
        write_estimate(values, probe, reward)
        write_payoff(estimates[probe], problem.game, distribution, values)
    return float(np.abs(estimates.mean(axis=0) - payoff).max()), float(weights @ payoff)
