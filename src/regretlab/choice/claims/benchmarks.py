"""The optimum of the consumption problem, found again by cvxpy and its interior-point solver."""

from numpy.random import Generator

from regretlab.choice.instances import Sampled
from regretlab.core.trials import Drawn, Metrics, reports


@reports("benchmark", "recomputed", "wrong")
def benchmark_trial(
    instance: Sampled, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Our `benchmark` is the dual's value, and `recomputed` the primal's. `wrong` buys one good."""
    import cvxpy

    matrix = drawn["matrix"]
    demand = cvxpy.Variable(matrix.shape[1], nonneg=True)
    problem = cvxpy.Problem(cvxpy.Maximize(cvxpy.min(matrix @ demand)), [demand.sum() == 1])
    return {
        "benchmark": drawn["value"],
        "recomputed": problem.solve(cvxpy.CLARABEL),
        "wrong": matrix.min(axis=0).max(),
    }
