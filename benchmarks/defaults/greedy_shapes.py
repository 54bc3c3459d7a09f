"""Tables of likes, readers and bids. A shape takes a generator and the number of rows."""

import numpy as np

from regretlab import greedy
from regretlab.greedy.claims import alternating

ITEMS = 30
SKEWED = 0.3 / np.arange(1, ITEMS + 1) ** 0.8


def likes(rng, chances, slots=3):
    table = rng.random(chances.shape) < chances
    return greedy.Assortment(table.shape[1], slots), greedy.Coverage(table)


def readers(rng, chances, patience):
    table = rng.random(chances.shape) < chances
    return greedy.Ranking(table.shape[1], len(patience)), greedy.Browsing(1.0 * table, patience)


def bids(table):
    """On the grid that `replay` would choose."""
    levels = min(int(len(table) ** 0.5), 100)
    return greedy.Reserves(table.shape[1], levels), greedy.Auctions(table / table.max())


def skewed(rng, rows):
    return np.tile(rng.permutation(SKEWED), (rows, 1))


def clustered(rng, rows):
    own = np.repeat(np.eye(5, dtype=bool), 6, axis=1)
    chances = np.where(own, rng.uniform(0.4, 0.9, ITEMS), 0.02)[:, rng.permutation(ITEMS)]
    return chances[rng.choice(5, rows, p=[0.4, 0.25, 0.15, 0.12, 0.08])]


def drifting(rng, rows):
    return np.linspace(rng.permutation(SKEWED), rng.permutation(SKEWED), rows)


def played(world):
    return world.problem, world.objective


DESIGN = {
    "likes, skewed": lambda rng, rows: likes(rng, skewed(rng, rows)),
    "likes, clustered": lambda rng, rows: likes(rng, clustered(rng, rows)),
    "likes, drifting": lambda rng, rows: likes(rng, drifting(rng, rows)),
    "alternating": lambda rng, rows: played(alternating(rows)),
    "ranking, skewed": lambda rng, rows: readers(rng, skewed(rng, rows), np.full(6, 1 / 6)),
    "ranking, clustered": lambda rng, rows: readers(
        rng, clustered(rng, rows), 0.5 ** np.arange(1, 7)
    ),
    "bids, lognormal": lambda rng, rows: bids(rng.lognormal(0, 0.6, (rows, 4))),
    "bids, uneven": lambda rng, rows: bids(rng.lognormal(0, 0.35, (rows, 4)) * [1, 1.5, 2, 5]),
    "bids, drifting": lambda rng, rows: bids(
        rng.lognormal(0, 0.35, (rows, 4)) * np.linspace([1, 1, 2, 5], [4, 1, 2, 1], rows)
    ),
    "bids, solo": lambda rng, rows: bids(np.resize(np.eye(2), (rows, 2))),
}


def genres(rng, rows):
    """60 items in overlapping genres. Each customer has her own mix of them."""
    appeal = rng.beta(0.3, 3, (8, 60))
    return rng.dirichlet(np.full(8, 0.3), rows) @ appeal * 0.6


def near_copies(rng, rows):
    """Five versions of each of four products, which mostly please the same customers."""
    pleased = rng.random((rows, 4)) < [0.3, 0.22, 0.15, 0.1]
    return np.repeat(pleased, 5, axis=1)[:, rng.permutation(20)] * rng.uniform(0.75, 0.95, 20)


def seasons(rng, rows):
    phases = 2 * np.pi * (3 * np.arange(rows)[:, None] / rows + rng.random(16))
    return rng.uniform(0.02, 0.2, 16) * (1 + 0.9 * np.sin(phases))


def shoppers(rng, rows):
    attractions = rng.lognormal(-2.5, 1, 25) * rng.lognormal(0, 1, (rows, 25))
    return greedy.Assortment(25, 4), greedy.LogitShare(attractions)


def common_value(rng, rows):
    return rng.lognormal(0, 0.5, (rows, 1)) * rng.uniform(0.4, 1, (rows, 3)) * [1, 1.4, 2.2]


def thin_market(rng, rows):
    """Each of eight bidders comes to a fifth of the auctions."""
    return rng.gamma(4, rng.uniform(1, 3, 8), (rows, 8)) * (rng.random((rows, 8)) < 0.2)


def new_entrant(rng, rows):
    table = rng.uniform(1, 3, (rows, 3))
    table[:, 0] *= np.where(np.arange(rows) < rows // 3, 0, 4)
    return table


FRESH = {
    "likes, 60 items in genres": lambda rng, rows: likes(rng, genres(rng, rows), slots=5),
    "likes, near copies": lambda rng, rows: likes(rng, near_copies(rng, rows)),
    "likes, seasons": lambda rng, rows: likes(rng, seasons(rng, rows), slots=2),
    "likes, all rare": lambda rng, rows: likes(rng, np.tile(rng.beta(1, 80, 40), (rows, 1))),
    "logit shares": shoppers,
    "ranking, genres": lambda rng, rows: readers(rng, genres(rng, rows), [0.5, 0.2, 0.2, 0.1]),
    "ranking, near copies": lambda rng, rows: readers(rng, near_copies(rng, rows), [0.2] * 5),
    "bids, common value": lambda rng, rows: bids(common_value(rng, rows)),
    "bids, thin market": lambda rng, rows: bids(thin_market(rng, rows)),
    "bids, heavy tails": lambda rng, rows: bids((1 + rng.pareto(2.5, (rows, 2))) * [1, 2]),
    "bids, new entrant": lambda rng, rows: bids(new_entrant(rng, rows)),
}
