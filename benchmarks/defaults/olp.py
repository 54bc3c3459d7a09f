"""The planner beside the talk's sellers: on known and uncertain horizons, and with forecasts."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import default_rng
from scipy import sparse

from benchmarks.defaults import HORIZON, Table, round_time
from regretlab import olp

RUNS = 4
RATIOS = (0.72, 0.85, 1, 1.15, 1.28)


# A shape gives this many orders, and the stock for HORIZON of them.
def packing(rng, count, stock=0.25):
    return rng.random(count), rng.random((count, 4)), np.full(4, stock * HORIZON / 2)


def rising(rng, count):
    rewards, usage, stock = packing(rng, count, 0.3)
    return rewards * np.linspace(1, 2, count), usage, stock


def seasonal(rng, count):
    rewards, usage, stock = packing(rng, count, 0.3)
    return rewards * (1 + np.sin(np.linspace(0, 8 * np.pi, count)) / 2), usage, stock


def hotel(rng, count, dear=0.2):
    """Stays of one to four nights in a fortnight, at three fares. Many orders are equal."""
    first, nights = rng.integers(14, size=(count, 1)), rng.integers(1, 5, (count, 1))
    usage = 1.0 * ((np.arange(14) >= first) & (np.arange(14) < first + nights))
    fares = np.where(rng.random(count) < dear, 240, rng.choice([80, 130], count))
    return fares * usage.sum(axis=1) ** 0.9, usage, np.full(14, HORIZON // 14)


def late_business(rng, count):
    return hotel(rng, count, dear=np.linspace(0, 0.8, count) ** 2)


def cloud(rng, count):
    """Jobs of heavy-tailed sizes, in three unlike units, that pay roughly for their size."""
    sizes = 1 + rng.pareto(2.2, count)
    usage = sizes[:, None] * rng.gamma(3, 1 / 3, (count, 3)) * [4, 16_000, 0.02]
    return sizes * rng.lognormal(0, 0.4, count), usage, HORIZON * np.array([3, 9000, 0.02])


def keywords(rng, count):
    """100 advertisers with unlike budgets. Each of 2,000 keywords has up to 14 standing bids."""
    bidders = np.argsort(rng.random((2000, 100)), axis=1)[:, :14]
    bids = rng.lognormal(0, 0.6, (2000, 14)) * rng.lognormal(0, 0.3, 100)[bidders]
    bids *= np.arange(14) <= rng.binomial(13, 0.3, (2000, 1))
    popularity = np.arange(1, 2001) ** -0.7
    asked = rng.choice(2000, count, p=popularity / popularity.sum())
    entries = bids[asked].ravel(), (np.arange(14 * count), bidders[asked].ravel())
    budgets = count / 60 * rng.lognormal(0, 0.5, 100)
    return bids[asked], sparse.csr_array(entries, (14 * count, 100)), budgets


def markets(shape, count: int = HORIZON) -> list[olp.Recorded]:
    return [olp.Recorded(*shape(default_rng([run, count]), count)) for run in range(RUNS)]


def earned(market: olp.Recorded, seller) -> float:
    drawn = market.draw(default_rng(0))
    return 100 * (1 - olp.trial(market, drawn, seller, None, None)["regret_ratio"])


def mean(all_markets: list[olp.Recorded], seller) -> str:
    return f"{np.mean([earned(market, seller) for market in all_markets]):.1f}"


def known(name: str, shape, count: int = HORIZON) -> list[str]:
    drawn = markets(shape, count)
    resolved = "too slow" if shape is keywords else mean(drawn, olp.ActionHistory)
    shares = [mean(drawn, each) for each in (olp.StaticPrices, olp.Subgradient, olp.Planner)]
    time = round_time(partial(earned, drawn[0], olp.Planner), count)
    return [*name.split(": "), *shares[:2], resolved, shares[2], time]


def uncertain(name: str, shape) -> Iterator[list[str]]:
    drawn = [markets(shape, round(ratio * HORIZON)) for ratio in RATIOS]
    for told, horizon in ("the guess", HORIZON), ("±30%", (0.7 * HORIZON, 1.3 * HORIZON)):
        yield [
            *name.split(": "),
            told,
            *(mean(each, partial(olp.Planner, horizon=horizon)) for each in drawn),
        ]


def forecast(name: str, shape) -> list[str]:
    drawn, (rewards, usage, _) = markets(shape), shape(default_rng(RUNS), HORIZON)
    informed = (partial(olp.Planner, forecast=(each * rewards, usage)) for each in (1, 1.25))
    return [
        *name.split(": "),
        *(mean(drawn, each) for each in (olp.Subgradient, olp.Planner, *informed)),
    ]


def tables() -> Iterator[Table]:
    title = f"Revenue in % of hindsight, over {RUNS} tables"
    shapes = [("design: packing", packing), ("fresh: hotel", hotel), ("fresh: cloud", cloud)]
    yield Table(
        f"{title}, with a known horizon",
        ["", "shape", "first come", "`Subgradient`", "`ActionHistory`", "`Planner`", "an order"],
        (known(*each) for each in [*shapes, ("fresh: 24,000 ads, 100 budgets", keywords, 24_000)]),
    )
    yield Table(
        f"{title}, by the orders that come as a share of the guess",
        ["", "shape", "`horizon`", *(f"{ratio:g}" for ratio in RATIOS)],
        (row for each in shapes for row in uncertain(*each)),
    )
    trends = [
        ("design: rising", rising),
        ("design: seasonal", seasonal),
        ("fresh: dear guests book late", late_business),
    ]
    yield Table(
        f"{title}, with another table of the same law as the forecast",
        ["", "shape", "`Subgradient`", "`Planner`", "with the forecast", "with one 25% too high"],
        (forecast(*each) for each in trends),
    )
