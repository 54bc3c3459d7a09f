import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab.greedy.stage_games import (
    BI_GREEDY,
    DIFFERENCE,
    DIRECT,
    payoff_matrix,
    respond,
    write_estimate,
    write_payoff,
)

EXAMPLE = np.array([0, 1 / 2, 3 / 4, 1 / 2, 3 / 4, 1 / 4])


def payoff(game, distribution, values):
    result = np.empty(len(distribution))
    write_payoff(result, game, np.array(distribution, float), np.array(values, float))
    return result


def estimate(game, distribution, values, probe):
    estimated = np.full(len(values), np.nan)
    write_estimate(estimated, probe, values[probe])
    return payoff(game, distribution, estimated)


def response(weights):
    distribution = np.array(weights)
    respond(distribution, BI_GREEDY)
    return distribution


def submodular_values(rng, levels):
    high_steps = rng.normal(size=levels)
    return np.concatenate(
        [np.cumsum(high_steps + rng.exponential(size=levels)), high_steps.cumsum()]
    )


def test_exact_direct_estimate():
    found = estimate(DIRECT, [1 / 2, 1 / 4, 1 / 4], [0.9, 0.6, 0.1], probe=1)
    assert found == pytest.approx([0.45, -1.35, 0.45])


def test_exact_bi_greedy_values():
    weights = np.array([1 / 2, 1 / 4, 1 / 4])
    distribution = response(weights)
    assert distribution.tolist() == [1 / 2, 1 / 8, 3 / 8]
    assert payoff(BI_GREEDY, distribution, EXAMPLE) * 64 == pytest.approx([13, -11, -9])
    assert weights @ payoff(BI_GREEDY, distribution, EXAMPLE) == pytest.approx(3 / 128)
    assert estimate(BI_GREEDY, distribution, EXAMPLE, 4) * 32 == pytest.approx([27, -45, 9])


@pytest.mark.parametrize("levels", [2, 3, 7])
def test_payoffs_equal_their_definitions(levels):
    rng = np.random.default_rng(levels)
    values, theta = rng.random(2 * levels), rng.dirichlet(np.ones(levels))
    low, high = values[:levels], values[levels:]
    assert payoff(DIRECT, theta, low) == pytest.approx(theta @ low - low)
    assert payoff(DIFFERENCE, theta, values) == pytest.approx(theta @ (low - high) - (low - high))
    alpha, beta = low - low[0], high - high[-1]
    j, z = np.indices((levels, levels))
    zeta = np.where(j >= z, alpha[j] - alpha[z], beta[j] - beta[z])
    assert payoff(BI_GREEDY, theta, values) == pytest.approx(((alpha + beta) / 2 - zeta) @ theta)


@pytest.mark.parametrize("game", [DIRECT, DIFFERENCE, BI_GREEDY])
def test_the_estimate_is_unbiased_and_needs_its_factor(game):
    rng = np.random.default_rng(game)
    for choices in range(2, 9):
        probes = choices if game == DIRECT else 2 * choices
        values, theta = rng.random(probes), rng.dirichlet(np.ones(choices))
        mean = np.mean([estimate(game, theta, values, probe) for probe in range(probes)], axis=0)
        assert np.abs(mean - payoff(game, theta, values)).max() < 1e-14
        assert np.abs(mean / probes - payoff(game, theta, values)).max() > 1e-3


def test_the_response_stays_in_its_halfspace_and_the_weights_themselves_do_not():
    rng = np.random.default_rng(0)
    margins, naive_margins = [], []
    for levels in rng.integers(2, 9, size=300):
        values, weights = submodular_values(rng, levels), rng.dirichlet(np.full(levels, 0.4))
        margins.append(weights @ payoff(BI_GREEDY, response(weights), values))
        naive_margins.append(weights @ payoff(BI_GREEDY, weights, values))
    assert min(margins) > -1e-12
    assert min(naive_margins) < -0.1


def test_a_linear_program_finds_the_same_response():
    rng = np.random.default_rng(1)
    levels = 4
    weights = rng.dirichlet(np.ones(levels))
    # Modular values in both directions force w.p = 0, which pins the response down.
    steps = np.tril(np.ones((levels, levels)))[:, 1:].T
    inputs = np.vstack([np.hstack([steps, steps]), -np.hstack([steps, steps])])
    margins = np.array([payoff_matrix(BI_GREEDY, levels, values) @ weights for values in inputs])
    program = linprog(np.zeros(levels), -margins, np.zeros(len(margins)), np.ones((1, levels)), [1])
    assert program.x == pytest.approx(response(weights))
