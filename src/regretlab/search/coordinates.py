"""Maps from the unit interval to one parameter of an instance.

Worst cases lie at bounds, at exact ties, and at gaps that shrink with the size. So a good share of
the interval gives each of those exactly.
"""

import math
from collections.abc import Sequence
from typing import Any

from regretlab.core.arrays import as_floats, as_number
from regretlab.core.errors import InputError

_STICKY = 0.15


class Coordinate:
    """The base class of coordinates. Each maps [0, 1] to one parameter, from `low` to `high`."""

    low: float
    high: float
    is_scaled = False
    """Whether its small values are powers of the size."""

    def value(self, share: float) -> Any:
        """The parameter at a `share` from 0 to 1."""
        raise NotImplementedError

    def admits(self, value: float) -> bool:
        return self.low <= value <= self.high

    def is_bound(self, value: Any) -> bool:
        return value in (self.low, self.high)

    def __str__(self) -> str:
        return f"from {self.low:g} to {self.high:g}"


class Range(Coordinate):
    """A parameter that is spread evenly `between` two bounds.

    Worst cases often lie at a bound, so 15% of [0, 1] at each end gives exactly that bound.
    """

    def __init__(self, between: Sequence[float]) -> None:
        self.low, self.high = as_floats("a range", between, (2,)).tolist()
        if self.low > self.high:
            raise InputError(f"a range must rise, and [{self.low:g}, {self.high:g}] does not")

    def value(self, share: float) -> float:
        share = _with_sticky_ends(share)
        return self.low if share == 0 else self.high if share == 1 else self._inside(share)

    def _inside(self, share: float) -> float:
        return self.low + share * (self.high - self.low)


class Log(Range):
    """Like `Range`, on a logarithmic scale `between` two positive bounds."""

    def __init__(self, between: Sequence[float]) -> None:
        super().__init__(between)
        as_number("the start of a logarithmic range", self.low, "positive")

    def _inside(self, share: float) -> float:
        return self.low * math.pow(self.high / self.low, share)


class Small(Log):
    """A positive parameter that may shrink with the `size` n: n^(-e), with e from 0 to 1."""

    is_scaled = True

    def __init__(self, size: float) -> None:
        super().__init__((1 / as_number("the size", size, least=1), 1))

    def __str__(self) -> str:
        return "from 1/size to 1"


class Signed(Coordinate):
    """A parameter of either sign that may shrink with the `size` n: ±n^(-e), with e from 0 to 1.

    The middle 15% of [0, 1] gives exactly 0.
    """

    low, high, is_scaled = -1.0, 1.0, True

    def __init__(self, size: float) -> None:
        self._magnitude = Small(size)

    def value(self, share: float) -> float:
        distance = (abs(2 * share - 1) - _STICKY) / (1 - _STICKY)
        return math.copysign(self._magnitude.value(distance), share - 0.5) if distance > 0 else 0.0

    def admits(self, value: float) -> bool:
        return value == 0 or self._magnitude.admits(abs(value))

    def __str__(self) -> str:
        return "0 or ±(1/size to 1)"


class Centred(Coordinate):
    """A parameter from -1 to 1.

    An eighth of [0, 1] at each end gives exactly that bound, and the middle quarter exactly 0.
    """

    low, high = -1.0, 1.0

    def value(self, share: float) -> float:
        magnitude = min(4 * abs(share - 0.5) - 0.5, 1.0)
        return math.copysign(magnitude, share - 0.5) if magnitude > 0 else 0.0


class Option(Coordinate):
    """A parameter that is one `of` a list of numbers, flags or words."""

    def __init__(self, of: Sequence[float | str]) -> None:
        if isinstance(of, str) or not isinstance(of, Sequence) or not of:
            raise InputError(f"the options must be a list, not {of!r:.60}")
        if not all(isinstance(each, int | float | str) for each in of):
            raise InputError("each option must be a number, a flag or a word")
        self.options = list(of)

    def value(self, share: float) -> Any:
        return self.options[min(int(share * len(self.options)), len(self.options) - 1)]

    def admits(self, value: float) -> bool:
        return value in self.options

    def is_bound(self, value: Any) -> bool:
        return False

    def __str__(self) -> str:
        return " or ".join(map(str, self.options))


def _with_sticky_ends(share: float) -> float:
    return min(max((share - _STICKY) / (1 - 2 * _STICKY), 0.0), 1.0)
