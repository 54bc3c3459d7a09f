"""Instances on which the rates are attained.

On random instances gamma-regret is mostly negative, often for uniform play too, and has no rate.
Each instance here has a benchmark that the transformation reaches only in the limit.
"""

import numpy as np

from regretlab.core.arrays import as_count, as_number
from regretlab.greedy.objectives import Auctions, Browsing, FacilityLocation, Tents
from regretlab.greedy.problems import Assortment, Cube, Ranking, Reserves, Subsets
from regretlab.greedy.worlds import Arrivals


def ladder(horizon: int, items: int, slots: int) -> Arrivals:
    """An assortment instance in which customer types are ever rarer, and each wants its own item.

    An assortment offers k = `slots` of `items` items. A customer of type l < k comes with
    probability proportional to 2^-l, and wants item l.
    """
    problem = Assortment(items, slots)
    wants = np.eye(as_count("slots", slots, most=problem.choices), problem.choices)
    frequencies = 0.5 ** np.arange(len(wants))
    return Arrivals(problem, FacilityLocation(wants), horizon, frequencies=frequencies, optimum=1)


def ranking_ladder(horizon: int, items: int, ratio: float = 0.5) -> Arrivals:
    """A ranking instance in which customer types are ever rarer, and each wants its own item.

    There are `items` items, and as many types and positions. Type l comes in proportion to
    `ratio`^l, wants item l, and reads positions 0 to l.
    """
    problem = Ranking(items)
    wants = np.eye(problem.choices)
    frequencies = as_number("ratio", ratio, "positive") ** np.arange(problem.choices)
    return Arrivals(problem, Browsing(wants, wants), horizon, frequencies=frequencies, optimum=1)


def solo(horizon: int, levels: int, bidders: int = 2) -> Arrivals:
    """A reserve-price instance in which `bidders` bidders take turns to bid alone.

    Reserves lie on a grid of `levels` steps, and each bid is 1/2 + 0.9 / levels. The benchmark is
    gamma OPT, which is half the bid.
    """
    problem = Reserves(bidders, as_count("levels", levels, least=2))
    bid = 0.5 + 0.9 / levels
    auctions = Auctions(bid * np.eye(problem.stages))
    return Arrivals(problem, auctions, horizon, optimum=bid, benchmark=bid / 2)


def modular(horizon: int, elements: int) -> Arrivals:
    """A subset instance whose objective is the share of the `elements` elements that is chosen.

    The benchmark is 3/4 a round, which is what the bi-greedy algorithm guarantees here.
    """
    return Arrivals(Subsets(elements), Tents(peak=1), horizon, optimum=1, benchmark=0.75)


def tent(horizon: int, levels: int, dimension: int = 2, squared: bool = False) -> Arrivals:
    """An instance on the unit cube, whose objective is `Tents` in `dimension` coordinates.

    The grid has `levels` steps. The tents peak at 1/2 + 1 / (2 levels), which is between grid
    points if `levels` is even. With `squared`, the objective is weak-DR but not strong-DR. The
    benchmark is gamma OPT, which is 1/2 a round.
    """
    problem = Cube(dimension, as_count("levels", levels, least=2))
    tents = Tents(0.5 + 0.5 / levels, squared)
    return Arrivals(problem, tents, horizon, optimum=1, benchmark=0.5)
