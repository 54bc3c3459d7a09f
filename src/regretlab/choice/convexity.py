"""Measuring how strongly convex a model's prox-function is."""

from itertools import combinations, islice, product
from typing import Literal

import numpy as np

from regretlab.choice.models.base import Model
from regretlab.core.arrays import Floats, as_option

_MOST_ENUMERATED = 12
_MOST_PAIRS = 66
_SEARCHES = 3
_SEARCH_STEPS = 40


def measure_convexity(
    model: Model, alternatives: int | None = None, norm: Literal["l1", "l2"] = "l1"
) -> float:
    """Measure how strongly convex the prox-function of a choice `model` is.

    It returns the least local modulus that a search finds, so the true modulus beta is no larger.
    Give the number of `alternatives` if the model takes any number. `norm` is "l1" or "l2".

    The modulus at utilities u is 1 / max z'H(u)z, with H the model's Hessian, over signs z for l1
    and over unit vectors for l2. The search tries u = 0 and pairs of alternatives alone, then
    climbs at random from the best three.
    """
    as_option("norm", norm, ("l1", "l2"))
    size = model.size(alternatives)
    signs = None
    if size <= _MOST_ENUMERATED:
        signs = np.array([(1.0, *rest) for rest in product((1.0, -1.0), repeat=size - 1)])

    def curvature(utilities: Floats) -> float:
        hessian = model.hessian(utilities)
        if norm == "l2":
            return float(np.linalg.eigvalsh(hessian)[-1])
        tried = _promising_signs(hessian) if signs is None else signs
        return float(np.vecdot(tried @ hessian, tried).max())

    unit = model.bounds(size).diameter / np.log(size)
    starts = [np.zeros(size)]
    for pair in islice(combinations(range(size), 2), _MOST_PAIRS):
        starts.append(np.where(np.isin(np.arange(size), pair), 0, -30 * unit))
    heights = [curvature(start) for start in starts]

    rng = np.random.default_rng(0)
    for index in np.argsort(heights)[-_SEARCHES:]:
        for reach in unit * np.geomspace(1, 0.01, _SEARCH_STEPS):
            moved = starts[index] + rng.normal(0, reach, size)
            if (height := curvature(moved)) > heights[index]:
                starts[index], heights[index] = moved, height
    return 1 / max(heights)


def _promising_signs(hessian: Floats) -> Floats:
    """Alternating signs, and those of the steepest row. z <- sign(Hz) never lowers z'Hz."""
    signs = np.array([(-1.0) ** np.arange(len(hessian)), hessian[np.argmax(np.diag(hessian))]])
    for _ in range(3):
        signs = np.where(signs @ hessian < 0, -1.0, 1.0)
    return signs
