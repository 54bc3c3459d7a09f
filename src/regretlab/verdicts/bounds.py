"""Finite bounds, on every run or on the mean. Margins are signed so that positive breaks them."""

from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts.outcomes import Verdict
from regretlab.verdicts.resampling import centred_blocks, resampling_weights

TOLERANCE = 1e-9
RESAMPLES = 4000
LEVEL = 0.025


class Outcome(NamedTuple):
    verdict: Verdict
    reason: str
    estimate: float
    interval: tuple[float, float]


def rounding_allowance(bound: Floats) -> Floats:
    return TOLERANCE * np.maximum(1, np.abs(np.nan_to_num(bound, posinf=0, neginf=0)))


def bound_every_run(sizes: Floats, overshoot: Floats, allowance: Floats) -> Outcome:
    """One counterexample among seeds x sizes refutes the bound."""
    is_broken = overshoot > allowance
    worst = np.unravel_index(np.argmax(overshoot - allowance), overshoot.shape)
    most, place = float(overshoot[worst]), f"at size {sizes[worst[1]]:g}"
    if is_broken.any():
        count = f"{is_broken.sum():,} of {overshoot.size:,} cases"
        reason = f"The bound is broken in {count}, by up to {most:.3g} {place}."
        return Outcome("violated", reason, most, (most, most))
    nearest = f"the nearest is {max(-most, 0):z.3g} from it, {place}"
    reason = f"The bound is met in all {overshoot.size:,} cases; {nearest}."
    return Outcome("holds", reason, most, (most, most))


def bound_mean(sizes: Floats, overshoot: Floats, allowance: Floats, subject: str) -> Outcome:
    """Bootstrap-t limits at each size. One size can refute, so that level is split among them."""
    mean = overshoot.mean(axis=0)
    strict_low, low, high = _limits(overshoot, [LEVEL / len(sizes), LEVEL, 1 - LEVEL])
    verdict: Verdict
    if (strict_low > allowance).any():
        verdict, worst = "violated", np.argmax(strict_low - allowance)
        reason = f"The {subject} is clearly beyond the bound at size {sizes[worst]:g}."
    elif (high <= allowance).all():
        verdict, worst = "holds", np.argmax(high)
        reason = f"The {subject} is within the bound at every size, nearest at {sizes[worst]:g}."
    else:
        verdict, worst = "inconclusive", np.argmax(high - allowance)
        reason = (
            f"The {subject} cannot be told from the bound at size {sizes[worst]:g}; "
            "more seeds would settle it unless the two are equal."
        )
    return Outcome(verdict, reason, float(mean[worst]), (float(low[worst]), float(high[worst])))


def _limits(values: Floats, levels: list[float]) -> Floats:
    """Confidence limits for the mean of each column, one row for each level."""
    blocks = centred_blocks(values)
    weights = resampling_weights(len(blocks), RESAMPLES)
    spread = blocks.std(axis=0)
    shifts = weights @ blocks
    # A resample of equal values has no spread; the floor keeps its pivot large but finite.
    variances = np.maximum(weights @ blocks**2 - shifts**2, 1e-6 * spread**2)
    pivots = shifts / np.sqrt(np.where(variances > 0, variances, 1))
    limits: Floats = values.mean(axis=0) + spread * np.quantile(-pivots, levels, axis=0)
    return limits
