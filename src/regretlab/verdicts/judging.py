"""The verdict method's entry points: a table of seeds x sizes in, a judgement out.

One row of values means a deterministic experiment. With `over="norm"` the table is
seeds x sizes x components, and the norm of the mean vector is judged. Too little data gives
`inconclusive`, never an error. docs/verdicts.md explains the method.
"""

from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats, as_number
from regretlab.core.errors import InputError
from regretlab.formulas.rates import Kind
from regretlab.verdicts import signs
from regretlab.verdicts.bounds import Outcome, bound_every_run, bound_mean, rounding_allowance
from regretlab.verdicts.gate import LONGEST_SWEEP, gate_failure, seed_failure, thin
from regretlab.verdicts.growth import judge_growth, with_rough_order
from regretlab.verdicts.hypotheses import Rules
from regretlab.verdicts.limits import weigh_limit
from regretlab.verdicts.outcomes import Curve, Judgement
from regretlab.verdicts.ratio import THRESHOLD
from regretlab.verdicts.resampling import Sample, resample, squared_norm_pseudo_values

Over: TypeAlias = Literal["mean", "norm", "every"]


def judge_rate(
    sizes: ArrayLike,
    values: ArrayLike,
    claimed: ArrayLike,
    kind: Kind,
    *,
    over: Over = "mean",
    doubled_margins: bool = False,
    short_range: bool = False,
    log_factor: float = 1.0,
    threshold: float = THRESHOLD,
) -> Judgement:
    """Judge whether the mean grows as `claimed`, the formula's value at each size.

    O~ hides logarithms of `log_factor` times the size: the product of the axes held fixed.
    A side is decided once its likelihood ratio reaches `threshold` or its inverse. Where sizes have
    different numbers of seeds, `values` is a masked array, such as `resampling.ragged` makes.
    """
    if over == "every":
        raise InputError("a rate is judged over the mean or the norm, not over every run")
    if not threshold > 1:
        raise InputError(f"threshold must be above 1, not {threshold}")
    sizes, values = _as_table(sizes, values, over, may_be_ragged=over == "mean")
    claimed = np.broadcast_to(np.asarray(claimed, dtype=np.float64), sizes.shape)
    whole, curve = _sample_and_curve(sizes, values, over, claimed)
    blank = replace(_undecided("excess order", whole.seeds, curve), decided_by="data")
    runs = np.ma.filled(values, 0)
    if failure := _not_finite(sizes, runs) or _unusable_formula(sizes, claimed):
        return replace(blank, reason=_sentence(failure))
    if failure := gate_failure(sizes, whole.seeds if len(values) > 1 else None, short_range):
        return with_rough_order(blank, whole, over == "norm", failure)

    kept = thin(sizes) if len(sizes) > LONGEST_SWEEP else np.arange(len(sizes))
    sample, formula = whole.at(kept).rescaled(), claimed[kept] / claimed.max()
    is_never_negative = over == "mean" and len(values) > 1 and bool((runs >= 0).all())
    squared = formula**2 if over == "norm" else formula
    if settled := signs.settle_by_sign(sample, squared, kind, is_never_negative):
        return replace(blank, verdict=settled[0], reason=settled[1], decided_by="sign")
    rules = Rules(kind == "O~", doubled_margins, log_factor)
    return judge_growth(blank, sample, formula, kind, rules, threshold, is_squared=over == "norm")


def judge_bound(
    sizes: ArrayLike,
    values: ArrayLike,
    bound: ArrayLike,
    *,
    side: Literal["at_most", "at_least"] = "at_most",
    over: Over = "mean",
) -> Judgement:
    """Judge a finite bound, which may differ from run to run. The estimate is the overshoot."""
    sizes, values = _as_table(sizes, values, over)
    bounds = np.broadcast_to(np.asarray(bound, dtype=np.float64), values.shape[:2])
    sign = 1 if side == "at_most" else -1
    curve = summarise(sizes, values, over)._replace(claimed=bounds.mean(axis=0))
    blank = _undecided("distance beyond the bound", len(values), curve)
    if failure := _not_finite(sizes, values) or _not_finite(sizes, bounds, "the bound"):
        return replace(blank, reason=_sentence(failure))

    if over == "every":
        overshoot = sign * (values - bounds)
        nearest = overshoot.argmax(axis=0), np.arange(len(sizes))
        curve = Curve(sizes, values[nearest], values[nearest], values[nearest], bounds[nearest])
        outcome = bound_every_run(sizes, overshoot, rounding_allowance(bounds))
        return _decided(replace(blank, curve=curve), outcome)
    if failure := seed_failure(_seeds(values)):
        return replace(blank, reason=_sentence(failure))
    allowance = rounding_allowance(curve.claimed)
    if over == "mean":
        return _decided(blank, bound_mean(sizes, sign * (values - bounds), allowance, "mean"))
    # |m|^2 - b^2 over |m| + b is |m| - b, and its noise is that of the unbiased square.
    squared_bounds = np.abs(curve.claimed) * (2 * bounds - curve.claimed)
    divisor = np.maximum(curve.values + np.abs(curve.claimed), allowance)
    overshoot = sign * (squared_norm_pseudo_values(values) - squared_bounds) / divisor
    return _decided(blank, bound_mean(sizes, overshoot, allowance, "norm of the mean"))


def judge_limit(sizes: ArrayLike, values: ArrayLike, limit: float, tolerance: float) -> Judgement:
    """Judge whether the mean tends to `limit`, give or take the absolute `tolerance`."""
    limit, tolerance = as_number("limit", limit), as_number("tolerance", tolerance, "positive")
    sizes, values = _as_table(sizes, values, "mean")
    sample, curve = _sample_and_curve(sizes, values, "mean", np.full_like(sizes, limit))
    blank = _undecided("limit", len(values), curve)
    if failure := _not_finite(sizes, values) or gate_failure(sizes, _seeds(values)):
        return replace(blank, reason=_sentence(failure.replace("a rate", "a limit")))
    return _decided(blank, weigh_limit(sample.at(thin(sizes)), limit, tolerance))


def summarise(sizes: ArrayLike, values: ArrayLike, over: Over = "mean") -> Curve:
    """The curve of a plain figure. Over every run it is the largest value."""
    sizes, values = _as_table(sizes, values, over, may_be_ragged=over == "mean")
    unclaimed = np.full_like(sizes, np.nan)
    if over == "every":
        largest = values.max(axis=0)
        return Curve(sizes, largest, largest, largest, unclaimed)
    return _sample_and_curve(sizes, values, over, unclaimed)[1]


def _as_table(
    sizes: ArrayLike, values: ArrayLike, over: Over, may_be_ragged: bool = False
) -> tuple[Floats, Floats]:
    sizes = as_floats("sizes", sizes, (None,))
    table = np.asarray(values, dtype=np.float64)
    if (np.diff(sizes) <= 0).any():
        raise InputError("sizes must increase")
    if table.ndim != (3 if over == "norm" else 2) or table.shape[1] != len(sizes) or not table.size:
        shape = f"seeds x {len(sizes)} sizes" + (" x components" if over == "norm" else "")
        raise InputError(f"values must be {shape}, not of shape {table.shape}")
    if not (isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values)):
        return sizes, table
    gaps = np.ma.getmaskarray(values)
    if not may_be_ragged:
        raise InputError("only a rate of a mean may have different numbers of seeds at its sizes")
    if gaps.all(axis=0).any():
        raise InputError(f"there is no run at size {sizes[gaps.all(axis=0).argmax()]:g}")
    return sizes, np.ma.masked_array(table, gaps)


def _sample_and_curve(
    sizes: Floats, values: Floats, over: Over, claimed: Floats
) -> tuple[Sample, Curve]:
    with np.errstate(invalid="ignore", over="ignore"):
        sample = resample(sizes, squared_norm_pseudo_values(values) if over == "norm" else values)
        band = np.vstack([sample.mean, np.quantile(sample.draws, [0.025, 0.975], axis=0)])
    if over == "norm":
        band = np.sqrt(np.maximum(band, 0))
    return sample, Curve(sizes, band[0], band[1], band[2], np.array(claimed))


def _seeds(values: Floats) -> int | None:
    return len(values) if len(values) > 1 else None


def _not_finite(sizes: Floats, table: Floats, subject: str = "a value") -> str | None:
    is_finite = np.isfinite(table).reshape(len(table), len(sizes), -1).all(axis=(0, 2))
    if is_finite.all():
        return None
    return f"{subject} is missing or infinite at size {sizes[np.argmin(is_finite)]:g}"


def _unusable_formula(sizes: Floats, claimed: Floats) -> str | None:
    if (claimed < 0).any() or claimed[-1] == 0:
        return f"the rate's formula is not positive at size {sizes[np.argmin(claimed)]:g}"
    return _not_finite(sizes, claimed[None], "the rate's formula")


def _undecided(quantity: str, seeds: int, curve: Curve) -> Judgement:
    return Judgement("inconclusive", "", quantity, np.nan, (np.nan, np.nan), np.nan, seeds, curve)


def _decided(blank: Judgement, outcome: Outcome) -> Judgement:
    return replace(blank, **outcome._asdict())


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
