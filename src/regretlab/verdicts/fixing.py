"""From the table that a sequential design reached to the seeds of a fixed design."""

from collections.abc import Callable

import numpy as np

from regretlab.core.arrays import Integers
from regretlab.verdicts.sequential import Reading

REHEARSALS = 20
FACTORS = (2, 4, 8)
"""The runs at hand stopped when they looked decisive, so their own number is too few."""


def rehearse(seeds: int, answer: str, read: Callable[[Integers], Reading]) -> tuple[int, int]:
    """The seeds for a fixed design, and how many rehearsals of it gave `answer`.

    A rehearsal reads rows drawn with replacement from the `seeds` at hand. The first of FACTORS
    that fails at most once is taken, or else the best.
    """
    rng, scores = np.random.default_rng(0), {}
    for count in (factor * seeds for factor in FACTORS):
        tables = rng.integers(seeds, size=(REHEARSALS, count))
        scores[count] = sum(read(rows).answer == answer for rows in tables)
        if scores[count] >= REHEARSALS - 1:
            break
    return max(scores.items(), key=lambda score: score[1])
