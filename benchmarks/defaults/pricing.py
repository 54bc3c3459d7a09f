"""The wary filter beside the plain one, and noisy descent, where the noise is narrow."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import default_rng

from benchmarks.defaults import HORIZON, Table, round_time
from regretlab import pricing

RUNS, RIVAL_RUNS = 500, 10
NARROW = pricing.Logistic(0.02)


class Options(pricing.Sampled):
    """A base product and five extras, each of which is there or not."""

    def sample(self, rng):
        extras = rng.random((self.horizon, 5)) < [0.5, 0.3, 0.3, 0.1, 0.02]
        return np.c_[np.ones(self.horizon), extras] / np.sqrt(6)


class Seasons(pricing.Sampled):
    """A context that turns slowly, so that each direction is priced long before the next."""

    def sample(self, rng):
        angles = 1.5 * np.sin(np.arange(self.horizon) / 700 + rng.uniform(0, 6)) ** 2
        return np.column_stack([np.cos(angles), np.sin(angles)])


EXTRAS = [0.85, 0.3, 0.25, 0.2, 0.2, 0.1]
SHAPES = {
    "design: random, d = 2": (pricing.Uneven(HORIZON, 2, NARROW), 2),
    "design: chasing, d = 4": (pricing.Chaser(HORIZON, 4, NARROW, 0.6), 2),
    "design: the same, T = 100,000": (pricing.Chaser(10 * HORIZON, 4, NARROW, 0.6), 2),
    "design: random, d = 4, scale 0.25": (pricing.Uneven(HORIZON, 4), 2),
    "fresh: extras": (Options(HORIZON, EXTRAS, NARROW), 2),
    "fresh: extras, ε = 1": (Options(HORIZON, EXTRAS, NARROW), 1),
    "fresh: seasons": (Seasons(HORIZON, [0.8, 0.55], NARROW), 2),
    "fresh: seasons, normal noise, loose bound": (
        Seasons(HORIZON, [0.8, 0.55], pricing.Normal(0.036), weight_bound=5),
        2,
    ),
}


def regret(market, seller, epsilon: float, run: int) -> float:
    first, *streams = (default_rng([run, role, 7]) for role in range(3))
    start = partial(seller, epsilon=epsilon)
    return pricing.trial(market, market.draw(first), start, *streams)["regret"]


def row(name: str) -> list[str]:
    market, epsilon = SHAPES[name]
    descent = [regret(market, pricing.GradientDescent, epsilon, run) for run in range(RIVAL_RUNS)]
    cells = [*name.split(": "), f"{np.mean(descent):,.0f}"]
    for seller in pricing.PrivateFilter, pricing.WaryFilter:
        regrets = [regret(market, seller, epsilon, run) for run in range(RUNS)]
        cells.append(" / ".join(f"{each(regrets):,.0f}" for each in (np.median, np.mean, max)))
    one_run = partial(regret, market, pricing.WaryFilter, epsilon, 0)
    return [*cells, round_time(one_run, market.horizon)]


def tables() -> Iterator[Table]:
    yield Table(
        f"Regret: the mean of {RIVAL_RUNS} runs of descent; the median / mean / worst of {RUNS}",
        ["", "shape", "noisy descent", "`PrivateFilter`", "`WaryFilter`", "a round"],
        map(row, SHAPES),
    )
