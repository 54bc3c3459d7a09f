"""What the signs and the ups and downs of a mean curve settle before any rate is weighed."""

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.formulas.rates import Kind
from regretlab.verdicts.gate import top_window
from regretlab.verdicts.noise import PRECISION
from regretlab.verdicts.outcomes import Verdict
from regretlab.verdicts.resampling import Sample

RIPPLE = 0.05
"""A climb by less than this share of the minimum is no new regime."""


def settle_by_sign(
    sample: Sample, claimed: Floats, kind: Kind, is_never_negative: bool
) -> tuple[Verdict, str] | None:
    """Judge a curve that is neither clearly positive nor clearly rising at its largest sizes."""
    if ends_positive(sample):
        return None
    end = sample.draws[:, -2:].mean(axis=1)
    if is_never_negative and end.any():
        return "inconclusive", "The mean rests on a few rare runs; it needs many more seeds."
    if rises(sample):
        return None
    is_upper_bound = kind in ("O", "O~")
    if sample.clear_interval(end)[1] <= 0:
        finding = "The mean is zero or negative at the largest sizes"
        if is_upper_bound:
            return "vacuous", f"{finding}, so the rate was not tested."
        return "violated", f"{finding}, and is not rising."
    finding = "The mean cannot be told from zero at the largest sizes"
    first, last = sample.errors[:, [0, -1]].std(axis=0)
    if is_upper_bound and 2 * last * claimed[0] <= first * claimed[-1]:
        return "vacuous", f"{finding}, so the rate was not tested."
    return "inconclusive", f"{finding}; it needs more seeds."


def ends_positive(sample: Sample) -> bool:
    return sample.is_clearly_positive(sample.draws[:, -2:].mean(axis=1))


def rises(sample: Sample) -> bool:
    """Whether the mean clearly rises over the top window."""
    top = sample.at(top_window(len(sample.sizes)))
    return _is_clearly_above(top, slice(-2, None), slice(2))


def falls(sample: Sample) -> bool:
    """Whether the mean is clearly lower at the largest sizes than at the smallest."""
    return _is_clearly_above(sample, slice(2), slice(-2, None))


def end_of_dip(sample: Sample) -> int:
    """The place of the minimum if the mean clearly dips to it and climbs again; otherwise 0."""
    lowest = int(np.argmin(sample.mean))
    bottom = slice(lowest, lowest + 1)
    is_dip = _is_clearly_above(sample, slice(1), bottom)
    is_climb = _is_clearly_above(sample, slice(-1, None), bottom, by=RIPPLE)
    return lowest if is_dip and is_climb else 0


def start_of_positive(sample: Sample, is_squared: bool) -> int:
    """The place from which the mean, or its root, stays three standard errors above zero."""
    # A root has half the relative error of its square.
    doubtful = np.flatnonzero(sample.mean <= 3 / (1 + is_squared) * sample.standard_errors)
    return int(doubtful[-1]) + 1 if doubtful.size else 0


def _is_clearly_above(sample: Sample, higher: slice, lower: slice, by: float = PRECISION) -> bool:
    draws = sample.draws
    gap = draws[:, higher].mean(axis=1) - draws[:, lower].mean(axis=1)
    return sample.is_clearly_positive(gap - by * abs(sample.mean[lower].mean()))
