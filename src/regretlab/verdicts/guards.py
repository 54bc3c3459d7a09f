"""Two checks at the largest sizes. They only withhold verdicts, so they add no false one."""

from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.verdicts.noise import PRECISION
from regretlab.verdicts.resampling import Sample

STANDARD_ERRORS = 3
SMALLEST_BEND = 0.03
LOOK_AHEAD = 4
"""How far a bend is followed beyond the largest size, in units of log n: about 55 times."""


class Bend(NamedTuple):
    direction: int
    """1 if the order is clearly rising, -1 if it is clearly falling, and otherwise 0."""
    slope: float
    """The log-log slope of mean / claim at the largest size."""
    heading: float
    """Where that slope is heading."""


def unseeded_scatter(sample: Sample, claimed: Floats) -> float:
    """The relative noise in a table without seeds, where it shows only as roughness.

    The lower quartile ignores a change of regime, and the bends around it.
    """
    roughness = np.quantile(np.abs(np.diff(np.log(sample.mean / claimed), 3)), 0.25)
    # Third differences of standard normal noise are smaller than 1.4 a quarter of the time.
    return float(roughness) / 1.4 * (sample.seeds == 1)


def find_bend(sizes: Floats, ratios: Floats, covariance: Floats, scatter: float) -> Bend:
    """Fit a parabola to log(mean / claim) on the five largest sizes, by least squares."""
    spans = np.log(sizes[-5:] / sizes[-1])
    design = np.column_stack([np.ones_like(spans), spans, spans**2 / 2])
    weighted = np.linalg.solve(
        covariance[-5:, -5:] + max(scatter, 0.003) ** 2 * np.eye(len(spans)), design
    ).T
    spread = np.linalg.pinv(weighted @ design)
    _, slope, bend = spread @ weighted @ np.log(ratios[-5:])
    is_clear = abs(bend) > max(SMALLEST_BEND, STANDARD_ERRORS * np.sqrt(spread[2, 2]))
    return Bend(int(np.sign(bend)) * bool(is_clear), float(slope), float(slope + LOOK_AHEAD * bend))


def has_steeper_tail(sample: Sample, claimed: Floats, scatter: float) -> bool:
    """Whether the last step climbs clearly faster, for the claim's rise, than the one before.

    Steps ignore any offset, so this sees linear growth behind a long burn-in. If the claim does not
    grow, the steps are those of mean / claim for each unit of log n.
    """
    places = _last_doublings(sample.sizes)
    top, claimed = sample.at(places), claimed[places]
    divisors, rises = np.ones(3), np.diff(claimed)
    if (rises <= 0).any():
        divisors, rises = claimed, np.diff(np.log(top.sizes))
    before, last = np.diff(np.diag(1 / divisors), axis=0) / rises[:, None]
    allowed = (top.sizes[2] / top.sizes[0]) ** (1 / 8) * (before @ top.mean > 0)
    contrast = last - allowed * before
    sampling = (top.deviations @ contrast).std() / np.sqrt(max(len(top.deviations) - 1, 1))
    misfit = max(scatter, PRECISION) * top.mean[2] * last[2]
    return bool(contrast @ top.mean > STANDARD_ERRORS * np.hypot(sampling, misfit))


def _last_doublings(sizes: Floats) -> Integers:
    """The places of the largest size and of two below it, each near half of the next."""
    places = [len(sizes) - 1]
    for spare in (1, 0):
        distances = np.abs(np.log(2 * sizes[spare : places[0]] / sizes[places[0]]))
        places.insert(0, spare + int(distances.argmin()))
    return np.array(places)
