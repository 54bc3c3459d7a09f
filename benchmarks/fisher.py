"""Fisher markets beside cvxpy with Clarabel. Run `python benchmarks/fisher.py`."""

import warnings
from collections.abc import Iterator

import cvxpy as cp
import harness
import numpy as np
from harness import Comparison

from regretlab import fisher

PEER = "cvxpy with Clarabel"
# Clarabel stops at a relative gap, which leaves its prices this far from the exact ones.
PRICE_TOLERANCE = 5e-3


def comparisons() -> Iterator[Comparison]:
    warnings.filterwarnings("ignore", "Solution may be inaccurate")
    yield equilibrium(10_000, 5, target=50)
    yield equilibrium(10_000, 20, target=200)
    yield equilibrium(20, 5)
    yield equilibrium(300, 300)
    yield equilibrium(20, 2000)
    yield adaptive_pricing()


def program(utilities, budgets, capacities):
    """Eisenberg and Gale's program, and the constraint whose multipliers are the prices."""
    allocation = cp.Variable(utilities.shape, nonneg=True)
    fits = cp.sum(allocation, axis=0) <= capacities
    welfare = budgets @ cp.log(cp.sum(cp.multiply(utilities, allocation), axis=1))
    return cp.Problem(cp.Maximize(welfare), [fits]), fits


def prices_agree(ours, peers) -> bool:
    return np.allclose(ours, peers, rtol=PRICE_TOLERANCE, atol=0)


def equilibrium(buyers: int, goods: int, target: float = 2) -> Comparison:
    rng = np.random.default_rng(0)
    utilities, budgets = rng.uniform(5, 10, (buyers, goods)), rng.choice([2.0, 5, 10], buyers)
    market = utilities, budgets, np.full(goods, buyers / goods)

    def peer():
        problem, fits = program(*market)
        problem.solve(solver=cp.CLARABEL)
        return fits.dual_value

    work = f"equilibrium, {buyers:,} buyers, {goods:,} goods"
    return Comparison(
        work, PEER, lambda: fisher.equilibrium(*market).prices, peer, prices_agree, target
    )


def adaptive_pricing(horizon: int = 25_600, resolves: int = 200) -> Comparison:
    """Our time is a whole run, with its optimum and its record. The peer only re-solves."""
    rng = np.random.default_rng(0)
    types = fisher.Types(rng.uniform(1, 10, (10, 5)), rng.uniform(1, 5, 10), np.full(10, 0.1))
    market = fisher.FiniteTypes(horizon, types)

    def run():
        policy = fisher.AdaptiveEquilibrium(market.setting, rng)
        return fisher.sell(market, policy, np.random.default_rng(1))

    supply = cp.Parameter(5, nonneg=True)
    problem, fits = program(types.utilities, types.probabilities * types.budgets, supply)
    # The peer meets the supplies of our run, at arrivals spread over all of it.
    stride = horizon // resolves
    bundles = run().bundles
    stocks = market.setting.capacities - bundles.cumsum(axis=0) + bundles
    supplies = (stocks / np.arange(horizon, 0, -1)[:, None])[::stride]

    def peer():
        prices = []
        for left in supplies:
            supply.value = left
            problem.solve(solver=cp.CLARABEL)
            prices.append(fits.dual_value)
        return prices

    return Comparison(
        "adaptive pricing, per arrival, 10 types, 5 goods",
        "parametrised cvxpy re-solve",
        lambda: run().prices[::stride],
        peer,
        prices_agree,
        target=1000,
        units=horizon,
        peer_units=resolves,
    )


if __name__ == "__main__":
    harness.main(comparisons)
