"""How much data a verdict on a rate needs, and which sizes it uses."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers

FEWEST_SEEDS = 10
FEWEST_WEIGHED = 5
MOST_SIZES = 12
LONGEST_SWEEP = 18
"""A table with more sizes than this is a dense log, and is thinned to MOST_SIZES."""
LARGEST_SIZE = 10_000_000
"""A sequential design goes no further unless told to, so as to protect memory."""


def gate_failure(sizes: ArrayLike, seeds: int | None, short_range: bool = False) -> str | None:
    """Say why these sizes and seeds are too few to judge a rate. `None` seeds is deterministic."""
    distinct = np.unique(np.asarray(sizes, dtype=np.float64))
    fewest, span = (FEWEST_WEIGHED, 8) if short_range else (6, 30)
    needed = f"a rate needs at least {fewest} sizes spanning {span}x"
    if len(distinct) < fewest:
        return f"{needed}, not {len(distinct)}"
    if distinct[0] <= 0:
        return f"a rate needs positive sizes, not {distinct[0]:g}"
    if distinct[-1] / distinct[0] < span * (1 - 1e-9):
        return f"{needed}, not {distinct[-1] / distinct[0]:.3g}x"
    return seed_failure(seeds)


def seed_failure(seeds: int | None) -> str | None:
    if seeds is not None and seeds < FEWEST_SEEDS:
        return f"a mean over random runs needs at least {FEWEST_SEEDS} seeds, not {seeds}"
    return None


def range_warnings(sizes: Floats) -> tuple[str, ...]:
    if len(sizes) >= 9 and sizes[-1] / sizes[0] >= 256 * (1 - 1e-9):
        return ()
    span = sizes[-1] / sizes[0]
    return (
        f"With {len(sizes)} sizes over {span:,.0f}x, a lower-order term can pass for the rate; "
        "9 sizes over 256x are safer.",
    )


def thin(sizes: Floats, most: int = MOST_SIZES) -> Integers:
    """The places of at most `most` of the increasing `sizes`, evenly spread on a log scale."""
    if len(sizes) <= most:
        return np.arange(len(sizes))
    logs = np.log(sizes)
    chosen = [0]
    for left in range(most - 1, 0, -1):
        # Aim anew after each pick, so that a gap among the sizes costs no points.
        target = logs[chosen[-1]] + (logs[-1] - logs[chosen[-1]]) / left
        nearest = round(float(np.interp(target, logs, np.arange(len(sizes)))))
        chosen.append(min(max(nearest, chosen[-1] + 1), len(sizes) - left))
    return np.array(chosen)


def top_window(count: int) -> slice:
    return slice(-max(5, (count + 1) // 2), None)
