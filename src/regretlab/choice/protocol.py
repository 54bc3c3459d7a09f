"""What a minimiser on the simplex knows and does.

In each step it names a point p of the simplex, and is shown a subgradient there of a convex
function. Its answer is the mean of its points. In the consumption cycle, p holds the internal
prices of the qualities, and the subgradient is what the best buy at those prices delivers.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from regretlab.core.arrays import Floats


class Setting(NamedTuple):
    """What a minimiser knows in advance."""

    alternatives: int
    """The length of a point, n."""


class Policy(Protocol):
    """A minimiser. It is started as `Policy(setting, rng, **parameters)`."""

    def point(self) -> Floats:
        """The next point of the simplex."""

    def learn(self, gradient: Floats) -> None:
        """See a subgradient at that point."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""
