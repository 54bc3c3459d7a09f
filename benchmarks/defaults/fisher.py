"""`Paced`, by the % of Nash welfare lost: 100 (1 - exp(-regret / all budgets))."""

from functools import partial

import numpy as np

from benchmarks.defaults import HORIZON, Table, round_time
from regretlab import fisher
from regretlab.fisher.claims import within_stock
from regretlab.fisher.simulate import Sales
from regretlab.jit.rounds import play

TABLES = 4
ONES = np.ones(HORIZON)


def uniform(rng):
    return rng.uniform(5, 10, (HORIZON, 5)), rng.choice([2.0, 5, 10], HORIZON), np.ones(5)


def skewed(rng):
    budgets = rng.lognormal(0, 1, HORIZON)
    return rng.lognormal(0, 0.7, (HORIZON, 6)), budgets, np.geomspace(1, 400, 6)


def drifting(rng):
    trend = np.geomspace([1, 1, 1, 1], [0.5, 2, 1, 1], HORIZON)
    return rng.lognormal(0, 0.3, (HORIZON, 4)) * trend, ONES, np.ones(4)


def single_minded(goods, rng, is_sorted=True):
    wanted = rng.integers(goods, size=HORIZON)
    return np.eye(goods)[np.sort(wanted) if is_sorted else wanted], ONES, np.ones(goods)


def by_budget(rng):
    return rng.uniform(1, 4, (HORIZON, 4)), np.sort(rng.lognormal(0, 0.6, HORIZON)), np.ones(4)


DESIGN = {
    "uniform": uniform,
    "skewed": skewed,
    "two-type": partial(single_minded, 2, is_sorted=False),
    "drifting": drifting,
    "sorted by the one good wanted, of 2": partial(single_minded, 2),
    "the same, of 4": partial(single_minded, 4),
    "sorted by budget": by_budget,
}


def baskets(rng):
    """Each buyer values about three of twelve goods."""
    utilities = rng.gamma(2, 1, (HORIZON, 12)) * (rng.random((HORIZON, 12)) < 0.2)
    utilities[np.arange(HORIZON), rng.integers(12, size=HORIZON)] += 1
    return utilities, rng.uniform(10, 100, HORIZON), rng.uniform(0.5, 5, 12)


def segments(rng):
    """The richer segments are rarer, and have tastes of their own."""
    segment = rng.choice(3, HORIZON, p=[0.7, 0.25, 0.05])
    utilities = rng.uniform(1, 10, (3, 4))[segment] * rng.lognormal(0, 0.25, (HORIZON, 4))
    return utilities, np.array([1.0, 4, 20])[segment], np.array([1.0, 3, 10, 0.2])


def heavy_budgets(rng):
    return rng.dirichlet(np.ones(3), HORIZON), 1 + rng.pareto(1.8, HORIZON), np.array([1.0, 2, 7])


def substitutes(rng):
    return rng.uniform(0.9, 1.1, (HORIZON, 3)) * [1, 2, 5], rng.gamma(3, 1, HORIZON), np.ones(3)


def seasons(rng):
    phases = 2 * np.pi * (4 * np.arange(HORIZON)[:, None] / HORIZON + np.arange(3) / 3)
    return rng.lognormal(0.4 * np.sin(phases), 0.4), ONES, np.ones(3)


def growth(rng):
    budgets = rng.gamma(2, 1, HORIZON) * np.geomspace(1, 2, HORIZON)
    return rng.beta(2, 2, (HORIZON, 5)), budgets, np.arange(1.0, 6)


def by_favourite(rng):
    utilities = rng.gamma(3, 1, (HORIZON, 3))
    return utilities[utilities.argmax(axis=1).argsort()], rng.uniform(1, 3, HORIZON), np.ones(3)


FRESH = {
    "12 goods, few valued": baskets,
    "segments": segments,
    "heavy-tailed budgets": heavy_budgets,
    "close substitutes": substitutes,
    "seasons": seasons,
    "budgets double": growth,
    "sorted by favourite good": by_favourite,
}


def outcome(start, market, drawn):
    """The loss and the most oversold, both in %."""
    regret, oversold = within_stock(market, drawn, start(market.setting, None))
    return -100 * np.expm1(-regret / (HORIZON * market.setting.mean_budget)), 100 * oversold


def sell_quietly(market):
    play(Sales(market.in_order, fisher.Paced(market.setting, None)), HORIZON)


def rows():
    sellers = fisher.StaticPrices, fisher.RevealedPreference, fisher.SampleResolve, fisher.Paced
    for kind, shapes in {"design": DESIGN, "fresh": FRESH}.items():
        for name, shape in shapes.items():
            outcomes = []
            for seed in range(1, TABLES + 1):
                utilities, budgets, supply = shape(np.random.default_rng(seed))
                market = fisher.Recorded(utilities, budgets, HORIZON * supply)
                drawn = market.draw(np.random.default_rng(seed))
                outcomes.append([outcome(each, market, drawn) for each in sellers])
            static, *earlier, paced = np.mean(outcomes, axis=0).tolist()
            cells = (f"{loss:.2f} ({excess:.1f})" for loss, excess in (static, min(earlier), paced))
            yield [kind, name, *cells, round_time(partial(sell_quietly, market))]


def tables():
    yield Table(
        f"% of Nash welfare lost (and most oversold, in %), over {TABLES} tables",
        ["", "shape", "static prices", "best earlier", "`Paced`", "a round"],
        rows(),
    )
