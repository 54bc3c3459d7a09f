"""Instances on which a factor gamma, or the error of one stage, is at its worst."""

import numpy as np

from regretlab.core.arrays import as_count, as_number
from regretlab.greedy.objectives import FacilityLocation, Quadratic
from regretlab.greedy.problems import Assortment, Subsets
from regretlab.greedy.worlds import Arrivals, Coins


def cut(horizon: int) -> Arrivals:
    """The cut of one edge, where the transformation earns exactly gamma OPT on average."""
    edge = Quadratic([0], [[1, 1]], [[[0, 1], [1, 0]]])
    return Arrivals(Subsets(2), edge, horizon, optimum=1, benchmark=0.5)


def twins(horizon: int, items: int = 16) -> Arrivals:
    """Two slots, and two items worth 1/2 each. The benchmark is gamma OPT, which is 3/4.

    Offline greedy earns 1. Online, the second stage cannot see the first one's draw.
    """
    problem = Assortment(as_count("items", items, least=2), slots=2)
    customers = FacilityLocation(np.eye(2, problem.choices))
    return Arrivals(problem, customers, horizon, batch=2, optimum=1, benchmark=0.75)


def rows(horizon: int) -> Arrivals:
    """The worst case of offline greedy with three slots, where gamma is 19/27.

    Customers stand in four rows of 27, 18, 12 and 24, and in three equal columns. The items are the
    first three rows and the columns. A row is worth a factor 1 + T^(-1/4) more to its customers
    than a column, which lures greedy from the columns that cover everyone.
    """
    column_utility = 1 / (1 + as_count("horizon", horizon) ** -0.25)
    row_of = np.repeat(np.arange(4), [27, 18, 12, 24])
    column_of = np.arange(len(row_of)) % 3
    utilities = np.hstack([np.eye(4, 3)[row_of], column_utility * np.eye(3)[column_of]])
    problem, customers = Assortment(6, 3), FacilityLocation(utilities)
    # At short horizons the lure is so strong that the rows are the optimum.
    optimum = max(column_utility, 19 / 27)
    return Arrivals(problem, customers, horizon, batch=len(utilities), optimum=optimum)


def alternating(horizon: int) -> Arrivals:
    """Two items worth (1/2, 0), then (0, 1), (1, 0), (0, 1), ...: the leader always loses."""
    utilities = np.zeros((as_count("horizon", horizon, most=10**7), 2))
    utilities[::2, 0] = utilities[1::2, 1] = 1
    utilities[0, 0] = 0.5
    optimum = max(column.mean() for column in utilities.T)
    return Arrivals(Assortment(2, 1), FacilityLocation(utilities), optimum=optimum)


def needle(horizon: int, items: int, gap: float = 0.0) -> Coins:
    """One slot, and fair coins as values, except that item 0 has mean 1/2 + `gap`."""
    means = np.full(as_count("items", items), 0.5)
    means[0] += as_number("gap", gap)
    return Coins(horizon, means)
