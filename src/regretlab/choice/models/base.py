"""What every choice model offers, for one vector or for a batch of rows."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.choice.models.inversion import invert_demand
from regretlab.core.arrays import PRINTED_ROUNDING, Floats, as_count, as_floats, require
from regretlab.core.errors import InputError
from regretlab.core.labels import in_order, was_labelled
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import LARGEST_FLOAT, is_within

MOST_ALTERNATIVES = 1_000_000
SUM_TOLERANCE = 1e-6
"""Wide enough for numbers that were stored in single precision."""
_LARGEST_HESSIAN = 10_000


class Bounds(NamedTuple):
    """The range of the conjugate E* on the simplex."""

    lower: float
    """The least value, -E(0), which is taken at `centre`."""
    upper: float
    """The largest value, minus the least mean of a shock, which is taken at a vertex."""
    diameter: float
    """`upper` less `lower`, which is the largest value D of the prox-function."""
    centre: Floats
    """P(0), where the prox-function is 0. It need not be uniform."""


class Model:
    """The base class of choice models. Alternative i is chosen if u_i + shock_i is the largest.

    A utility of -inf marks an alternative as unavailable. A model that fits any number of
    alternatives must be told that number where no vector gives it.
    """

    alternatives: int | None = None

    def probabilities(self, utilities: ArrayLike) -> Floats:
        """The choice probabilities P(u), for a vector of `utilities` or for each row of a table.

        They are the gradient of the surplus, and maximise p.u - E*(p), so this is the prox step.
        """
        array = self._as_utilities(utilities)
        if array.ndim == 2:
            return self._probabilities_of_rows(array)
        target = np.empty(len(array))
        self.write_probabilities(target, array)
        return target

    def surplus(self, utilities: ArrayLike) -> Floats | float:
        """E(u), the mean of the largest u_i + shock_i."""
        array = self._as_utilities(utilities)
        surpluses = self.evaluate(np.atleast_2d(array))[0]
        return surpluses if array.ndim == 2 else float(surpluses[0])

    def hessian(self, utilities: ArrayLike) -> Floats:
        """H(u), the derivative of P(u)."""
        array = self._as_utilities(utilities)
        _require_room_for_hessian(array)
        if array.ndim == 1:
            return self.differentiate(array)
        return np.array([self.differentiate(row) for row in array])

    def inverse_demand(self, probabilities: ArrayLike) -> Floats:
        """The u with P(u) = p. It is -inf where p is 0, and its last finite entry is 0."""
        array = self._as_probabilities(probabilities)
        rows = np.array([self.invert(row) for row in np.atleast_2d(array)])
        for row in rows:
            row -= row[np.isfinite(row)][-1]
        return rows.reshape(array.shape)

    def conjugate(self, probabilities: ArrayLike) -> Floats | float:
        """E*(p), the supremum of p.u - E(u), for p in the simplex."""
        array = self._as_probabilities(probabilities)
        rows = np.atleast_2d(array)
        utilities = np.array([self.invert(row) for row in rows])
        values = np.vecdot(rows, np.where(rows > 0, utilities, 0)) - self.evaluate(utilities)[0]
        return values if array.ndim == 2 else float(values[0])

    def prox_function(self, probabilities: ArrayLike) -> Floats | float:
        """d(p) = E*(p) + E(0), which runs from 0 to the diameter."""
        return self.conjugate(probabilities) - self.bounds(np.shape(probabilities)[-1]).lower

    def bounds(self, alternatives: int | None = None) -> Bounds:
        """The talk's bounds on E*, which are both attained."""
        surpluses, centres = self.evaluate(np.zeros((1, self.size(alternatives))))
        lower, upper = -float(surpluses[0]), -float(self.shock_means(alternatives).min())
        return Bounds(lower, upper, upper - lower, centres[0])

    def shock_means(self, alternatives: int | None = None) -> Floats:
        """The mean of each shock, which is the surplus when only that alternative is available."""
        return self.evaluate(np.where(np.eye(self.size(alternatives)), 0, -np.inf))[0]

    def convexity(self, alternatives: int | None = None) -> float:
        """The best beta that we can prove: E* is beta-strongly convex in the l1 norm."""
        raise NotImplementedError

    def talk_convexity(self, alternatives: int | None = None) -> float:
        """The modulus beta that the talk states. It may be smaller than `convexity`."""
        return self.convexity(alternatives)

    def size(self, alternatives: int | None = None) -> int:
        """The number of alternatives: the model's own, which a given one must equal."""
        if alternatives is None:
            if self.alternatives is None:
                raise InputError(f"{type(self).__name__} needs the number of alternatives")
            return self.alternatives
        if self.alternatives not in (None, alternatives):
            raise InputError(f"the model has {self.alternatives} alternatives, not {alternatives}")
        return as_count("alternatives", alternatives, least=2, most=MOST_ALTERNATIVES)

    # A model defines the next two methods. From here on, none checks its arguments.

    def write_probabilities(self, target: Floats, utilities: Floats) -> float:
        """Set `target` to P(u), and return E(u)."""
        raise NotImplementedError

    def differentiate(self, utilities: Floats) -> Floats:
        raise NotImplementedError

    def evaluate(self, rows: Floats) -> tuple[Floats, Floats]:
        """The surplus and the choice probabilities of each row of utilities, unchecked."""
        targets = np.empty(rows.shape)
        surpluses = list(map(self.write_probabilities, targets, rows))
        return np.array(surpluses), targets

    def invert(self, probabilities: Floats) -> Floats:
        """Some utilities that give these choice probabilities, unchecked."""
        _require_room_for_hessian(probabilities)
        return invert_demand(self, probabilities, self.guess_utilities(probabilities))

    def guess_utilities(self, probabilities: Floats) -> Floats:
        """The utilities from which `invert` starts its search."""
        return np.where(probabilities > 0, 0.0, -np.inf)

    def _probabilities_of_rows(self, rows: Floats) -> Floats:
        return self.evaluate(rows)[1]

    def _as_utilities(self, utilities: ArrayLike) -> Floats:
        utilities = self._in_order(utilities)
        try:
            array = np.asarray(utilities, dtype=np.float64, order="C")
        except (TypeError, ValueError) as error:
            raise InputError(f"utilities must be an array of numbers: {error}") from None
        self._check_shape("utilities", array)
        if not _offers_choices(array.ravel(), array.shape[-1]):
            require("utilities", array, array < np.inf, "finite, or -inf if unavailable")
            place = f"[{np.argmin(array.max(axis=1))}]" if array.ndim == 2 else ""
            raise InputError(f"utilities{place} are all -inf, so nothing is available")
        return array

    def _as_probabilities(self, probabilities: ArrayLike) -> Floats:
        probabilities = self._in_order(probabilities)
        shape = (None,) * np.array(probabilities, dtype=object).ndim
        array = as_floats("probabilities", probabilities, shape, "non-negative")
        self._check_shape("probabilities", array)
        return normalised("probabilities", array)

    def _in_order(self, values: Any) -> Any:
        """Only a model that was made from labelled tables has an order of its own."""
        if hasattr(values, "toarray"):
            return as_floats("the sparse table", values, (None,) * values.ndim)
        return in_order(self, values, "alternatives") if was_labelled(self) else values

    def _check_shape(self, name: str, array: Floats) -> None:
        length = array.shape[-1] if 1 <= array.ndim <= 2 and array.size else 0
        if length < 2 or length != (self.alternatives or length):
            entries = f"{self.alternatives or 'at least 2'} entries"
            raise InputError(f"{name} must be a vector or rows of {entries}, not {array.shape}")


def normalised(name: str, array: Floats) -> Floats:
    """Refuse a vector or a row that does not sum to 1, and remove its rounding error."""
    sums = np.asarray(array.sum(axis=-1))
    allowed = max(SUM_TOLERANCE, PRINTED_ROUNDING * array.shape[-1])
    if (is_wrong := np.abs(sums - 1) > allowed).any():
        place = f"{name}[{np.argmax(is_wrong)}]" if array.ndim == 2 else name
        raise InputError(f"{place} must sum to 1, not {sums[is_wrong][0]:.12g}")
    return np.asarray(array / sums[..., None])


def with_zero_row_sums(hessian: Floats) -> Floats:
    """Fill in the diagonal from the other entries, which share a sign and so do not cancel."""
    np.fill_diagonal(hessian, 0)
    np.fill_diagonal(hessian, -hessian.sum(axis=1))
    return hessian


def _require_room_for_hessian(array: Floats) -> None:
    if array.shape[-1] > _LARGEST_HESSIAN:
        raise InputError(
            f"this needs the Hessian, whose limit is {_LARGEST_HESSIAN:,} alternatives"
        )


@compiled
def _offers_choices(utilities: Floats, length: int) -> bool:
    """Whether each run of `length` entries has a finite one, and none that is NaN or +inf."""
    if is_within(utilities, -LARGEST_FLOAT, LARGEST_FLOAT):
        return True
    for start in range(0, len(utilities), length):
        is_valid, is_open = True, False
        for offset in range(length):
            is_valid &= utilities[start + offset] < math.inf
            is_open |= utilities[start + offset] > -math.inf
        if not (is_valid and is_open):
            return False
    return True
