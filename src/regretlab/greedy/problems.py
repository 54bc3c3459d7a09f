"""Staged greedy algorithms: the interface that the transformation needs, and the built-in ones."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from regretlab.core.arrays import Floats, Integers, as_count, as_number, as_option
from regretlab.core.errors import InputError
from regretlab.greedy.stage_games import DIRECT, GAMES
from regretlab.jit.compiling import compiled, inlined

Point: TypeAlias = NDArray[Any]
"""What is played in a round: a vector of items, prices or coordinates."""

EMPTY = -1
"""The entry of a slot or a position that shows no item."""

MOST_WEIGHTS = 10**8
NO_SHORTCUT, APPENDS_ITEM, LIFTS_RESERVE = range(3)


class Problem:
    """The base class of greedy algorithms that make one of `choices` choices at each of `stages`.

    A subclass defines `probe` and `is_feasible`, and `finish` unless the choices are the point.
    `game` is "direct", "difference" or "bi-greedy". `gamma` and `delta` state its certificate of
    extended robustness: the reward is at least gamma OPT - delta sum_i E_i over any sequence of
    objectives and any choices, where E_i is the error of stage i. A point has `dimension` entries,
    one for each stage by default.
    """

    def __init__(
        self,
        stages: int,
        choices: int,
        game: str = "direct",
        gamma: float = 1.0,
        delta: float = 1.0,
        dimension: int | None = None,
    ) -> None:
        self.game = GAMES.index(as_option("game", game, GAMES))
        self.stages = as_count("stages", stages, most=MOST_WEIGHTS)
        self.choices = as_count("choices", choices, most=MOST_WEIGHTS // self.stages)
        self.probes = self.choices if self.game == DIRECT else 2 * self.choices
        self.dimension = self.stages if dimension is None else as_count("dimension", dimension)
        self.gamma = as_number("gamma", gamma, "positive")
        self.error_weights = np.full(self.stages, as_number("delta", delta, "non-negative"))
        # An objective may value all probes at once, but only probes whose form it knows.
        self.shortcut = _SHORTCUTS.get(type(self).probe, NO_SHORTCUT)

    def probe(self, chosen: Integers, stage: int, index: int) -> Point:
        """Probe point `index` of `stage`. It may depend on `chosen[:stage]` only."""
        raise NotImplementedError("a problem must define probe(chosen, stage, index)")

    def finish(self, chosen: Integers, heads: bool) -> Point:
        """The point to play once every stage has chosen. `heads` is a fair coin."""
        return chosen

    def is_feasible(self, point: Point) -> bool:
        raise NotImplementedError("a problem must define is_feasible(point)")

    def checked_probe(self, chosen: Integers, stage: int, index: int) -> Point:
        point = np.asarray(self.probe(chosen, stage, index))
        if point.shape != (self.dimension,) or not self.is_feasible(point):
            raise InputError("the problem's probe returned a point that is not feasible")
        return point

    def surplus(self, value: Callable[[Point], float]) -> float:
        """What the certificate promises on top of gamma OPT, for an objective's `value`."""
        return 0.0

    def candidates(self) -> tuple[int, Iterator[Sequence[int]]]:
        """The number of sequences of choices among which an optimum lies, and those sequences."""
        return self.choices**self.stages, itertools.product(range(self.choices), repeat=self.stages)


class _ItemList(Problem):
    """Probe s is the items so far, then item s, then empty places. A repeat uses up its place."""

    def __init__(self, items: int, places: int, gamma: float, delta: float) -> None:
        super().__init__(places, as_count("items", items), "direct", gamma, delta)
        self.point = np.full(self.stages, EMPTY)

    def probe(self, chosen: Integers, stage: int, index: int) -> Point:
        for place in range(self.stages):
            self.point[place] = chosen[place] if place < stage else EMPTY
        self.point[stage] = index
        return self.point

    def is_feasible(self, point: Point) -> bool:
        return _lies_within(point, EMPTY, self.choices - 1, True)


@compiled
class Assortment(_ItemList):
    """Offer at most k `slots` of n `items`, for a monotone submodular objective.

    Greedy earns the share gamma = 1 - (1 - 1/k)^k of the optimum, which is above 1 - 1/e. Stage i's
    error has the weight (1 - 1/k)^(k-1-i) in that guarantee.
    """

    def __init__(self, items: int, slots: int) -> None:
        slots = as_count("slots", slots)
        super().__init__(items, slots, gamma=1 - (1 - 1 / slots) ** slots, delta=1.0)
        self.error_weights = (1 - 1 / slots) ** np.arange(slots - 1, -1, -1)

    def candidates(self) -> tuple[int, Iterator[Sequence[int]]]:
        size = min(self.stages, self.choices)
        sets = itertools.combinations(range(self.choices), size)
        padded = (items + items[:1] * (self.stages - size) for items in sets)
        return math.comb(self.choices, size), padded


@compiled
class Ranking(_ItemList):
    """Order n `items`, for a sum of monotone submodular functions of the list's first positions.

    Greedy earns half of the optimum, with gamma = delta = 1/2. Only the first `positions` are
    filled, all n by default.
    """

    def __init__(self, items: int, positions: int | None = None) -> None:
        places = as_count("items", items) if positions is None else as_count("positions", positions)
        super().__init__(items, places, gamma=0.5, delta=0.5)


class _Grid(Problem):
    """A point of [0, 1]^n. Each stage sets one coordinate to one of the values j / levels."""

    def __init__(self, coordinates: int, levels: int, game: str) -> None:
        levels = as_count("levels", levels, most=MOST_WEIGHTS // coordinates - 1)
        super().__init__(coordinates, levels + 1, game, gamma=0.5, delta=0.5)
        # Not a running sum, which would miss a bid that equals its reserve.
        self.grid: Floats = np.arange(levels + 1) / levels
        self.point = np.zeros(self.stages)

    def finish(self, chosen: Integers, heads: bool) -> Point:
        for stage in range(self.stages):
            self.point[stage] = self.grid[chosen[stage]]
        return self.point

    def is_feasible(self, point: Point) -> bool:
        return _lies_within(point, 0, 1, False)


@compiled
class Reserves(_Grid):
    """A reserve price j / `levels` for each of n `bidders` (Roughgarden and Wang, 2019).

    Each bidder is a stage with m = `levels` + 1 choices. Probe j gives everyone reserve j, and
    probe m + j does so too but removes the reserve of the stage's own bidder. A coin decides
    between the chosen reserves and none. Greedy has gamma = delta = 1/2 against the best reserves
    on the grid, which lose at most 1 / levels a round.
    """

    def __init__(self, bidders: int, levels: int) -> None:
        super().__init__(as_count("bidders", bidders), levels, "difference")

    def probe(self, chosen: Integers, stage: int, index: int) -> Point:
        is_lifted = index >= self.choices
        self.point.fill(self.grid[index - is_lifted * self.choices])
        if is_lifted:
            self.point[stage] = 0.0
        return self.point

    def finish(self, chosen: Integers, heads: bool) -> Point:
        for bidder in range(self.stages):
            self.point[bidder] = self.grid[chosen[bidder]] if heads else 0.0
        return self.point


@compiled
class Cube(_Grid):
    """A point of [0, 1]^n, for a weak-DR or strong-DR submodular objective, monotone or not.

    Here n is the `dimension`, and each coordinate is a stage with a grid of `levels` steps, so
    m = `levels` + 1 choices. This is the bi-greedy algorithm. Probe j sets the stage's coordinate
    to level j and the later ones to 0, and probe m + j sets them to 1. It has gamma = delta = 1/2
    against the best grid point, which loses at most n L / (2 levels) a round if the objective is
    L-Lipschitz in each coordinate.
    """

    def __init__(self, dimension: int, levels: int) -> None:
        super().__init__(as_count("dimension", dimension), levels, "bi-greedy")

    def probe(self, chosen: Integers, stage: int, index: int) -> Point:
        is_high = index >= self.choices
        for other in range(self.stages):
            self.point[other] = self.grid[chosen[other]] if other < stage else 1.0 * is_high
        self.point[stage] = self.grid[index - is_high * self.choices]
        return self.point

    def surplus(self, value: Callable[[Point], float]) -> float:
        return (value(np.zeros(self.stages)) + value(np.ones(self.stages))) / 4


@compiled
class Subsets(Cube):
    """Any subset of n `elements`, as 0s and 1s, for a submodular objective, monotone or not."""

    def __init__(self, elements: int) -> None:
        super().__init__(as_count("elements", elements), levels=1)

    def is_feasible(self, point: Point) -> bool:
        return _lies_within(point, 0, 1, True)


def is_about_reserves(problem: Problem, policy: str) -> bool:
    """Whether the problem is `Reserves`. If it is no list of items either, `policy` refuses it."""
    if problem.shortcut == NO_SHORTCUT:
        raise InputError(f"{policy} needs an Assortment, a Ranking or Reserves")
    return problem.shortcut == LIFTS_RESERVE


_SHORTCUTS: dict[Any, int] = {_ItemList.probe: APPENDS_ITEM, Reserves.probe: LIFTS_RESERVE}


@inlined
def _lies_within(point: Point, lowest: int, highest: int, is_whole: bool) -> bool:
    for index in range(len(point)):
        entry = point[index]
        if not lowest <= entry <= highest or (is_whole and entry != int(entry)):
            return False
    return True
