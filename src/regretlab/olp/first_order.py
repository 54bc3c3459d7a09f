"""A guess at the optimal corner of a large sparse program, from which a simplex needs few pivots.

The program is to maximise gains . x with matrix x <= ceilings and 0 <= x <= highest. A step of
the primal-dual hybrid gradient method costs one pass over the entries:

    x' = clip(x + tau (gains - prices . matrix), 0, highest)
    prices' = max(prices + sigma (matrix (2 x' - x) - ceilings), 0)

Each step is reflected, and drawn towards the point of the last restart, as in Halpern's iteration.
Nothing rests on its convergence: a poor guess only costs time.
"""

from typing import Any

import numpy as np

from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.programs import Corner
from regretlab.jit.compiling import uncounted

_STEPS, _MOST_RESTARTS = 80, 60
_TINY = 1e-30


@np.errstate(all="ignore")  # Numbers that overflow make a poor guess.
def guess_corner(gains: Floats, matrix: Any, ceilings: Floats, highest: Floats) -> Corner:
    """`matrix` is a CSC array."""
    sizes, columns = abs(matrix), matrix.T
    column_sizes, row_sizes = sizes.sum(axis=0) + _TINY, sizes.sum(axis=1) + _TINY
    x, prices = np.zeros(len(gains)), np.zeros(len(ceilings))
    weight = np.abs(gains).sum() / row_sizes.sum() * 2
    is_live, was_basic = np.ones(len(gains), bool), np.zeros(len(gains) + len(ceilings), bool)
    entries = matrix.indptr, matrix.indices, matrix.data
    for _ in range(_MOST_RESTARTS):
        tau = 1 / (weight * column_sizes)
        sigma = weight / np.maximum(sizes @ is_live, row_sizes / 8)
        first_x, first_prices = x.copy(), prices.copy()
        _advance(
            *entries, np.flatnonzero(is_live), gains, highest, ceilings - matrix @ (x * ~is_live),
            tau, sigma, first_x, first_prices, x, prices, np.empty(len(prices)),
        )  # fmt: skip
        surpluses = gains - columns @ prices
        inside = np.minimum(x, highest - x)
        # A column rests at its bound while prices move too little to change its mind.
        reach = sizes.T @ np.abs(prices - first_prices)
        is_live = (inside > 0) | (np.where(x > 0, -surpluses, surpluses) > -2 * reach)
        is_basic = np.concatenate([inside > 0, prices == 0])
        if np.count_nonzero(is_basic != was_basic) <= 1:
            break
        was_basic = is_basic
        # Both sides should move equally far, each in the units of its steps.
        balance = ((prices - first_prices) ** 2 / sigma).sum() / ((x - first_x) ** 2 / tau).sum()
        weight *= np.clip(np.nan_to_num(balance, nan=1) ** 0.25, 0.5, 2)
    leftovers = ceilings - matrix @ x
    scores = np.concatenate(
        [(inside - np.abs(surpluses) * tau) / tau**0.5, (leftovers * sigma - prices) / sigma**0.5]
    )
    return Corner(_likeliest_basis(scores, columns), x > highest / 2)


def _likeliest_basis(scores: Floats, columns: Any) -> Flags:
    """A column or a leftover for each row, by a matching that prefers high scores.

    The highest scores alone often leave a row uncovered, and the simplex then starts far away.
    """
    from scipy import sparse
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    variables, size = columns.shape
    ranks = np.argsort(np.argsort(-scores))
    kept = np.flatnonzero((ranks < 1.3 * size) | (np.arange(len(scores)) >= variables))
    table = sparse.vstack([columns, sparse.eye_array(size, format="csr")])[kept]
    # Only ranks near the cut are told apart, which makes the matching quick.
    costs = np.clip(ranks[kept] - int(0.99 * size), 1.0, size // 8 + 2)
    table.data = costs.repeat(np.diff(table.indptr))
    is_basic = np.zeros(len(scores), bool)
    is_basic[kept[min_weight_full_bipartite_matching(table.T.tocsr())[1]]] = True
    return is_basic


@uncounted
def _advance(
    starts: Integers, rows: Integers, uses: Floats, live: Integers, gains: Floats, highest: Floats,
    room: Floats, tau: Floats, sigma: Floats, first_x: Floats, first_prices: Floats, x: Floats,
    prices: Floats, used: Floats,
) -> None:  # fmt: skip
    """The steps between two restarts, for the `live` columns. The last ends within the bounds."""
    for step in range(_STEPS):
        pull, reflection = (1 / (step + 2), 1.0) if step < _STEPS - 1 else (0.0, 0.0)
        for row in range(len(prices)):
            used[row] = 0
        for place in range(len(live)):
            column = np.uint64(live[place])
            start, end = np.uint64(starts[column]), np.uint64(starts[live[place] + 1])
            surplus = gains[column]
            for entry in range(start, end):
                surplus -= uses[entry] * prices[np.uint64(rows[entry])]
            moved = min(max(x[column] + tau[column] * surplus, 0.0), highest[column])
            ahead = moved - x[column]
            for entry in range(start, end):
                used[np.uint64(rows[entry])] += uses[entry] * (moved + ahead)
            moved += reflection * ahead
            x[column] = moved + pull * (first_x[column] - moved)
        for row in range(len(prices)):
            moved = max(prices[row] + sigma[row] * (used[row] - room[row]), 0.0)
            moved += reflection * (moved - prices[row])
            prices[row] = moved + pull * (first_prices[row] - moved)
