"""The benchmarks of auctions and of pacing, found again by cvxpy and its interior-point solver.

Each trial reports our `benchmark`, cvxpy's `recomputed` one, and a plausible but `wrong` one.
"""

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.auctions.instances import Auction
from regretlab.games.matchings.simulate import follow, layered_matching
from regretlab.games.pacing.instances import ItemTypes
from regretlab.games.pacing.offline import liquid_optimum


@reports("benchmark", "recomputed", "wrong")
def welfare_benchmark_trial(
    instance: Auction, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """One linear program of assignment for each population. `wrong` is the layered matching's."""
    import cvxpy

    script = instance.population.script(drawn)
    rounds, slots = script.replacements
    tables = [script.values]
    for slot, newcomer in zip(slots, script.newcomers, strict=True):
        tables.append(tables[-1].copy())
        tables[-1][slot] = newcomer
    weights = np.diff(rounds, prepend=0, append=script.horizon) / script.horizon

    shares = [cvxpy.Variable(script.values.shape, nonneg=True) for _ in tables]
    welfare = sum(map(cvxpy.vdot, weights[:, None, None] * tables, shares))
    limits = [each.sum(axis=1) <= 1 for each in shares]
    limits += [each.sum(axis=0) <= instance.copies for each in shares]
    per_round = cvxpy.Problem(cvxpy.Maximize(welfare), limits).solve(cvxpy.CLARABEL)
    return {
        "benchmark": drawn["optimum"],
        "recomputed": per_round * script.horizon,
        "wrong": follow(script, layered_matching(script)).value,
    }


@reports("benchmark", "recomputed", "wrong")
def liquid_benchmark_trial(
    instance: ItemTypes, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The best liquid welfare. `wrong` gives each item to the bidder who values it most."""
    import cvxpy

    table, rows, budgets = instance.arrivals(drawn, world_rng)
    values = table.T * np.bincount(rows, minlength=len(table))
    shares = cvxpy.Variable(values.shape, nonneg=True)
    welfare = cvxpy.minimum(cvxpy.multiply(values, shares).sum(axis=1), budgets).sum()
    problem = cvxpy.Problem(cvxpy.Maximize(welfare), [shares.sum(axis=0) <= 1])
    received = np.bincount(values.argmax(axis=0), values.max(axis=0), len(budgets))
    return {
        "benchmark": liquid_optimum(values, budgets),
        "recomputed": problem.solve(cvxpy.CLARABEL),
        "wrong": np.minimum(received, budgets).sum(),
    }
