"""Online learners whose regret has a known rate. Each returns the regret of one run."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.jit.compiling import compiled


@compiled
def _ucb(horizon: int, rng: Generator, arms: int, gap: float) -> float:
    """Play the largest mean + sqrt(2 log t / pulls). Arm 0 is the best, by `gap`."""
    pulls, wins = np.zeros(arms), np.zeros(arms)
    means, widths = np.full(arms, np.inf), np.zeros(arms)
    for step in range(horizon):
        boost, arm, best = math.sqrt(2 * math.log(step + 1)), 0, -1.0
        for each in range(arms):
            index = means[each] + boost * widths[each]
            if index > best:
                arm, best = each, index
        pulls[arm] += 1
        wins[arm] += rng.random() < 0.5 + gap * (arm == 0)
        means[arm], widths[arm] = wins[arm] / pulls[arm], 1 / math.sqrt(pulls[arm])
    return float(gap * (horizon - pulls[0]))


def ucb_two_arms(horizon: int, rng: Generator) -> float:
    return _ucb(horizon, rng, 2, 0.4)


def ucb_ten_arms(horizon: int, rng: Generator) -> float:
    return _ucb(horizon, rng, 10, 0.1)


@compiled
def _kl_index(mean: float, allowance: float) -> float:
    """The largest q with KL(mean, q) <= allowance, by Newton's method from above."""
    mean = min(max(mean, 1e-9), 1 - 1e-9)
    entropy = -mean * math.log(mean) - (1 - mean) * math.log(1 - mean)
    pinsker = mean + math.sqrt(allowance / 2)
    index = min(pinsker, 1 - (1 - mean) * math.exp(-(allowance + entropy) / (1 - mean)), 1 - 1e-12)
    for _ in range(2):
        divergence = -entropy - mean * math.log(index) - (1 - mean) * math.log(1 - index)
        index -= (divergence - allowance) * index * (1 - index) / (index - mean)
    return index


@compiled
def kl_ucb(horizon: int, rng: Generator) -> float:
    """Two arms, with means 0.6 and 0.4."""
    pulls, wins = np.zeros(2), np.zeros(2)
    for step in range(horizon):
        arm = step
        if step > 1:
            level = math.log(step)
            first = _kl_index(wins[0] / pulls[0], level / pulls[0])
            arm = int(_kl_index(wins[1] / pulls[1], level / pulls[1]) > first)
        pulls[arm] += 1
        wins[arm] += rng.random() < 0.6 - 0.2 * arm
    return float(0.2 * pulls[1])


@compiled
def thompson_sampling(horizon: int, rng: Generator) -> float:
    """Two arms, with means 0.6 and 0.4, and uniform priors."""
    counts = np.ones((2, 2))
    for _ in range(horizon):
        arm = int(rng.beta(counts[1, 1], counts[1, 0]) > rng.beta(counts[0, 1], counts[0, 0]))
        counts[arm, int(rng.random() < 0.6 - 0.2 * arm)] += 1
    return float(0.2 * (counts[1].sum() - 2))


@compiled
def _greedy(horizon: int, rng: Generator, exploration: float) -> float:
    """Play the better mean of two arms, but a random arm with chance exploration / t^(1/3)."""
    pulls, wins = np.zeros(2), np.zeros(2)
    for step in range(horizon):
        if step < 2:
            arm = step
        elif exploration and rng.random() ** 3 * step < exploration**3:
            arm = int(rng.random() < 0.5)
        else:
            arm = int(wins[1] * pulls[0] > wins[0] * pulls[1])
        pulls[arm] += 1
        wins[arm] += rng.random() < 0.6 - 0.2 * arm
    return float(0.2 * pulls[1])


def greedy_bandit(horizon: int, rng: Generator) -> float:
    return _greedy(horizon, rng, 0.0)


def falling_epsilon_greedy(horizon: int, rng: Generator) -> float:
    return _greedy(horizon, rng, 1.0)


def explore_then_commit(horizon: int, rng: Generator) -> float:
    """Try each of two arms T^(2/3)/2 times, at the hardest gap, T^(-1/3)."""
    trials, gap = math.ceil(horizon ** (2 / 3) / 2), horizon ** (-1 / 3)
    lead = rng.binomial(trials, 0.5 + gap / 2) - rng.binomial(trials, 0.5 - gap / 2)
    is_wrong = lead + rng.random() < 0.5
    return float(gap * (trials + is_wrong * (horizon - 2 * trials)))


@compiled
def exp3(horizon: int, rng: Generator) -> float:
    """Two arms at the hardest gap, 1/sqrt(T)."""
    gap, rate = 1 / math.sqrt(horizon), math.sqrt(math.log(2) / horizon)
    lead, regret = 0.0, 0.0
    for _ in range(horizon):
        chance = 1 / (1 + math.exp(rate * lead))
        regret += gap * chance
        if rng.random() < chance:
            lead += (rng.random() < 0.5 + gap) / chance
        else:
            lead -= (rng.random() < 0.5) / (1 - chance)
    return regret


@compiled
def hedge(horizon: int, rng: Generator) -> float:
    """Two experts whose losses are fair coins."""
    rate, lead, loss, first = math.sqrt(8 * math.log(2) / horizon), 0, 0.0, 0
    for _ in range(horizon):
        one, other = int(rng.random() < 0.5), int(rng.random() < 0.5)
        loss += one + (other - one) / (1 + math.exp(rate * lead))
        lead += other - one
        first += one
    return loss - first - min(lead, 0)


@compiled
def leader_on_squared_loss(horizon: int, rng: Generator) -> float:
    """Predict the mean of the uniform draws so far."""
    mean, regret = 0.5, 0.0
    for step in range(1, horizon + 1):
        error = rng.random() - mean
        regret += error**2 / step
        mean += error / step
    return regret


@compiled
def leader_with_a_gap(horizon: int, rng: Generator) -> float:
    """Follow the leader of two experts, whose rewards have means 0.6 and 0.4."""
    lead, regret = 0, 0.0
    for _ in range(horizon):
        regret += 0.2 * (lead < 0) + 0.1 * (lead == 0)
        lead += int(rng.random() < 0.6) - int(rng.random() < 0.4)
    return regret


@compiled
def gradient_descent(horizon: int, rng: Generator) -> float:
    """Steps of 1/sqrt(t) on [-1, 1], against linear losses with random signs."""
    point, loss, total = 0.0, 0.0, 0.0
    for step in range(1, horizon + 1):
        sign = 1.0 if rng.random() < 0.5 else -1.0
        loss += sign * point
        total += sign
        point = min(max(point - sign / math.sqrt(step), -1.0), 1.0)
    return loss + abs(total)


@compiled
def secretaries(horizon: int, rng: Generator) -> float:
    """Hire half of the candidates, worth 1, 2 or 3, by rounding the re-solved fluid plan."""
    places, earned, counts = horizon // 2, 0, np.zeros(4, np.int64)
    for step in range(horizon):
        worth = 1 + int(3 * rng.random())
        counts[worth] += 1
        if places and places >= (3.5 - worth) / 3 * (horizon - step) * (worth < 3):
            places -= 1
            earned += worth
    places = horizon // 2
    for worth in (3, 2, 1):
        earned -= worth * min(places, counts[worth])
        places -= min(places, counts[worth])
    return float(-earned)
