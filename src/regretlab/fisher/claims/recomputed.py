"""Scores and prices worked out again from the talk's formulas, with cvxpy as the solver."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.fisher.instances import Market
from regretlab.fisher.protocol import Start, as_types
from regretlab.fisher.simulate import Sales, Score, play_and_score


def welfare_by_cvxpy(utilities: Floats, budgets: Floats, capacities: Floats) -> float:
    """max sum_i w_i ln(u_i . x_i) subject to sum_i x_i <= c and x >= 0."""
    import cvxpy as cp

    # Amounts are in units of the supply per buyer, which keeps the program well scaled.
    amounts = cp.Variable(utilities.shape, nonneg=True)
    enjoyed = cp.sum(cp.multiply(utilities * capacities / len(budgets), amounts), axis=1)
    welfare = cp.Maximize(budgets @ cp.log(enjoyed))
    problem = cp.Problem(welfare, [cp.sum(amounts, axis=0) <= len(budgets)])
    return float(problem.solve(solver=cp.CLARABEL, tol_feas=1e-9, tol_gap_rel=1e-9))


@reports("error", "expected_market_error", "two_sided_error")
def rescoring_trial(
    instance: Market, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """How far the run's score is from that of its buyers and what they took.

    Regret counts as a share of all budgets, and violation of its capacity. The other two errors are
    those of wrong scores: against the market that was expected, and with unsold goods as violation.
    """
    sales, score = _recorded(instance, drawn, start, policy_rng)
    utilities, budgets = sales.utilities[sales.rows], sales.budgets[sales.rows]
    capacities = np.asarray(instance.setting.capacities)
    optimum = welfare_by_cvxpy(utilities, budgets, capacities)
    welfare = (budgets * np.log((utilities * sales.past_bundles).sum(axis=1))).sum()
    excess = sales.past_bundles.sum(axis=0) - capacities

    def error(regret: float, violation: Floats) -> float:
        in_goods = abs(violation - excess.clip(min=0)) / capacities
        return float(max(abs(regret - (optimum - welfare)) / budgets.sum(), in_goods.max()))

    errors = {"error": error(score.regret, score.violation)}
    if instance.setting.types:
        tastes, means, probabilities = as_types(instance.setting.types)
        counts = len(budgets) * probabilities
        pooled = counts * means
        expected = welfare_by_cvxpy(tastes, pooled, capacities) - (pooled * np.log(counts)).sum()
        errors["expected_market_error"] = error(expected - welfare, score.violation)
    return errors | {"two_sided_error": error(score.regret, abs(excess))}


@reports("gap")
def repricing_trial(
    instance: Market, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """How far any posted prices are from those of Algorithm 1, with its band of d (1 +- 1/2).

    Prices p are the duals of CE(d_t) just if p.d_t + sum_k b_k (ln b_k - 1 + max_j ln(u_kj / p_j)),
    with b_k = q_k w_k, equals its optimum. `gap` is the largest difference, per unit of money.
    """
    sales, _ = _recorded(instance, drawn, start, policy_rng)
    horizon, capacities, _, types = instance.setting
    utilities, budgets, probabilities = as_types(types)
    pooled, planned = probabilities * budgets, np.asarray(capacities) / horizon
    sold = sales.past_bundles.cumsum(axis=0) - sales.past_bundles
    supplies = (capacities - sold) / np.arange(horizon, 0, -1)[:, None]
    is_in_band = np.logical_and.accumulate((abs(supplies / planned - 1) <= 0.5).all(axis=1))
    supplies[~is_in_band] = planned

    distinct, rows = np.unique(supplies, axis=0, return_inverse=True)
    optima = np.array([welfare_by_cvxpy(utilities, pooled, supply) for supply in distinct])
    best_buys = (utilities / sales.past_prices[:, None]).max(axis=2)
    duals = (sales.past_prices * supplies).sum(axis=1)
    duals += (pooled * (np.log(pooled * best_buys) - 1)).sum(axis=1)
    return {"gap": abs(duals - optima[rows.ravel()]).max() / pooled.sum()}


def _recorded(instance: Market, drawn: Drawn, start: Start, rng: Generator) -> tuple[Sales, Score]:
    sales = Sales(instance.arrivals(drawn), start(instance.setting, rng), record=True)
    return sales, play_and_score(sales, instance.setting, float(drawn["optimum"]), drawn["prices"])
