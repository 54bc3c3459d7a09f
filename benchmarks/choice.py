"""Choice models and the consumption cycle, beside NumPy, cvxpy and Biogeme.

Biogeme pins an older numba, so its row runs only where it is installed (docs/benchmarks.md).
"""

import math
from functools import partial
from importlib.util import find_spec

import cvxpy as cp
import harness
import numpy as np

from regretlab import choice
from regretlab.choice.claims.instances import random_covariance

ROWS = 6768


def close(tolerance):
    return partial(np.allclose, rtol=0, atol=tolerance)


def random_nests(rng, size, count=5):
    """Each alternative lies in two nests."""
    shares, rows = np.zeros((size, count)), np.arange(size)
    shares[rows, rows % count] = own = rng.random(size)
    shares[rows, (rows + rng.integers(1, count, size)) % count] = 1 - own
    return shares, rng.uniform(0.2, 1, count)


def softmax(utilities):
    weights = np.exp(utilities - utilities.max())
    return weights / weights.sum()


def numpy_nested(shares, scales):
    with np.errstate(divide="ignore"):
        log_shares = np.log(shares.T, order="C")
    column = scales[:, None]

    def probabilities(utilities):
        exponents = (utilities + log_shares) / column
        highest = exponents.max(axis=1)
        weights = np.exp(exponents - highest[:, None])
        totals = weights.sum(axis=1)
        return (softmax(scales * (highest + np.log(totals))) / totals) @ weights

    return probabilities


def numpy_cycle(matrix, probabilities, steps):
    columns = np.ascontiguousarray(matrix.T)
    total, point_total = np.zeros((2, len(matrix)))
    for step in range(steps):
        point = probabilities(total * (-1 / math.sqrt(step or 1)))
        point_total += point
        total += columns[(columns @ point).argmax()]
    return ((columns @ point_total).max() - total.min()) / steps


def our_cycle(matrix, model, steps):
    policy = choice.DualAveraging(choice.Setting(len(matrix)), model=model, temperature=1)
    return choice.consume(matrix, policy=policy, steps=steps).gap


def cycles(rng):
    for size, goods, steps, target in ((10, 20, 20_000, 20), (100, 200, 5000, 5)):
        matrix, nests = rng.random((size, goods)), random_nests(rng, size)
        kinds = {
            "nested": (choice.GeneralizedNestedLogit(*nests), numpy_nested(*nests)),
            "logit": (choice.multinomial_logit(size), softmax),
        }
        for kind, (model, probabilities) in kinds.items():
            yield harness.Comparison(
                f"cycle step, {kind}, {size} x {goods}",
                "NumPy loop",
                partial(our_cycle, matrix, model, steps),
                partial(numpy_cycle, matrix, probabilities, steps),
                close(1e-4),
                target,
                units=steps,
            )


def conic_conjugate(shares, scales):
    """The point p and E*(p) + gamma, in terms of the mass of each alternative in each nest."""
    members, nests = np.nonzero(shares)
    masses = cp.Variable(len(members))
    point, totals = (np.eye(index.max() + 1)[:, index] @ masses for index in (members, nests))
    entropy = scales[nests] @ cp.entr(masses) + (1 - scales) @ cp.entr(totals)
    return point, -entropy - np.log(shares[members, nests]) @ masses


def resolver(problem, parameter, answer, **options):
    def solve(rows):
        answers = []
        for parameter.value in rows:
            problem.solve(**options)
            answers.append(answer.value)
        return answers

    return solve


def one_by_one(method, rows):
    return [method(row) for row in rows]


def prox_steps(rng):
    for size, target, conjugate_target in ((10, 300, 2), (100, 1000, 5)):
        nests = random_nests(rng, size)
        model, given = choice.GeneralizedNestedLogit(*nests), cp.Parameter(size)
        point, conjugate = conic_conjugate(*nests)
        step = cp.Problem(cp.Maximize(given @ point - conjugate), [cp.sum(point) == 1])
        rows = list(rng.normal(size=(20, size)))
        yield harness.Comparison(
            f"prox step, {size} alternatives",
            "cvxpy with Clarabel, re-solve",
            partial(one_by_one, model.probabilities, rows),
            partial(resolver(step, given, point, solver="CLARABEL"), rows),
            close(1e-4),
            target,
            units=len(rows),
        )
        value = cp.Problem(cp.Minimize(conjugate - np.euler_gamma), [point == given])
        rows = rng.dirichlet(np.ones(size), 20)
        yield harness.Comparison(
            f"conjugate, {size} alternatives",
            "cvxpy with Clarabel, re-solve",
            partial(one_by_one, model.conjugate, rows),
            partial(resolver(value, given, value.objective, solver="CLARABEL"), rows),
            close(1e-5),
            conjugate_target,
            units=len(rows),
        )


def cross_moments(rng):
    for size, target in ((5, 30), (20, 100)):
        model = choice.CrossMoment(random_covariance(rng, size))
        factor, rank = model.factor, size - 1
        given, point = cp.Parameter(size), cp.Variable(size, nonneg=True)
        root = cp.Variable((rank, rank), symmetric=True)
        mean, zeros = (factor @ point)[:, None], np.zeros((rank, 1))
        block = cp.bmat(
            [
                [factor @ cp.diag(point) @ factor.T, mean, root],
                [mean.T, np.ones((1, 1)), zeros.T],
                [root, zeros, np.eye(rank)],
            ]
        )
        objective = cp.Maximize(given @ point + cp.trace(root))
        problem = cp.Problem(objective, [block >> 0, cp.sum(point) == 1])
        rows = list(rng.normal(size=(5, size)))
        for solver in ("CLARABEL", "SCS"):
            yield harness.Comparison(
                f"cross moment model, {size} alternatives",
                f"the compact SDP in {solver}",
                partial(one_by_one, model.probabilities, rows),
                partial(resolver(problem, given, point, solver=solver), rows),
                close(1e-3),
                target,
                units=len(rows),
            )


def biogeme_evaluator(rows, shares, scales):
    import pandas as pd
    from biogeme.database import Database
    from biogeme.expressions import Variable
    from biogeme.jax_calculator import MultiRowEvaluator
    from biogeme.model_elements import ModelElements, RegularAdapter
    from biogeme.models import cnl
    from biogeme.nests import NestsForCrossNestedLogit, OneNestForCrossNestedLogit

    names = [f"u{index}" for index in range(len(shares))]
    utilities = dict(enumerate(map(Variable, names)))
    nests = NestsForCrossNestedLogit(
        list(utilities),
        tuple(
            OneNestForCrossNestedLogit(1 / scale, {i: s for i, s in enumerate(column) if s})
            for scale, column in zip(scales.tolist(), shares.T.tolist(), strict=True)
        ),
    )
    formulas = {f"p{index}": cnl(utilities, None, nests, index) for index in utilities}
    adapter = RegularAdapter(Database("rows", pd.DataFrame(rows, columns=names)))
    elements = ModelElements(formulas, use_jit=True, adapter=adapter)
    return partial(MultiRowEvaluator(elements, numerically_safe=False, use_jit=True).evaluate, {})


def comparisons():
    rng = np.random.default_rng(0)
    yield from cycles(rng)
    yield from prox_steps(rng)
    yield from cross_moments(rng)
    if find_spec("biogeme"):
        nests = np.array([[1, 0], [0.5, 0.5], [0, 1]]), np.array([0.5, 0.25])
        rows = rng.normal(size=(ROWS, 3))
        yield harness.Comparison(
            f"cross-nested probabilities, {ROWS:,} rows x 3",
            "Biogeme's warm evaluator",
            partial(choice.GeneralizedNestedLogit(*nests).probabilities, rows),
            biogeme_evaluator(rows, *nests),
            close(1e-12),
        )


if __name__ == "__main__":
    harness.main(comparisons)
