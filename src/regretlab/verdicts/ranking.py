"""Whether one of several algorithms is the best, from runs that share their seeds."""

import numpy as np
from scipy.special import stdtrit

from regretlab.core.arrays import Floats

FEWEST_SEEDS = 5
_LEVEL = 0.05
_ROUNDING = 1e-9


def clear_least(runs: Floats, is_exact: bool = False) -> int | None:
    """The row of algorithms x seeds whose mean is shown to be the least, if there is one.

    It must beat every other in a one-sided paired t-test. The data choose the candidate, so the
    level of 5% is divided by the number of algorithms. Exact runs need only differ beyond rounding.
    """
    algorithms, seeds = runs.shape
    if algorithms < 2 or np.isnan(runs).any() or (seeds < FEWEST_SEEDS and not is_exact):
        return None
    least = int(runs.mean(axis=1).argmin())
    others = np.delete(runs, least, axis=0)
    leads = others - runs[least]
    needed = _ROUNDING * np.maximum(np.abs(others).max(axis=1), np.abs(runs[least]).max())
    if not is_exact:
        errors = leads.std(axis=1, ddof=1) / np.sqrt(seeds)
        needed += stdtrit(seeds - 1, 1 - _LEVEL / algorithms) * errors
    return least if (leads.mean(axis=1) > needed).all() else None
