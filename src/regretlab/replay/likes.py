"""Coverage for a catalogue so large that customers x items would not fit in memory."""

import numpy as np
from scipy import sparse

from regretlab import greedy
from regretlab.core.arrays import Floats, Integers
from regretlab.greedy.problems import Point
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import fill


@compiled
class LikedItems(greedy.Objective):
    """A customer buys if she likes an item on offer. Hers are `liked[starts[c]:starts[c + 1]]`."""

    def __init__(self, starts: Integers, liked: Integers) -> None:
        super().__init__(len(starts) - 1)
        self.starts = starts
        self.liked = liked

    def value(self, point: Point) -> float:
        return _share_served(self.starts[self.first : self.last + 1], self.liked, np.asarray(point))

    def write_probe_values(
        self, values: Floats, problem: greedy.Problem, chosen: Integers, stage: int
    ) -> None:
        """What each item would add to an assortment's first `stage` items."""
        _write_gains(values, self.starts[self.first : self.last + 1], self.liked, chosen[:stage])


def liked_items(likes: sparse.csr_array) -> LikedItems:
    return LikedItems(likes.indptr.astype(np.int64), likes.indices.astype(np.int64))


@inlined
def _is_served(liked: Integers, first: int, last: int, listed: Point) -> bool:
    is_served = False
    for like in range(first, last):
        for place in range(len(listed)):
            is_served |= listed[place] == liked[like]
    return is_served


@compiled
def _share_served(starts: Integers, liked: Integers, listed: Point) -> float:
    served = 0
    for customer in range(len(starts) - 1):
        served += _is_served(liked, starts[customer], starts[customer + 1], listed)
    return served / (len(starts) - 1)


@compiled
def _write_gains(values: Floats, starts: Integers, liked: Integers, listed: Integers) -> None:
    fill(values, 0.0)
    for customer in range(len(starts) - 1):
        if not _is_served(liked, starts[customer], starts[customer + 1], listed):
            for like in range(starts[customer], starts[customer + 1]):
                values[liked[like]] += 1 / (len(starts) - 1)
