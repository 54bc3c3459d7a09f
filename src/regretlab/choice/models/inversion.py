"""Inverse demand: the utilities that give stated choice probabilities."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

import numpy as np

from regretlab.core.arrays import Flags, Floats
from regretlab.core.errors import SolverError

_TOLERANCE = 1e-12
_ROUNDING_FLOOR = 1e-9
"""An error below this that a full step cannot halve is the model's own rounding."""
_MOST_STEPS = 300
_MOST_HALVINGS = 30


class Demand(Protocol):
    def write_probabilities(self, target: Floats, utilities: Floats) -> float: ...

    def differentiate(self, utilities: Floats) -> Floats: ...


def invert_demand(model: Demand, probabilities: Floats, guess: Floats) -> Floats:
    """Damped Newton steps on r = ln p - ln P(u), so that tiny entries count as much as large ones.

    A step solves (H / P + 1 P') delta = r, and is halved until the range of r shrinks.
    """
    is_open = probabilities > 0
    wanted = np.log(probabilities[is_open])

    def miss(utilities: Floats) -> tuple[Floats, Floats, float]:
        found = np.empty_like(utilities)
        model.write_probabilities(found, utilities)
        found = np.maximum(found[is_open], 5e-324)
        residual = wanted - np.log(found)
        return found, residual, residual.max() - residual.min()

    utilities = guess
    found, residual, error = miss(utilities)
    for _ in range(_MOST_STEPS):
        if error < _TOLERANCE:
            return utilities
        for halvings, step in enumerate(_steps(model, utilities, is_open, found, residual)):
            trial = miss(utilities + step)
            if error < _ROUNDING_FLOOR and not trial[2] < error / 2:
                return utilities
            if trial[2] <= (1 - 1e-4 / 2 ** (halvings % _MOST_HALVINGS)) * error:
                utilities, (found, residual, error) = utilities + step, trial
                break
        else:
            break
    raise SolverError(f"inverse demand still misses a probability by a factor of exp({error:.2g})")


def _steps(
    model: Demand, utilities: Floats, is_open: Flags, found: Floats, residual: Floats
) -> Iterator[Floats]:
    """Ever shorter Newton steps, then ever shorter steps along the residual."""
    slopes = model.differentiate(utilities)
    if len(found) < len(utilities):
        slopes = slopes[np.ix_(is_open, is_open)]
    slopes /= found[:, None]
    steepest = slopes.max() or 1.0
    directions = [residual / steepest]
    with suppress(np.linalg.LinAlgError):
        directions.insert(0, np.linalg.solve(slopes + steepest * found, residual))
    for direction in directions:
        if np.isfinite(direction).all():
            step = np.zeros_like(utilities)
            step[is_open] = direction
            yield from (step / 2**halvings for halvings in range(_MOST_HALVINGS))
