"""Import and one small solve in a fresh process, once an earlier process has compiled it."""

import sys
from collections.abc import Iterator
from functools import partial

import harness
import numpy as np
from harness import Comparison

DATA = """
import numpy as np
table = np.random.default_rng(0).uniform(1, 2, (20, 5))
rows, columns = np.linspace(1, 2, 20), np.full(5, 4.0)
"""
MARKET = "from regretlab import fisher; print(fisher.equilibrium(table, rows, columns).welfare)"
MARKET_PEER = """
import cvxpy as cp
x = cp.Variable(table.shape, nonneg=True)
welfare = rows @ cp.log(cp.sum(cp.multiply(table, x), axis=1))
print(cp.Problem(cp.Maximize(welfare), [cp.sum(x, axis=0) <= columns]).solve(solver="CLARABEL"))
"""
ORDERS = "from regretlab import olp; print(olp.solve(rows, table, columns).value)"
ORDERS_PEER = """
import cvxpy as cp
x = cp.Variable(len(rows), bounds=[0, 1])
print(cp.Problem(cp.Maximize(rows @ x), [x @ table <= columns]).solve(solver="HIGHS"))
"""
LOGIT = """
from regretlab import choice
print(choice.multinomial_logit(20).surplus(rows) - np.euler_gamma)
"""
LOGIT_PEER = """
import cvxpy as cp
p = cp.Variable(len(rows))
surplus = cp.Maximize(rows @ p + cp.sum(cp.entr(p)))
print(cp.Problem(surplus, [cp.sum(p) == 1]).solve(solver="CLARABEL"))
"""
PACING = """
from regretlab import games
print(games.pacing_equilibrium(table, rows / 10).prices.sum())
"""
PACING_PEER = """
import cvxpy as cp
pace, prices = cp.Variable((20, 1)), cp.Variable((1, 5))
cost = cp.Minimize(cp.sum(prices) - cp.sum(rows / 10 @ cp.log(pace)))
cp.Problem(cost, [prices >= cp.multiply(pace, table), pace <= 1]).solve(solver="CLARABEL")
print(prices.value.sum())
"""


def answer(script: str) -> float:
    return float(harness.run(sys.executable, "-P", "-c", DATA + script))


def comparisons() -> Iterator[Comparison]:
    for work, ours, peer in (
        ("Fisher market, 20 buyers, 5 goods", MARKET, MARKET_PEER),
        ("linear program, 20 orders, 5 resources", ORDERS, ORDERS_PEER),
        ("logit surplus, 20 alternatives", LOGIT, LOGIT_PEER),
        ("pacing equilibrium, 20 bidders, 5 goods", PACING, PACING_PEER),
    ):
        agree = partial(np.isclose, rtol=1e-4)
        yield Comparison(work, "cvxpy", partial(answer, ours), partial(answer, peer), agree, 1)


if __name__ == "__main__":
    harness.main(comparisons)
