"""The optimistic player beside the two-phase policy and Thompson sampling."""

from collections.abc import Iterator

import numpy as np
from numpy.random import default_rng

from benchmarks.defaults import HORIZON, Table, round_time
from regretlab.olp import bandits, claims

INSTANCES, RUNS = 12, 8
PLAYERS = bandits.TwoPhase, claims.Thompson, bandits.Optimistic


def posted_prices(seed: int) -> bandits.Recorded:
    """Eight prices for one good, with stock for a fifth of the buyers."""
    rng = default_rng([seed, 1])
    prices = np.linspace(5, 40, 8)
    is_sold = rng.lognormal(rng.uniform(2.4, 3), 0.5, (HORIZON, 1)) >= prices
    return bandits.Recorded(prices * is_sold, is_sold[..., None], [HORIZON / 5])


def servers(seed: int) -> bandits.Recorded:
    """Twelve ways to run a job, with skewed gains and skewed uses of four resources."""
    rng = default_rng([seed, 2])
    means = rng.lognormal(0, 0.5, (12, 5)) * [10, 1, 100, 0.01, 5]
    outcomes = means * rng.gamma(2, 0.5, (HORIZON, 12, 5))
    budgets = 0.6 * HORIZON * means[:, 1:].mean(axis=0)
    return bandits.Recorded(outcomes[..., 0], outcomes[..., 1:], budgets)


def many_arms(seed: int) -> bandits.Bernoulli:
    means = default_rng([seed, 3]).beta(2, 2, (40, 3))
    return bandits.Bernoulli(HORIZON, means[:, 0], means[:, 1:], 0.3)


def rare_rewards(seed: int) -> bandits.Bernoulli:
    rng = default_rng([seed, 4])
    return bandits.Bernoulli(
        HORIZON, rng.uniform(0.01, 0.05, 6), rng.uniform(0.2, 0.6, (6, 1)), 0.3
    )


def bids(seed: int) -> bandits.Recorded:
    """Six bids in second-price auctions for items worth up to 2. The winner pays from a budget."""
    rng = default_rng([seed, 5])
    rival = rng.gamma(3, rng.uniform(0.15, 0.3), (HORIZON, 1))
    has_won = np.linspace(0.3, 1.5, 6) > rival
    gains = has_won * rng.uniform(0, 2, (HORIZON, 1))
    return bandits.Recorded(gains, (has_won * rival)[..., None], [0.15 * HORIZON])


def workers(seed: int) -> bandits.Recorded:
    """Fifteen workers with fixed wages, who do a task well or not, in a random time."""
    rng = default_rng([seed, 6])
    wages, skills = rng.uniform(1, 4, 15), rng.uniform(0.4, 0.95, 15)
    minutes = rng.exponential(rng.uniform(3, 12, 15), (HORIZON, 15))
    costs = np.stack([np.broadcast_to(wages, minutes.shape), minutes], axis=2)
    return bandits.Recorded(rng.random(minutes.shape) < skills, costs, HORIZON * np.array([1.5, 5]))


def two_goods(seed: int) -> bandits.Recorded:
    """Three prices for each of two goods. A buyer takes the better bargain, or neither."""
    rng = default_rng([seed, 7])
    prices = np.array([(first, second) for first in (4, 6, 8) for second in (4, 6, 8)])
    gains = rng.normal(rng.uniform(4, 7, 2), 2, (HORIZON, 1, 2)) - prices
    is_sold = (gains > 0) & (gains == gains.max(axis=2, keepdims=True))
    return bandits.Recorded((is_sold * prices).sum(axis=2), is_sold, [HORIZON / 5] * 2)


def clicks(seed: int) -> bandits.Bernoulli:
    rng = default_rng([seed, 8])
    return bandits.Bernoulli(
        HORIZON, rng.uniform(0.02, 0.12, 4), rng.uniform(0.1, 0.9, (4, 2)), 0.5
    )


SHAPES = {
    "design: three arms": lambda seed: bandits.Bernoulli(HORIZON),
    "design: ten random arms": lambda seed: claims.random_arms(HORIZON, 100 + seed),
    "design: adverts": lambda seed: claims.Adverts(HORIZON, 100 + seed),
    "design: posted prices": posted_prices,
    "design: servers": servers,
    "design: 40 arms": many_arms,
    "design: rewards of 1 to 5%": rare_rewards,
    "fresh: bids": bids,
    "fresh: workers": workers,
    "fresh: two goods": two_goods,
    "fresh: clicks of 2 to 12%": clicks,
}


def loss(arms, player, seed: int, run: int) -> float:
    streams = (default_rng([seed, run, role]) for role in range(2))
    return claims.loss_trial(arms, arms.draw(None), player, *streams)["loss"]


def row(name: str) -> list[str]:
    instances = [SHAPES[name](seed) for seed in range(INSTANCES)]
    losses = [
        [
            loss(arms, player, seed, run)
            for seed, arms in enumerate(instances)
            for run in range(RUNS)
        ]
        for player in PLAYERS
    ]
    figures = (f"{each:.2g}" for each in (*np.mean(losses, axis=1), max(losses[-1])))
    return [
        *name.split(": "),
        *figures,
        round_time(lambda: loss(instances[0], bandits.Optimistic, 0, 0)),
    ]


def tables() -> Iterator[Table]:
    yield Table(
        f"Regret in % of the benchmark, over {RUNS} runs on each of {INSTANCES} instances",
        ["", "shape", "`TwoPhase`", "Thompson", "`Optimistic`", "its worst run", "a round"],
        map(row, SHAPES),
    )
