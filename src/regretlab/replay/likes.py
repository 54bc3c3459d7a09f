"""Coverage for a catalogue so large that customers x items would not fit in memory."""

import numpy as np
from scipy import sparse

from regretlab import greedy
from regretlab.core.arrays import Floats, Integers
from regretlab.greedy.problems import Point
from regretlab.jit.compiling import compiled


@compiled
class LikedItems(greedy.Objective):
    """A customer buys if she likes an item on offer. Hers are `liked[starts[c]:starts[c + 1]]`."""

    def __init__(self, starts: Integers, liked: Integers) -> None:
        super().__init__(len(starts) - 1)
        self.starts = starts
        self.liked = liked

    def is_served(self, customer: int, listed: Point) -> bool:
        for like in range(self.starts[customer], self.starts[customer + 1]):
            for place in range(len(listed)):
                if listed[place] == self.liked[like]:
                    return True
        return False

    def value(self, point: Point) -> float:
        served = 0
        for customer in range(self.first, self.last):
            served += self.is_served(customer, point)
        return served / (self.last - self.first)

    def write_probe_values(
        self, values: Floats, problem: greedy.Problem, chosen: Integers, stage: int
    ) -> None:
        """What each item would add to an assortment's first `stage` items."""
        values.fill(0.0)
        for customer in range(self.first, self.last):
            if not self.is_served(customer, chosen[:stage]):
                for like in range(self.starts[customer], self.starts[customer + 1]):
                    values[self.liked[like]] += 1 / (self.last - self.first)


def liked_items(likes: sparse.csr_array) -> LikedItems:
    return LikedItems(likes.indptr.astype(np.int64), likes.indices.astype(np.int64))
