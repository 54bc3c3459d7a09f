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
from regretlab.verdicts.fixing import rehearse
from regretlab.verdicts.gate import LONGEST_SWEEP
from regretlab.verdicts.growing import Batch, Runs, grow
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.outcomes import Judgement, Verdict
from regretlab.verdicts.sequential import THRESHOLD, Planner, Reading, unless_shaky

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
    for index, (curve, rate) in enumerate(curves.items()):
        for repeat in range(repeats):
            noise = (0.3, 0.5)[repeat % 2]
            course = Course(sizes, partial(_noisy, rng, at_sizes(curve, sizes), noise))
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


def hand_over(curves: Mapping[str, str], seed: int) -> Iterator[Ruling]:
    """Fix a design as `regretlab design` does, and judge five fresh tables of it for each claim."""
    rng, sizes = np.random.default_rng(seed), 64 * 2.0 ** np.arange(LONGEST_SWEEP)
    for index, (curve, rate) in enumerate(curves.items()):
        draw = partial(_noisy, rng, at_sizes(curve, sizes), 0.5)
        # Theta of the true rate, and the nearer false claim.
        for kind, formula in list(claims_on_curve(rate, direction=(-1) ** index))[1:3]:
            claimed = at_sizes(formula, sizes)
            for verdict in _confirm(Course(sizes, draw), draw, claimed, kind):
                yield Ruling("fixed", curve, f"{kind}({formula})", formula == rate, verdict)


def _confirm(
    course: Course, draw: Callable[[int, int], Floats], claimed: Floats, kind: Kind
) -> list[Verdict]:
    runs = Runs(course.sizes.tolist(), (course.sizes / UNIT).tolist())
    judgement, _ = _follow(runs, course, claimed, kind, 64, Planner(taper=1))
    if not (answer := Reading.of(judgement).answer):
        return []
    sizes, table = runs.table()
    judge = partial(judge_rate, sizes, claimed=claimed[: len(sizes)], kind=kind)
    seeds, _ = rehearse(len(table), answer, lambda rows: Reading.of(judge(table[rows])))
    fresh = ([draw(place, seeds) for place in range(len(sizes))] for _ in range(5))
    return [judge(np.column_stack(columns)).verdict for columns in fresh]


def _noisy(rng: np.random.Generator, mean: Floats, noise: float, place: int, count: int) -> Floats:
    return float(mean[place]) * rng.lognormal(-(noise**2) / 2, noise, count)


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
        judgement, is_settled = _follow(runs, course, claimed, kind, budget, Planner())
        yield Finish(Ruling(SEQUENTIAL, name, *claim, judgement.verdict), runs.spent, is_settled)
        for further, seeds in fixed:
            points = usual_points + further
            values = np.column_stack([course.runs(place, seeds) for place in range(points)])
            verdict = judge_rate(course.sizes[:points], values, claimed[:points], kind).verdict
            ruling = Ruling(f"{further:+} sizes, {seeds:,} seeds", name, *claim, verdict)
            yield Finish(ruling, seeds * costs[:points].sum(), False)


def _follow(
    runs: Runs, course: Course, claimed: Floats, kind: Kind, budget: float, planner: Planner
) -> tuple[Judgement, bool]:
    def make(batches: list[Batch]) -> Generator[tuple[list[float], float], None, None]:
        for place, wanted in batches:
            yield course.runs(place, wanted.stop)[wanted.start :].tolist(), 0.0

    def judge() -> Judgement:
        sizes, values = runs.table()
        return judge_rate(sizes, values, claimed[: len(sizes)], kind, threshold=THRESHOLD)

    ending = grow(runs, planner, budget, make, lambda: Reading.of(judge()))
    if ending == "interrupted":
        raise KeyboardInterrupt
    return unless_shaky(judge(), runs.readings, ending), ending == "settled"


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
