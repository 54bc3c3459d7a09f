"""Our time at a hundredth of the usual size, at that size, and at 10 and 100 times it.

Each cell is the slowest of the skewed, sparse and tied shapes. A job takes a shape and a size,
makes its input, and returns the call to time.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import harness
import numpy as np
import pandas as pd
from tables import SHAPES, amounts, table

import regretlab
from regretlab import choice, fisher, games, greedy, olp, pricing
from regretlab.greedy import approachability
from regretlab.olp import bandits

FACTORS = (0.01, 1, 10, 100)
PATIENCE_SECONDS = 6
FOLDER = tempfile.TemporaryDirectory()


def rng():
    return np.random.default_rng(0)


def buyers(shape, size, goods=10):
    return table(shape, size, goods), amounts(shape, size), amounts(shape, goods, 2) * size


def orders(shape, size, resources=10):
    usage = table(shape, size, resources)
    return amounts(shape, size), usage, usage.sum(axis=0) / 4


def selling(family, draw, policy):
    def job(shape, size):
        data = draw(shape, size)

        def sell():
            market = family.Recorded(*data)
            return family.sell(market, policy(market.setting, rng()), rng())

        return sell

    return job


def whole_units(shape, size):
    utilities, budgets, capacities = buyers(shape, size)
    return partial(fisher.whole_unit_allocation, utilities, budgets, np.ceil(capacities))


def pulls(shape, size, policy=bandits.TwoPhase):
    arms = bandits.Bernoulli(size, table(shape, 10, 1)[:, 0], table(shape, 10, 3, 1), 0.1)
    return lambda: bandits.run(arms, policy(arms.setting, rng()), rng())


def offline(objective):
    def job(shape, size):
        cases, problem = table(shape, size, 100), greedy.Assortment(100, 10)
        return lambda: greedy.solve(problem, objective(cases))

    return job


def online(policy):
    def job(shape, size):
        world = greedy.Arrivals(greedy.Assortment(50, 5), greedy.LogitShare(table(shape, size, 50)))
        return lambda: greedy.replay(world, policy(world.setting, rng()))

    return job


def approach(shape, size):
    payoffs = table(shape, 100, 5).reshape(10, 10, 5)
    world = approachability.Opponent(size, payoffs, approachability.Ball(np.full(5, 0.5), 1))
    return lambda: approachability.trial(world, {}, approachability.Approacher, rng(), rng())


def game(shape, actions):
    return table(shape, actions, actions), table(shape, actions, actions, 1)


def square(function, *arguments):
    """The size is the number of entries in a player's table."""
    return lambda shape, size: partial(function, *game(shape, int(size**0.5) + 1), *arguments)


def bidders(shape, size):
    values = table(shape, size, 10).T
    return values, (1 + values.sum(axis=1)) * amounts(shape, 10) / 10


def pace(shape, size):
    values, budgets = bidders(shape, size)
    return partial(games.pace, values.T, budgets, games.AdaptivePacing, "second")


def auction(shape, size):
    population = games.Given(table(shape, 20, 20), horizon=size)
    return partial(games.bid, games.Auction(population), games.FixedShare, rng())


def nested(alternatives):
    return choice.ordered_gev(alternatives, 2, 0.5)


def batch(model, method, columns=10):
    def job(shape, size):
        rows = table(shape, size, columns)
        is_point = method in ("conjugate", "inverse_demand")
        rows = rows / rows.sum(axis=1, keepdims=True) if is_point else 10 * rows
        return partial(getattr(model, method), rows)

    return job


def private_sales(policy):
    def job(shape, size):
        contexts, setting = table(shape, size, 9) / 3, pricing.Setting(size, 9, pricing.Logistic())
        valuations = contexts.mean(axis=1) + rng().logistic(scale=0.25, size=size)
        return lambda: pricing.sell(contexts, valuations, policy(setting, rng(), epsilon=1))

    return job


def runs(shape, size):
    seeds = max(size // 10, 5)
    sizes = np.tile(2 ** np.arange(4, 14), seeds)
    values = np.sqrt(sizes) * (1 + table(shape, len(sizes), 1)[:, 0])
    return pd.DataFrame({"n": sizes, "seed": np.arange(seeds).repeat(10), "value": values})


def command(*words):
    program = sys.executable, "-m", "regretlab"
    return partial(harness.run, *program, *words, cwd=FOLDER.name, stderr=subprocess.STDOUT)


def check_command(shape, size):
    runs(shape, size).to_csv(path := Path(FOLDER.name) / "runs.csv", index=False)
    return command("check", path, "--rate", "O(n)")


def replay_command(shape, size):
    rewards, usage, stock = orders(shape, size, 4)
    frame = pd.DataFrame(usage, columns=["steel", "wood", "glass", "paint"]).assign(reward=rewards)
    frame.to_csv(path := Path(FOLDER.name) / "orders.csv", index=False)
    return command("replay", "orders", path, "--stock", stock.mean())


def given(function, draw):
    return lambda shape, size: partial(function, *draw(shape, size))


def one_table(function, columns, *arguments):
    return lambda shape, size: partial(function, table(shape, size, columns), *arguments)


JOBS = {
    "fisher.equilibrium, buyers": (10_000, given(fisher.equilibrium, buyers)),
    "fisher.equilibrium, goods": (
        100,
        given(fisher.equilibrium, lambda shape, size: buyers(shape, 20, size)),
    ),
    "fisher.whole_unit_allocation, buyers": (1000, whole_units),
    "fisher.sell, RevealedPreference": (10_000, selling(fisher, buyers, fisher.RevealedPreference)),
    "fisher.sell, SampleResolve": (10_000, selling(fisher, buyers, fisher.SampleResolve)),
    "olp.solve, orders": (10_000, given(olp.solve, orders)),
    "olp.solve, resources": (10, given(olp.solve, lambda shape, size: orders(shape, 2000, size))),
    "olp.sell, Subgradient": (10_000, selling(olp, orders, olp.Subgradient)),
    "olp.sell, Geometric": (10_000, selling(olp, orders, olp.Geometric)),
    "olp.sell, ActionHistory": (1000, selling(olp, orders, olp.ActionHistory)),
    "olp.sell, PrimalRounding": (1000, selling(olp, orders, olp.PrimalRounding)),
    "olp.bandits.run, rounds": (10_000, pulls),
    "greedy.solve, FacilityLocation, customers": (2000, offline(greedy.FacilityLocation)),
    "greedy.solve, Coverage, customers": (2000, offline(lambda x: greedy.Coverage(x > 0.6))),
    "greedy.solve, LogitShare, customers": (2000, offline(greedy.LogitShare)),
    "greedy.reserves, auctions": (10_000, one_table(greedy.reserves, 10, 100)),
    "greedy.replay, OnlineGreedy": (2000, online(greedy.OnlineGreedy)),
    "greedy.replay, BanditGreedy": (2000, online(greedy.BanditGreedy)),
    "greedy.approachability.trial, rounds": (1000, approach),
    "games.fictitious_play, entries": (10_000, square(games.fictitious_play, 10_000)),
    "games.self_play, entries": (1000, square(games.self_play, 1000, games.Hedge)),
    "games.correlated_equilibrium, entries": (100, square(games.correlated_equilibrium)),
    "games.best_switching, rounds": (10_000, one_table(games.best_switching, 10, 5)),
    "games.learn, rounds": (
        10_000,
        one_table(lambda rows: games.learn(games.Recorded(rows), games.FixedShare), 10),
    ),
    "games.OptimalMatching, entries": (10_000, square(lambda x, _: games.OptimalMatching(x))),
    "games.LayeredMatching, entries": (10_000, square(lambda x, _: games.LayeredMatching(x))),
    "games.bid, rounds": (1000, auction),
    "games.route, rounds": (
        1000,
        lambda _, size: partial(games.route, games.Braess(10, size), games.Hedge, rng()),
    ),
    "games.pacing_equilibrium, goods": (200, given(games.pacing_equilibrium, bidders)),
    "games.liquid_optimum, goods": (1000, given(games.liquid_optimum, bidders)),
    "games.pace, auctions": (10_000, pace),
    "choice, nested probabilities, rows": (10_000, batch(nested(10), "probabilities")),
    "choice, nested probabilities, alternatives": (
        100,
        lambda shape, size: batch(nested(size + 2), "probabilities", size + 2)(shape, 100),
    ),
    "choice, nested hessian, rows": (100, batch(nested(10), "hessian")),
    "choice, nested conjugate, rows": (100, batch(nested(10), "conjugate")),
    "choice, probit probabilities, rows": (1000, batch(choice.Probit(), "probabilities")),
    "choice, probit inverse demand, rows": (100, batch(choice.Probit(), "inverse_demand")),
    "choice, cross moment probabilities, rows": (
        100,
        batch(choice.CrossMoment(np.eye(10)), "probabilities"),
    ),
    "choice.consume, 10,000 steps, goods": (
        100,
        one_table(lambda goods: choice.consume(goods.T + 1e-3, steps=10_000), 10),
    ),
    "choice.optimum, goods": (100, one_table(lambda goods: choice.optimum(goods.T), 10)),
    "pricing, Normal optimal_price": (10_000, one_table(pricing.Normal().optimal_price, 1)),
    "pricing.sell, PrivateFilter": (10_000, private_sales(pricing.PrivateFilter)),
    "pricing.sell, PrivateLeader": (10_000, private_sales(pricing.PrivateLeader)),
    "check, rows": (
        10_000,
        lambda shape, size: partial(regretlab.check, runs(shape, size), "O(sqrt(n))"),
    ),
    "regretlab check, rows": (10_000, check_command),
    "regretlab replay orders, rows": (10_000, replay_command),
}


def cells(usual, job):
    seconds = 0.0
    for factor in FACTORS:
        if seconds > PATIENCE_SECONDS:
            yield "not run"
            continue
        calls = (job(shape, max(1, round(factor * usual))) for shape in SHAPES)
        seconds = max(map(seconds_of, calls))
        yield harness.duration(seconds)


def seconds_of(call) -> float:
    """A quick call is timed again, as its first time may include compiling."""
    seconds, _ = harness.timed(call)
    return seconds if seconds > 10 else harness.timed(call)[0]


if __name__ == "__main__":
    harness.prepare()
    print("| job, and what grows | usual size | 1/100 | usual | 10x | 100x |\n" + "|---" * 6 + "|")
    for work, (usual, job) in JOBS.items():
        if harness.is_selected(work):
            print(f"| {work} | {usual:,} | {' | '.join(cells(usual, job))} |", flush=True)
