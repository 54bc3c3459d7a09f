"""Where a claim's formula is drawn. A rate has no constant, so the data must supply one."""

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.report.evidence import Bound, Evidence
from regretlab.verdicts.outcomes import PASSES, Curve


def grows_like_a_logarithm(curve: Curve) -> bool:
    """Then the offset matters as much as the growth, and a ratio would not be flat."""
    if not (np.isfinite(curve.values).all() and (curve.sizes > 0).all() and len(curve.sizes) > 1):
        return False
    growth = quotient(curve.claimed[-1:], curve.claimed[:1])[0]
    return bool(1.001 < growth < (curve.sizes[-1] / curve.sizes[0]) ** 0.3 or curve.claimed[0] == 0)


def expected(item: Evidence) -> Floats:
    """The formula at each size. Data that pass stay on its right side, and others leave it."""
    curve = item.curve
    if isinstance(item.assertion, Bound):
        return curve.claimed
    if grows_like_a_logarithm(curve):
        line = _straight_line(curve)
        return line + _side(item) * np.max(_side(item) * (curve.values - line))
    return curve.claimed * constant(item)


def constant(item: Evidence) -> float:
    """The factor of a rate's formula."""
    ratios = quotient(item.curve.values, item.curve.claimed)
    ratios = ratios[np.isfinite(ratios)]
    if not len(ratios):
        return np.nan
    if side := _side(item):
        return float(side * np.max(side * ratios))
    return float(ratios[first_clear(item.curve)] if _is_broken(item) else ratios[-1])


def placing(item: Evidence) -> str:
    """What `expected` does, in words."""
    if isinstance(item.assertion, Bound):
        return ""
    is_fitted = grows_like_a_logarithm(item.curve)
    if side := _side(item):
        where = f"just {'above' if side > 0 else 'below'} the data"
        return f"fitted with an offset to lie {where}" if is_fitted else f"scaled to lie {where}"
    if is_fitted:
        return "fitted with an offset"
    return f"drawn through the {'first' if _is_broken(item) else 'last'} point"


def first_clear(curve: Curve) -> int:
    """Among the points that have a ratio to the formula, the first that is clear of zero."""
    has_ratio = np.isfinite(quotient(curve.values, curve.claimed))
    is_clear = (curve.lower > 0) | (curve.upper < 0)
    return int(np.argmax(is_clear[has_ratio])) if is_clear[has_ratio].any() else -1


def quotient(numerator: Floats, divisor: Floats | float) -> Floats:
    with np.errstate(all="ignore"):
        ratio = numerator / divisor
    return np.where(np.isfinite(ratio), ratio, np.nan)


def _is_broken(item: Evidence) -> bool:
    return item.judgement.verdict == "violated"


def _side(item: Evidence) -> int:
    """1 if the rate was found to bound the data above, -1 if below, and otherwise 0."""
    if item.judgement.verdict not in PASSES:
        return 0
    return {"O": 1, "O~": 1, "Omega": -1}.get(item.assertion.kind, 0)


def _straight_line(curve: Curve) -> Floats:
    """offset + factor * claim, fitted to the larger sizes, which is where a rate applies."""
    start = min(len(curve.sizes) // 2, len(curve.sizes) - 2)
    design = np.column_stack([np.ones_like(curve.claimed), curve.claimed])
    return np.asarray(design @ np.linalg.lstsq(design[start:], curve.values[start:])[0])
