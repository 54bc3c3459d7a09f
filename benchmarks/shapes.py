"""The offline jobs beside their peers, on skewed, sparse and tied tables, both tall and wide."""

import math
import warnings
from collections.abc import Iterator
from functools import partial

import cvxpy as cp
import harness
import numpy as np
from fisher import program
from games import cvxpy_pacing
from greedy import numpy_reserves, our_offline, submodlib_facilities
from harness import Comparison
from olp import solve
from scipy import special
from scipy.optimize import linear_sum_assignment
from tables import SHAPES, amounts, table

from regretlab import choice, fisher, games, greedy


def comparisons() -> Iterator[Comparison]:
    warnings.filterwarnings("ignore", "Solution may be inaccurate")
    for name, job, sizes in (
        ("fisher.equilibrium", market, [(3000, 10), (20, 2000)]),
        ("olp.solve", orders, [(30_000, 10), (2000, 100), (500, 500)]),
        ("olp.solve", orders, [(100, 100), (30, 600), (20, 80)]),
        ("greedy.solve", facilities, [(5000, 100), (100, 5000)]),
        ("greedy.reserves", reserves, [(100_000, 10), (1000, 1000)]),
        ("games.pacing_equilibrium", pacing, [(10, 1000), (300, 10)]),
        ("games.correlated_equilibrium", correlated, [(5, 5), (40, 40)]),
        ("games.OptimalMatching", matching, [(500, 500), (50, 2000)]),
        ("games.best_switching", switching, [(20_000, 10), (500, 1000)]),
        ("logit probabilities", logit, [(100_000, 5), (100, 5000)]),
    ):
        for rows, columns in sizes:
            for shape in SHAPES:
                work = f"{name}, {rows:,} x {columns:,}, {shape}"
                if harness.is_selected(work):
                    peer_name, ours, peer, tolerance = job(shape, table(shape, rows, columns))
                    agree = partial(np.allclose, rtol=tolerance, atol=0)
                    yield Comparison(work, peer_name, ours, partial(attempt, peer), agree)


def attempt(peer):
    try:
        return peer()
    except cp.SolverError:
        return None


def market(shape, utilities):
    buyers, goods = utilities.shape
    data = utilities, amounts(shape, buyers), amounts(shape, goods, 2) * buyers / goods

    def peer():
        return math.exp(program(*data)[0].solve(solver=cp.CLARABEL) / buyers)

    return "Clarabel", lambda: math.exp(fisher.equilibrium(*data).welfare / buyers), peer, 1e-4


def orders(shape, usage):
    found = solve(amounts(shape, len(usage)), usage, usage.sum(axis=0) / 4)
    return found.peer_name, found.ours, found.peer, 1e-7


def facilities(shape, utilities):
    ours = partial(our_offline, greedy.FacilityLocation, utilities, 20)
    # Each library breaks ties in its own way.
    return "submodlib, lazy", ours, partial(submodlib_facilities, utilities, 20), 0.01


def reserves(shape, bids):
    peer = partial(numpy_reserves, bids, 1000)
    return "NumPy", lambda: greedy.reserves(bids, 1000).revenue, peer, 1e-9


def pacing(shape, values):
    budgets = values.sum(axis=1) * amounts(shape, len(values)) / len(values)
    return (
        "Clarabel",
        lambda: games.pacing_equilibrium(values, budgets).multipliers @ budgets,
        lambda: cvxpy_pacing(values, budgets) @ budgets,
        1e-3,
    )


def correlated(shape, row):
    column = table(shape, *row.shape, seed=1)
    # The best profile is no equilibrium here, or we would need no program.
    row[:2, 0], column[:2, 0] = (1.1, 1.2), (1.1, 0)

    def peer():
        joint = cp.Variable(row.shape, nonneg=True)
        by_row, by_column = joint @ row.T, joint.T @ column
        obey = [earned <= cp.diag(earned)[:, None] for earned in (by_row, by_column)]
        welfare = cp.Maximize(cp.sum(cp.multiply(joint, row + column)))
        return cp.Problem(welfare, [*obey, cp.sum(joint) == 1]).solve(solver=cp.HIGHS)

    return "cvxpy with HiGHS", lambda: games.correlated_equilibrium(row, column).welfare, peer, 1e-6


def matching(shape, values):
    def peer():
        return values[linear_sum_assignment(values, maximize=True)].sum()

    return "SciPy", lambda: games.OptimalMatching(values).value, peer, 1e-9


def switching(shape, utilities, changes: int = 5):
    def peer():
        """With one more change, the best total is a running maximum over the time of the change."""
        best = totals = np.vstack([np.zeros(utilities.shape[1]), utilities]).cumsum(axis=0)
        for _ in range(changes):
            best = totals + np.maximum.accumulate(best.max(axis=1, keepdims=True) - totals)
        return best[-1].max()

    return "NumPy", lambda: games.best_switching(utilities, changes).value, peer, 1e-9


def logit(shape, rows):
    model, utilities = choice.multinomial_logit(rows.shape[1]), 10 * rows
    peer = partial(special.softmax, utilities, axis=1)
    return "SciPy's softmax", partial(model.probabilities, utilities), peer, 1e-12


if __name__ == "__main__":
    harness.main(comparisons)
