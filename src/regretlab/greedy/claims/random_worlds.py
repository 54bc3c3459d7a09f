"""Worlds in which the stages interact: tastes overlap, bidders compete, and more can be worse.

Each has a table of types, drawn once from its `seed`. Every round then draws one of them.
"""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.greedy.approachability import Box, Opponent
from regretlab.greedy.objectives import Auctions, Browsing, FacilityLocation, LogitShare, Quadratic
from regretlab.greedy.problems import Assortment, Cube, Ranking, Reserves, Subsets
from regretlab.greedy.worlds import Arrivals

TYPES = 12


def tastes(horizon: int, items: int, slots: int, logit: bool = False, seed: int = 0) -> Arrivals:
    """Customers who like several items, and take their best one or choose by `logit`."""
    problem = Assortment(items, slots)
    utilities = _utilities(problem.choices, np.random.default_rng(seed))
    customers = LogitShare(3 * utilities) if logit else FacilityLocation(utilities)
    return Arrivals(problem, customers, horizon, frequencies=np.ones(TYPES))


def readers(horizon: int, items: int, seed: int = 0) -> Arrivals:
    """The customers of `tastes` read a ranking, each type with a patience of its own."""
    problem, rng = Ranking(items), np.random.default_rng(seed)
    customers = Browsing(_utilities(items, rng), rng.dirichlet(np.ones(items), TYPES))
    return Arrivals(problem, customers, horizon, frequencies=np.ones(TYPES))


def rivals(horizon: int, levels: int, bidders: int, seed: int = 0) -> Arrivals:
    """All bid in every auction: one of them between 1/2 and 1, and the others below her."""
    problem, rng = Reserves(bidders, levels), np.random.default_rng(seed)
    shares = rng.random((TYPES, bidders)) ** 2
    shares[np.arange(TYPES), rng.integers(bidders, size=TYPES)] = 1
    auctions = Auctions(rng.uniform(0.5, 1, (TYPES, 1)) * shares)
    return Arrivals(problem, auctions, horizon, frequencies=np.ones(TYPES))


def directed_cut(horizon: int, elements: int, seed: int = 0) -> Arrivals:
    """An edge from u to v pays 1 if the set has u and lacks v, so the full set earns nothing."""
    return _edges(Subsets(as_count("elements", elements, least=2)), horizon, 0, seed)


def bent_cut(
    horizon: int, levels: int, dimension: int, convex: bool = False, seed: int = 0
) -> Arrivals:
    """An edge pays the mean of x_u (1 - x_v) and 4 x_u (1 - x_u), which is strong-DR.

    If `convex`, the second term is (2 x_u - 1)^2, which is weak-DR only.
    """
    problem = Cube(as_count("dimension", dimension, least=2), levels)
    return _edges(problem, horizon, -0.5 if convex else 0.5, seed)


def uneven_experts(horizon: int, dimension: int, seed: int = 0) -> Opponent:
    """Earn as much as each of d experts, whose rewards are the utilities of `tastes`."""
    rewards = _utilities(as_count("dimension", dimension, most=256), np.random.default_rng(seed)).T
    return Opponent(horizon, rewards[:, :, None] - rewards.T, Box(np.zeros(dimension)))


def _utilities(items: int, rng: Generator) -> Floats:
    """Types x items. The best item comes last, since `ladder` has it first."""
    likes = rng.random((TYPES, items)) < np.geomspace(0.1, 0.7, items)
    utilities = likes * rng.uniform(0.5, 1, likes.shape)
    return utilities[:, utilities.sum(axis=0).argsort(kind="stable")]


def _edges(problem: Cube, horizon: int, bend: float, seed: int) -> Arrivals:
    """(1 - |bend|) x_u (1 - x_v) + 4 bend x_u (1 - x_u), raised so that its least value is 0."""
    rng, nodes, cases = np.random.default_rng(seed), problem.stages, np.arange(TYPES)
    tails = rng.integers(nodes, size=TYPES)
    heads = (tails + rng.integers(1, nodes, size=TYPES)) % nodes
    linear, curvature = np.zeros((TYPES, nodes)), np.zeros((TYPES, nodes, nodes))
    linear[cases, tails] = 1 - abs(bend) + 4 * bend
    curvature[cases, tails, heads] = 1 - abs(bend)
    curvature[cases, tails, tails] = 4 * bend
    edges = Quadratic(np.full(TYPES, max(-bend, 0)), linear, curvature)
    return Arrivals(problem, edges, horizon, frequencies=rng.exponential(size=TYPES))
