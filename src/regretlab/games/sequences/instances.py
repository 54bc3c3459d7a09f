"""Sequences of utilities."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number
from regretlab.core.trials import Drawn

_MOST_ROUNDS = 200_000_000


class Utilities(NamedTuple):
    """Round t pays `table[rows[t]]`."""

    table: Floats
    rows: Integers


class Sequence(Protocol):
    """An instance for `trial`."""

    changes: int
    """How often the benchmark may change its action, k."""

    def draw(self, rng: Generator) -> Drawn: ...

    def utilities(self, rng: Generator) -> Utilities: ...


class Stream:
    """A sequence that is made anew in each trial, from the world's generator."""

    def __init__(self, horizon: int, changes: int = 0) -> None:
        self.horizon = as_count("horizon", horizon, most=_MOST_ROUNDS)
        self.changes = as_count("changes", changes, least=0)

    def draw(self, rng: Generator) -> Drawn:
        return {}


class Switch(Stream):
    """A sequence in which one of `actions` actions earns 1 and the others 0.

    The next action takes over `changes` times, at even intervals.
    """

    def __init__(self, horizon: int, changes: int = 6, actions: int = 8) -> None:
        super().__init__(horizon, changes)
        self.actions = as_count("actions", actions, most=1_000_000)

    def utilities(self, rng: Generator) -> Utilities:
        rows = np.arange(self.horizon) * (self.changes + 1) // self.horizon % self.actions
        return Utilities(np.eye(rows.max() + 1, self.actions), rows)


class Alternating(Stream):
    """A sequence on which following the leader earns nothing after the first round.

    Two actions earn (1/2, 0), and then (0, 1) and (1, 0) in turn. The benchmark may change its
    action `changes` times.
    """

    def utilities(self, rng: Generator) -> Utilities:
        rows = np.arange(self.horizon) % 2
        rows[0] = 2
        return Utilities(np.array([[1, 0], [0, 1], [0.5, 0]]), rows)


class Lemons(Stream):
    """Fudenberg and Peysakhovich's used car, whose value v is uniform on 0, 1, ..., `highest`.

    The action is a bid b in the same range. It earns v + `premium` - b if v <= b, and else 0.
    """

    def __init__(self, horizon: int, premium: float = 3, highest: int = 10) -> None:
        super().__init__(horizon)
        bids = np.arange(as_count("highest", highest, most=5000) + 1.0)
        values = bids[:, None]
        self.table = np.where(values <= bids, values + as_number("premium", premium) - bids, 0.0)

    def utilities(self, rng: Generator) -> Utilities:
        return Utilities(self.table, rng.integers(len(self.table), size=self.horizon))


class Sampled(Stream):
    """The base class for a sequence of your own. Subclass it and define `sample`.

    The benchmark may change its action `changes` times.
    """

    def sample(self, rng: Generator) -> ArrayLike:
        """Utilities as `horizon` rounds x actions. The learner is told their range."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(rng)")

    def utilities(self, rng: Generator) -> Utilities:
        table = as_floats("sampled utilities", self.sample(rng), (self.horizon, None))
        return Utilities(table, np.arange(self.horizon))


class Recorded(Stream):
    """A sequence of your own `utilities`, as rounds x actions.

    The benchmark may change its action `changes` times.
    """

    def __init__(self, utilities: ArrayLike, changes: int = 0) -> None:
        self.table = as_floats("utilities", utilities, (None, None))
        super().__init__(len(self.table), changes)

    def utilities(self, rng: Generator) -> Utilities:
        return Utilities(self.table, np.arange(self.horizon))
