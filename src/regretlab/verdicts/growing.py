"""Following the sequential design within a budget. The caller makes the runs and judges them."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.wording import count_of
from regretlab.verdicts.gate import FEWEST_SEEDS
from regretlab.verdicts.resampling import ragged
from regretlab.verdicts.sequential import Ending, Planner, Reading, Stage

BATCH_SECONDS = 0.2
"""About as much work as Ctrl-C loses on each core."""


class Batch(NamedTuple):
    place: int
    """Of the size, from 0."""
    runs: range


Maker: TypeAlias = Callable[[list[Batch]], Generator[tuple[Sequence[Any], float], None, None]]
"""Yields the values and the CPU seconds of each batch, in order."""


class Runs:
    """The values so far at each of `sizes`, and their cost: timed, or declared for one run."""

    def __init__(self, sizes: Sequence[float], declared: Sequence[float] | None = None) -> None:
        self.sizes, self._declared = sizes, declared
        self.values: list[list[Any]] = [[] for _ in sizes]
        self.readings: list[Reading] = []
        """What the table showed at each stage."""
        self._seconds = [0.0] * len(sizes)

    @property
    def counts(self) -> list[int]:
        return [len(column) for column in self.values]

    @property
    def spent(self) -> float:
        if self._declared is None:
            return sum(self._seconds)
        return float(np.dot(self.counts, self._declared))

    def add(self, place: int, values: Sequence[Any], seconds: float) -> None:
        self.values[place].extend(values)
        self._seconds[place] += seconds

    def table(self, fewest: int = FEWEST_SEEDS) -> tuple[Floats, Floats]:
        """The sizes that have `fewest` runs, and seeds x those sizes."""
        columns = list(takewhile(lambda column: len(column) >= fewest, self.values))
        sizes = np.array(self.sizes[: len(columns)], dtype=np.float64)
        return sizes, ragged(columns) if columns else np.empty((0, 0))

    def unit_costs(self) -> Sequence[float]:
        return self._timed_costs() if self._declared is None else self._declared

    def price(self, counts: Sequence[int]) -> float:
        """What it would cost to bring the sizes up to these counts."""
        missing = np.maximum(np.subtract(counts, self.counts[: len(counts)]), 0)
        return float(np.dot(missing, self.unit_costs()[: len(counts)]))

    def batches(self, counts: Sequence[int]) -> Iterator[Batch]:
        """Small sizes come first, so that a stage which is cut short leaves no gap."""
        for place, (count, cost) in enumerate(zip(counts, self._timed_costs(), strict=False)):
            done = len(self.values[place])
            # A new size is timed run by run, since its cost is only a guess.
            step = math.ceil(BATCH_SECONDS / max(cost, 1e-5)) if done else 1
            for first in range(done, count, step):
                yield Batch(place, range(first, min(first + step, count)))

    def _timed_costs(self) -> list[float]:
        """A size without runs continues the ratio of the two before it."""
        costs = [0.0, 0.0]
        for seconds, count in zip(self._seconds, self.counts, strict=True):
            ratio = max(costs[-1] / costs[-2], 1) if costs[-2] else 2
            costs.append(seconds / count if count else costs[-1] * ratio)
        return costs[2:]


def grow(
    runs: Runs,
    planner: Planner,
    budget: float,
    make: Maker,
    read: Callable[[], Reading],
    show: Callable[[str], None] = lambda _: None,
) -> Ending:
    """Add to `runs` until the answer is settled, and say why it ended. Ctrl-C keeps the runs."""

    def reach(counts: list[int], answer: str = "") -> bool:
        if runs.spent + runs.price(counts) > budget:
            return False
        batches = list(runs.batches(counts))
        goal = f"up to size {runs.sizes[len(counts) - 1]:,.10g}, {count_of(counts[-1], 'seed')}"
        with closing(make(batches)) as made:
            for (values, seconds), batch in zip(made, batches, strict=True):
                runs.add(batch.place, values, seconds)
                show(f"{answer or 'open'} so far; {goal}; {runs.spent / budget:.0%} of the budget")
                # A cost can be far above its prediction.
                if runs.spent > budget and batch != batches[-1]:
                    return False
        return True

    try:
        if not all(map(reach, planner.opening())):
            return "budget"
        stage: Stage | Ending = planner.first
        while isinstance(stage, Stage):
            if not reach(planner.counts(stage), stage.answer):
                return "budget"
            runs.readings.append(read())
            stage = planner.after(stage, runs.readings[-1])
    except KeyboardInterrupt:
        return "interrupted"
    return stage
