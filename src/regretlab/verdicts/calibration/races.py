"""The sequential design against fixed ones, on the same runs and the same claims."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.formulas.rates import Kind
from regretlab.verdicts.calibration.processes import Process
from regretlab.verdicts.calibration.suite import (
    Ruling,
    at_sizes,
    claims_on_curve,
    claims_on_process,
)
from regretlab.verdicts.gate import LONGEST_SWEEP
from regretlab.verdicts.growing import Batch, Runs, grow
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.outcomes import Judgement
from regretlab.verdicts.sequential import THRESHOLD, Planner, Reading

SEQUENTIAL = "sequential"
UNIT = 100 * 64 * (2**11 - 1)
"""The cost of 11 sizes x 100 seeds, where a run of a synthetic curve costs its size."""
Fixed: TypeAlias = tuple[int, int]
"""The sizes beyond the usual number, and the seeds."""


class Finish(NamedTuple):
    ruling: Ruling
    cost: float
    is_settled: bool


class Course:
    """Independent runs at each size. They are drawn when first needed, and shared by all claims."""

    def __init__(
        self, sizes: Floats, draw: Callable[[int, int], Floats], known: Iterable[Floats] = ()
    ) -> None:
        self.sizes, self._draw = sizes, draw
        self._columns = dict(enumerate(known))

    def runs(self, place: int, count: int) -> Floats:
        column = self._columns.get(place, np.empty(0))
        if len(column) < count:
            column = np.append(column, self._draw(place, count - len(column)))
            self._columns[place] = column
        return column[:count]


def race_curves(
    curves: Mapping[str, str], repeats: int, seed: int, fixed: Sequence[Fixed] = ()
) -> Iterator[Finish]:
    """Sizes double from 64, with a budget of 64 units. The noise has a log-sd of 0.3 or 0.5."""
    rng, sizes = np.random.default_rng(seed), 64 * 2.0 ** np.arange(LONGEST_SWEEP)

    def draw(mean: Floats, noise: float, place: int, count: int) -> Floats:
        return float(mean[place]) * rng.lognormal(-(noise**2) / 2, noise, count)

    for index, (curve, rate) in enumerate(curves.items()):
        for repeat in range(repeats):
            course = Course(sizes, partial(draw, at_sizes(curve, sizes), (0.3, 0.5)[repeat % 2]))
            claims = claims_on_curve(rate, direction=(-1) ** (index + repeat // 2))
            yield from _race(curve, rate, claims, course, sizes / UNIT, 64, 11, fixed)


def race_process(
    process: Process,
    repeats: int,
    seed: int,
    budget: float,
    fixed: Sequence[Fixed] = (),
    pool: Floats | None = None,
) -> Iterator[Finish]:
    """The budget is in CPU seconds. A `pool` is shuffled, and gives the first runs at its sizes."""
    rng, sizes = np.random.default_rng(seed), process.smallest * 2.0 ** np.arange(LONGEST_SWEEP)
    costs = _costs(process, sizes, budget)

    def draw(place: int, count: int) -> Floats:
        return np.array([process(sizes[place], each) for each in rng.integers(2**62, size=count)])

    for _ in range(repeats):
        course = Course(sizes, draw, () if pool is None else rng.permuted(pool, axis=0).T)
        claims = claims_on_process(process)
        yield from _race(
            process.name, process.rate, claims, course, costs, budget, process.points, fixed
        )


def _race(
    name: str,
    rate: str,
    claims: Iterable[tuple[Kind, str]],
    course: Course,
    costs: Floats,
    budget: float,
    usual_points: int,
    fixed: Sequence[Fixed],
) -> Iterator[Finish]:
    for kind, formula in claims:
        claimed, claim = at_sizes(formula, course.sizes), (f"{kind}({formula})", formula == rate)
        runs = Runs(course.sizes.tolist(), costs.tolist())
        judgement, is_settled = _follow(runs, course, claimed, kind, budget)
        yield Finish(Ruling(SEQUENTIAL, name, *claim, judgement.verdict), runs.spent, is_settled)
        for further, seeds in fixed:
            points = usual_points + further
            values = np.column_stack([course.runs(place, seeds) for place in range(points)])
            verdict = judge_rate(course.sizes[:points], values, claimed[:points], kind).verdict
            ruling = Ruling(f"{further:+} sizes, {seeds:,} seeds", name, *claim, verdict)
            yield Finish(ruling, seeds * costs[:points].sum(), False)


def _follow(
    runs: Runs, course: Course, claimed: Floats, kind: Kind, budget: float
) -> tuple[Judgement, bool]:
    def make(batches: list[Batch]) -> Generator[tuple[list[float], float], None, None]:
        for place, wanted in batches:
            yield course.runs(place, wanted.stop)[wanted.start :].tolist(), 0.0

    def judge() -> Judgement:
        sizes, values = runs.table()
        return judge_rate(sizes, values, claimed[: len(sizes)], kind, threshold=THRESHOLD)

    ending = grow(runs, Planner(), budget, make, lambda: Reading.of(judge()))
    if ending == "interrupted":
        raise KeyboardInterrupt
    return judge(), ending == "settled"


def _costs(process: Process, sizes: Floats, budget: float) -> Floats:
    """The CPU seconds of one run: timed, or extrapolated where it is 1/200 of the budget."""
    process(sizes[0], 0)
    costs: list[float] = []
    for size in sizes:
        if len(costs) > 1 and costs[-1] > budget / 200:
            costs.append(costs[-1] * max(costs[-1] / costs[-2], 2))
            continue
        began, count = time.process_time(), 0
        while count < 3 or time.process_time() - began < 0.01:
            process(size, count)
            count += 1
        costs.append((time.process_time() - began) / count)
    return np.array(costs)
