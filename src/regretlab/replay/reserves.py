"""Good fixed reserves where there are too many to try: coordinate ascent from several starts."""

import numpy as np

from regretlab import greedy
from regretlab.core.arrays import Floats
from regretlab.greedy.neighbours import add_to_tally, best_reserve, tally_size

_MOST_SWEEPS = 30


def search_reserves(bids: Floats, grid: Floats, greedy_reserves: Floats) -> Floats:
    """Start from the greedy reserves, from none and from each bidder's monopoly price.

    The better of the first two starts already earns half of the optimum on the grid.
    """
    levels = len(grid) - 1
    monopoly = [_ascend(own[:, None].copy(), levels, np.zeros(1))[0] for own in bids.T]
    starts = greedy_reserves, np.zeros(bids.shape[1]), monopoly
    return max(
        (_ascend(bids, levels, np.array(start)) for start in starts),
        key=greedy.Auctions(bids).value,
    )


def _ascend(bids: Floats, levels: int, reserves: Floats) -> Floats:
    for _ in range(_MOST_SWEEPS):
        before = reserves.copy()
        for bidder in range(len(reserves)):
            tally = np.zeros(tally_size(levels))
            add_to_tally(tally, bids, reserves, bidder)
            reserves[bidder] = best_reserve(tally, reserves[bidder])
        if (reserves == before).all():
            break
    return reserves
