"""The curves that compete to explain a mean: rates around the claim, each in many shapes.

A curve is held as its logarithm at each size. The weights were set on the tuning curves of the
calibration suite; measure any change with benchmarks/verdicts.py.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers

POWERS = (0.08, 0.1, 0.125, 0.15, 0.18, 0.22, 0.27, 0.33, 0.4, 0.5, 0.6, 0.75, 1, 1.3, 1.7)
"""The rivals are the claim times n to plus or minus these. 0.08 is just under 3/4 - 2/3."""
LOG_RIVAL_WEIGHT = 5
HIDDEN_LOGS = {0: 8, 0.5: 4, 1: 4, 1.5: 2, 2: 2, 3: 1}
"""Under O~, the claim times these powers of log counts as the claim, with these weights."""
SLOWER, CLAIMED, FASTER = -1, 0, 1


class Rules(NamedTuple):
    """What counts as the claimed rate."""

    hides_logs: bool = False
    doubled_margins: bool = False
    log_factor: float = 1.0
    """Hidden logarithms are those of this factor times the size."""


class Rival(NamedTuple):
    """The claim times n^power times log^logs n or, if `is_plain`, log^logs n alone."""

    side: int
    weight: float
    power: float = 0
    logs: float = 0
    is_plain: bool = False


class Family(NamedTuple):
    rivals: tuple[Rival, ...]
    sides: Integers
    weights: Floats
    """They add up to 1 on each side."""
    curves: Floats
    """Rivals x shapes x sizes."""
    smears: Floats
    """Half the step from each curve to the next of its kind. A Gaussian error of this size and
    direction fills the gaps in the grid, so that precise data need not fall on a point of it."""
    shape_weights: Floats


@lru_cache(maxsize=64)
def family_around(sizes: tuple[float, ...], claimed: tuple[float, ...], rules: Rules) -> Family:
    """The claim, whose positive values are `claimed`, and its slower and faster rivals."""
    spans, claim = np.log(sizes) - np.log(sizes[0]), np.log(claimed)
    factor = rules.log_factor if rules.hides_logs else 1
    log_log = np.log(spans + np.log(max(sizes[0] * factor, 2)))
    rivals = _rivals(rules) + _plain_rivals(spans, claim, log_log, rules)
    rates = np.array(
        [(not each.is_plain) * claim + each.power * spans + each.logs * log_log for each in rivals]
    )
    sides, weights = np.array([[each.side, each.weight] for each in rivals], float).T
    weights /= (sides == sides[:, None]) @ weights
    curves, smears, shape_weights = _shapes(spans, rates - rates[:, :1])
    return Family(rivals, sides.astype(np.int64), weights, curves, smears, shape_weights)


def is_logarithmic(sizes: Floats, claimed: Floats) -> bool:
    """Whether a positive formula grows, but no faster than about log^3."""
    spans, claim = np.log(sizes / sizes[0]), np.log(claimed)
    cubed = 3 * np.log(spans + np.log(max(sizes[0], 2)))
    is_power = np.ptp(np.diff(claim) / np.diff(spans)) < 1e-9
    return not is_power and -0.5 < _rough_order(spans, claim) <= _rough_order(spans, cubed) + 0.01


def _rivals(rules: Rules) -> tuple[Rival, ...]:
    margins = 2 if rules.doubled_margins else 1
    hidden = HIDDEN_LOGS if rules.hides_logs else {0: 1}
    rivals = [Rival(CLAIMED, weight, logs=logs) for logs, weight in hidden.items()]
    for side in (SLOWER, FASTER):
        rivals += [Rival(side, 1, power=side * margins * power) for power in POWERS]
        if rules.doubled_margins:
            rivals.append(Rival(CLAIMED, hidden[0] / 2, power=side * POWERS[0]))
        if not (rules.hides_logs and side == FASTER):
            weight = 0 if rules.doubled_margins else LOG_RIVAL_WEIGHT
            rivals.append(Rival(side, weight, logs=side))
            # A rival of weight 0 decides nothing. It is weighed so that the verdict can name it.
            rivals += [Rival(side, 0, logs=side * logs) for logs in (0.5, 2)]
    return tuple(rivals)


def _plain_rivals(spans: Floats, claim: Floats, log_log: Floats, rules: Rules) -> tuple[Rival, ...]:
    """1, log and log^2, which no power times the claim resembles."""
    rivals = []
    for logs in range(3):
        gap = _rough_order(spans, logs * log_log) - _rough_order(spans, claim)
        is_apart = abs(gap) > (2 * POWERS[0] if rules.doubled_margins else 0.035)
        if is_apart and not (rules.hides_logs and gap > 0):
            rivals.append(Rival(FASTER if gap > 0 else SLOWER, 1, logs=logs, is_plain=True))
    return tuple(rivals)


def _rough_order(spans: Floats, rate: Floats) -> float:
    """From the ends and the middle. A rate that does not grow ranks below all that do."""
    first, middle, last = np.interp([0, spans[-1] / 2, spans[-1]], spans, rate)
    if first < middle < last:
        rises = _log_difference(np.array([middle, last]), np.array([first, middle]))
        return float(2 * (rises[1] - rises[0]) / spans[-1])
    return float((last - first) / spans[-1] - 1)


def _shapes(spans: Floats, rates: Floats) -> tuple[Floats, Floats, Floats]:
    """Each rate h, which starts at 1: pure, with an offset, a lower term or a linear start."""
    pure = rates[:, None]
    grows = ((rates[:, -1] > 1e-9) & (rates.min(axis=1) > -1e-9))[:, None, None]
    parts = [(pure, 0.15, np.ones(1))]

    # h - 1 + r
    starts = np.arange(-2.5, 3.6, 0.25)
    offset = pure + np.log1p(np.expm1(starts[:, None]) * np.exp(-np.maximum(pure, 0)))
    parts.append((np.where(grows, offset, pure), 0.25, _bell(starts, 0.3, 1.3)))

    # h (1 + (r - 1) / n^fading)
    for fading, spread, weight in ((0.25, 0.7, 0.1), (0.5, 1.0, 0.2), (1.0, 1.2, 0.1)):
        starts = np.arange(-3, 3.1, 0.5)
        term = np.log1p(np.expm1(starts[:, None]) * np.exp(-fading * spans))
        parts.append((pure + term, weight, _bell(starts, 0, spread)))

    # h(n + s) - h(s), or h n / (n + s)
    knees = np.linspace(-1.5, 0.55 * spans[-1], 14)[:, None]
    shifted = np.logaddexp(spans, knees)
    delayed = _log_difference(_extend(spans, rates, shifted), _extend(spans, rates, knees))
    parts.append((np.where(grows, delayed, pure + spans - shifted), 0.2, np.ones(len(knees))))

    curves = np.concatenate([curves for curves, _, _ in parts], axis=1)
    steps = [0 * pure, *(np.gradient(curves, axis=1) for curves, _, _ in parts[1:])]
    weights = np.concatenate([weight * bell / bell.sum() for _, weight, bell in parts])
    return curves, np.concatenate(steps, axis=1) / 2, weights


def _bell(places: Floats, centre: float, spread: float) -> Floats:
    return np.exp(-(((places - centre) / spread) ** 2) / 2)


def _extend(spans: Floats, rates: Floats, places: Floats) -> Floats:
    """Each rate at `places`, along straight lines between and beyond the sizes."""
    right = np.clip(np.searchsorted(spans, places), 1, len(spans) - 1)
    share = (places - spans[right - 1]) / (spans[right] - spans[right - 1])
    return (1 - share) * rates[:, right - 1] + share * rates[:, right]


def _log_difference(larger: Floats, smaller: Floats) -> Floats:
    """log(e^larger - e^smaller), kept finite where a rate with steps stands still."""
    difference: Floats = larger + np.log(-np.expm1(np.minimum(smaller - larger, -1e-12)))
    return difference
