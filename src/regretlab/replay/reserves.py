"""Good fixed reserves where there are too many to try: coordinate ascent from several starts."""

import numpy as np

from regretlab import greedy
from regretlab.core.arrays import Floats

_MOST_SWEEPS = 30


def search_reserves(bids: Floats, grid: Floats, greedy_reserves: Floats) -> Floats:
    """Start from the greedy reserves, from none and from each bidder's monopoly price.

    The better of the first two starts already earns half of the optimum on the grid.
    """
    monopoly = [grid[(grid * _at_least(grid, own, np.ones(len(own)))).argmax()] for own in bids.T]
    starts = greedy_reserves, np.zeros(bids.shape[1]), monopoly
    return max(
        (_ascend(bids, grid, np.array(start)) for start in starts), key=greedy.Auctions(bids).value
    )


def _ascend(bids: Floats, grid: Floats, reserves: Floats) -> Floats:
    attended = [np.flatnonzero(own) for own in bids.T]
    for _ in range(_MOST_SWEEPS):
        before = reserves.copy()
        for bidder, auctions in enumerate(attended):
            gains = _gains(bids[auctions], grid, reserves, bidder)
            if gains.max() > gains[np.searchsorted(grid, reserves[bidder])] + 1e-9:
                reserves[bidder] = grid[gains.argmax()]
        if (reserves == before).all():
            break
    return reserves


def _gains(bids: Floats, grid: Floats, reserves: Floats, bidder: int) -> Floats:
    """For each reserve of one bidder, what she adds to the revenue from the others."""
    own, auctions = bids[:, bidder], np.arange(len(bids))
    rivals = np.where(bids >= reserves, bids, -1.0)
    rivals[:, bidder] = -1.0
    leader = rivals.argmax(axis=1)
    top = rivals[auctions, leader]
    rivals[auctions, leader] = -1.0
    without = np.where(top >= 0, np.maximum(reserves[leader], rivals.max(axis=1, initial=0)), 0)
    wins = (own > top) | ((own == top) & (bidder < leader))
    price = np.where(wins, np.maximum(top, 0), np.maximum(without, own))
    gains = _at_least(grid, own, price - without)
    # A winner pays her reserve where that lies between the price and her bid.
    for ends, sign in ((own[wins], 1), (price[wins], -1)):
        lifted = grid * _at_least(grid, ends, np.ones(len(ends))) - _at_least(
            grid, ends, price[wins]
        )
        gains += sign * lifted
    return gains


def _at_least(grid: Floats, values: Floats, weights: Floats) -> Floats:
    """For each level, the weight of the values that reach it."""
    levels = np.searchsorted(grid, values, side="right") - 1
    totals: Floats = np.bincount(levels, weights, len(grid))[::-1].cumsum(dtype=np.float64)[::-1]
    return totals
