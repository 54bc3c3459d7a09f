"""Online linear programming beside HiGHS. Run `python benchmarks/olp.py`."""

import math
from collections.abc import Iterator

import harness
import highspy
import numpy as np
from harness import Comparison
from scipy.sparse import csr_array, random_array

from regretlab import olp


def comparisons() -> Iterator[Comparison]:
    yield action_history(4000, 4, target=15)
    yield action_history(2000, 16, target=4)
    for size in ((100_000, 4), (100, 5), (2000, 100)):
        yield solve(*packing(*size))
    for uses in (20, 3, 1):
        yield solve(*bundles(5000, 1000, uses))
    yield subgradient(1_000_000, 4)


def packing(orders: int, resources: int):
    rng = np.random.default_rng(0)
    return rng.random(orders), rng.random((orders, resources)), np.full(resources, orders / 8)


def bundles(orders: int, resources: int, uses: int):
    """Each order uses about this many of the resources, and the table is sparse."""
    rng = np.random.default_rng(0)
    usage = random_array((orders, resources), density=uses / resources, format="csr", rng=rng)
    return rng.random(orders), usage, usage.sum(axis=0) / 4


def highs(stock, **options) -> highspy.Highs:
    """A model that has the rows of the resources, and no orders yet."""
    model = highspy.Highs()
    for name, value in {"output_flag": False, "threads": 1, **options}.items():
        model.setOptionValue(name, value)
    model.addRows(len(stock), np.full(len(stock), -np.inf), stock, 0, [], [], [])
    return model


def agree(ours: float, peers: float) -> bool:
    return math.isclose(ours, peers, rel_tol=1e-9)


def action_history(orders: int, resources: int, target: float) -> Comparison:
    """Our time includes the hindsight optimum and a record of every price."""
    rewards, usage, stock = packing(orders, resources)

    def ours():
        market = olp.Recorded(rewards, usage, stock)
        return olp.sell(market, olp.ActionHistory(market.setting, None)).revenue[-1]

    def peer():
        model, rows = highs(stock, presolve="off"), np.arange(resources, dtype=np.int32)
        left, prices, revenue = stock.copy(), np.zeros(resources), 0.0
        lowest = np.full(resources, -np.inf)
        for seen, (reward, use) in enumerate(zip(rewards, usage, strict=True), 1):
            if reward > use @ prices and (use <= left).all():
                left -= use
                revenue += reward
            if seen < orders:
                model.addCol(-reward, 0, 1, resources, rows, use)
                model.changeRowsBounds(resources, rows, lowest, seen * left / (orders - seen))
                model.run()
                prices = -np.array(model.getSolution().row_dual)
        return revenue

    work = f"action history, {orders:,} orders, {resources} resources"
    return Comparison(work, "HiGHS, warm-started", ours, peer, agree, target)


def solve(rewards, usage, stock) -> Comparison:
    """The peer gets its sparse matrix for free."""
    (orders, resources), matrix = usage.shape, csr_array(usage)
    entries = matrix.nnz, matrix.indptr[:-1], matrix.indices, matrix.data

    def value(method: str) -> float:
        # Presolve finds nothing to remove here, and only costs time.
        model = highs(stock, solver=method, presolve="off")
        bounds = np.zeros(orders), np.ones(orders)
        model.addCols(orders, -rewards, *bounds, *entries)
        model.run()
        return -model.getObjectiveValue()

    method = min(("ipm", "simplex"), key=lambda name: harness.timed(lambda: value(name))[0])
    density = "" if isinstance(usage, np.ndarray) else f", {matrix.nnz / orders:.0f} in each"
    return Comparison(
        f"solve, {orders:,} orders, {resources:,} resources{density}",
        f"HiGHS, {method}",
        lambda: olp.solve(rewards, usage, stock).value,
        lambda: value(method),
        agree,
    )


def subgradient(orders: int, resources: int, compared: int = 20_000) -> Comparison:
    """Our time includes the hindsight optimum and the record. The peer decides the first orders."""
    rewards, usage, stock = packing(orders, resources)

    def ours():
        market = olp.Recorded(rewards, usage, stock)
        history = olp.sell(market, olp.Subgradient(market.setting, None, step=1))
        return history.revenue[compared - 1]

    def peer():
        left, prices, revenue = stock.copy(), np.zeros(resources), 0.0
        supply, step = stock / orders, orders**-0.5
        for reward, use in zip(rewards[:compared], usage[:compared], strict=True):
            is_wanted = reward > use @ prices
            if is_wanted and (use <= left).all():
                left -= use
                revenue += reward
            prices = np.maximum(prices + step * (use - supply if is_wanted else -supply), 0)
        return revenue

    work = f"subgradient, per order of {orders:,}, {resources} resources"
    return Comparison(work, "a NumPy loop", ours, peer, agree, units=orders, peer_units=compared)


if __name__ == "__main__":
    harness.main(comparisons)
