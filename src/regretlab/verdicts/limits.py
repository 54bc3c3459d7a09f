"""Whether a mean curve tends to a stated limit."""

import numpy as np

from regretlab.verdicts.bounds import Outcome
from regretlab.verdicts.fitting import unit_shapes, whitener, without_offset
from regretlab.verdicts.gate import top_window
from regretlab.verdicts.resampling import Sample, interval

APPROACHES = np.linspace(-2, -0.25, 176)
"""The orders at which a curve may approach its limit. A slower one cannot be extrapolated."""


def weigh_limit(sample: Sample, limit: float, tolerance: float) -> Outcome:
    """Extrapolate a + b n^p on the top window, and join the intervals of a and the last mean."""
    top = sample.at(top_window(len(sample.sizes)))
    whiten = whitener(top)
    curves = np.vstack([top.mean, top.draws]) @ whiten
    best = np.abs(curves @ unit_shapes(top.sizes, whiten, APPROACHES).T).argmax(axis=1)
    decays = (top.sizes / top.sizes[0]) ** APPROACHES[best, None] @ whiten
    varying = without_offset(decays, whiten)
    heights = (curves * varying).sum(axis=1) / (varying**2).sum(axis=1)
    constant = whiten.sum(axis=0)
    ends = (curves - heights[:, None] * decays) @ constant / (constant @ constant)

    joined = (*interval(ends[1:]), *interval(top.draws[:, -1]))
    low, high = min(joined), max(joined)
    too_slow = (best[1:] == len(APPROACHES) - 1).mean()
    # A curve that has closed under a hundredth of its distance is flat, not slowly on its way.
    is_approaching = abs(top.mean[-1] - limit) < 0.99 * abs(top.mean[0] - limit)
    found = f"The mean tends to {ends[0]:.4g} (interval {low:.4g} to {high:.4g})"
    target = f"{limit:.4g} ± {tolerance:.3g}"
    is_inside = limit - tolerance <= low and high <= limit + tolerance
    is_outside = high < limit - tolerance or limit + tolerance < low
    # A drift too slow to extrapolate is harmless if it is a sliver of the tolerance.
    is_settled = too_slow < 0.5 or np.ptp(top.mean) < tolerance / 20
    if is_inside and is_settled:
        return Outcome("holds", f"{found}, within {target}.", float(ends[0]), (low, high))
    if is_outside and not (too_slow > 0.025 and is_approaching):
        return Outcome("violated", f"{found}, outside {target}.", float(ends[0]), (low, high))
    is_noise = sample.seeds > 1 and not (is_inside or is_outside)
    advice = "more seeds or larger sizes" if is_noise else "larger sizes"
    reason = f"{found}, which does not settle {target}; try {advice}."
    return Outcome("inconclusive", reason, float(ends[0]), (low, high))
