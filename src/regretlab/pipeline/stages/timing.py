"""Time one method and its draws before a run, on streams that no table uses.

It runs one seed from the smallest size up, while that costs a small share of the whole. The sizes
that are left follow the growth of the last few.
"""

import json
import resource
import time
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from regretlab.core.files import replacing
from regretlab.jit.both_ways import comparing_both_ways
from regretlab.jit.entries import WRITTEN
from regretlab.jit.timing import timed
from regretlab.pipeline.stages.entry import peak_megabytes
from regretlab.pipeline.stages.exactness import run_exactly
from regretlab.pipeline.stages.trials import Outcome, Runner
from regretlab.pipeline.store.draws import Draw, as_tables
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import stored_size
from regretlab.pipeline.study.plan import Call, Timing
from regretlab.pipeline.study.spaces import call_of, space_at

Result = TypeVar("Result")

_SHARE = 0.05
_LEAST_SECONDS, _MOST_SECONDS = 0.3, 1.0
_FIRST_PAIR_SECONDS = 10
"""Growth cannot be told from one size, so the second may take longer."""
_STEADY_SECONDS = 0.005
"""A shorter trial is repeated on other seeds."""
_MOST_POWER = 3
_SAMPLE_BYTES = 4e6
# A draw is held as arrays, as an Arrow table and as pages of Parquet.
_COPIES = 3
_KEY_BYTES = 10


class _Sample(NamedTuple):
    seconds: float
    draw_seconds: float
    drawn_bytes: float
    values: float


class _Trials:
    """Along one run, the case has a trial that ends at each checkpoint."""

    def __init__(self, job: Job) -> None:
        self.job, self.case = job, job.case
        candidates = job.method.candidates or [job.method]
        self.calls = candidates[len(candidates) // 2].calls
        self.outcomes: list[Outcome] = []

    def draw(self, place: int, seed: int) -> Draw:
        return self._runner(place).draw(self._instance(place, seed), seed, self._point(place))

    def sample(self, place: int, seed: int) -> _Sample:
        runner, calls = self._runner(place), (self._instance(place, seed), self.calls[place])
        draw, draw_seconds = _clocked(lambda: runner.draw(calls[0], seed, self._point(place)))
        if self.case.seeds:
            outcome, seconds = _clocked(lambda: runner.run(*calls, draw))
        else:
            outcome, seconds = _clocked(lambda: run_exactly(self.job, runner, *calls, draw))
        if len(self.outcomes) < 2:
            self.outcomes.append(outcome)
        drawn_bytes = _KEY_BYTES + sum(array.nbytes for array in draw.drawn.values())
        return _Sample(seconds, draw_seconds, drawn_bytes, len(outcome.values))

    def steady_sample(self, place: int) -> _Sample:
        samples = [self.sample(place, 0)]
        while len(samples) < 5 and sum(map(_total, samples)) < _STEADY_SECONDS:
            samples.append(self.sample(place, len(samples)))
        return _Sample(*np.median(samples, axis=0).tolist())

    def allocated_bytes(self, place: int) -> float:
        tracemalloc.start()
        try:
            self.sample(place, 0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    def _point(self, place: int) -> int:
        return 0 if self.case.along else place

    def _runner(self, place: int) -> Runner:
        points = self.case.points[: place + 1] if self.case.along else self.case.points
        case = replace(self.case, points=points)
        return Runner(case, self.job.recipe.seed, "timing", is_warm=True)

    def _instance(self, place: int, seed: int) -> Call | None:
        call = self.case.instances[place]
        if not self.case.search:
            return call
        space = space_at(self.case, place)
        point = np.random.default_rng(seed).random(len(space.coordinates))
        return call_of(space, call, space.parameters(point))


def run(job: Job, folder: Path) -> None:
    written = len(WRITTEN)
    with comparing_both_ways():
        timings = _timings(_Trials(job))
    found = {"timings": timings, "has_cached": len(WRITTEN) > written}
    with replacing(folder / job.outputs[0]) as scratch:
        scratch.write_text(json.dumps(found, default=vars))


def _timings(trials: _Trials) -> tuple[Timing, Timing]:
    """Those of the draws and of the method."""
    case = trials.case
    places = sorted(range(len(case.points)), key=lambda place: case.points[place][case.axis])
    while True:
        try:
            trials.draw(places[0], 1)
            draw_start, first = time.process_time(), trials.sample(places[0], 1)
            break
        except Exception:
            # A run that ends early may be too short for its other parameters.
            if not case.along or len(places := places[1:]) == 0:
                raise
    start = time.process_time()
    sizes = [float(case.points[place][case.axis]) for place in places]
    samples = [first if _total(first) > _MOST_SECONDS else trials.steady_sample(places[0])]
    start, draw_start = start - _total(samples[0]), draw_start - samples[0].draw_seconds

    def of_one_seed(values: Sequence[float]) -> float:
        extended = _extended(sizes, values)
        return extended[-1] if case.along else sum(extended)

    while len(samples) < len(places):
        totals = list(map(_total, samples))
        budget = _SHARE * (case.seeds or 1) * of_one_seed(totals)
        # Until the time has grown well beyond its fixed part, its growth is not known.
        least = _LEAST_SECONDS if totals[-1] > 3 * min(totals) else _MOST_SECONDS
        needed = sum(_extended(sizes, totals)[: len(samples) + 1])
        allowed = np.clip(budget, least, _MOST_SECONDS) if samples[1:] else _FIRST_PAIR_SECONDS
        if needed > allowed:
            break
        samples.append(trials.steady_sample(places[len(samples)]))

    seed = _Sample(*map(of_one_seed, zip(*samples, strict=True)))
    largest = max(_extended(sizes, [each.drawn_bytes for each in samples]))
    megabytes = peak_megabytes() + _COPIES * largest / 1e6
    if 1 < len(samples) < len(places):
        # Tracing is slow, so it is done on the largest two sizes that are quick.
        count = max(2, sum(_total(each) < _LEAST_SECONDS / 4 for each in samples))
        traced = [trials.allocated_bytes(place) for place in places[count - 2 : count]]
        allocated = _extended(sizes[count - 2 :], traced)
        megabytes += (allocated[-1] - allocated[len(samples) - count + 1]) / 1e6
    packing, storing = _storage(trials, dict(zip(places, samples, strict=False)))
    stored, storing = packing * seed.drawn_bytes, storing * seed.drawn_bytes
    run_bytes = seed.values * _bytes_per_value(trials.outcomes) + 8 * (
        1 if case.along else len(sizes)
    )
    return (
        Timing(max(draw_start, 0), seed.draw_seconds + storing, megabytes, stored),
        # Reading a draw takes about half as long as storing it.
        Timing(max(start, 0), seed.seconds + storing / 2, megabytes, run_bytes),
    )


def _total(sample: _Sample) -> float:
    return sample.seconds + sample.draw_seconds


def _clocked(work: Callable[[], Result]) -> tuple[Result, float]:
    """The CPU time without compiling, or the time by the clock if the work waited for anything."""
    waits, began = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw, time.perf_counter()
    with timed() as lap:
        result = work()
    has_waited = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw > waits and not lap.has_paused
    return result, time.perf_counter() - began if has_waited else lap.seconds


def _extended(sizes: Sequence[float], values: Sequence[float]) -> list[float]:
    """A value for each size. After a single one, the growth is taken to be linear."""
    count = len(values)
    size, value, later = sizes[count - 1], values[-1], sizes[count:]
    recent = list(zip(sizes, values, strict=False))[-4:]
    if np.min(recent) <= 0:
        return [*values, *(value for _ in later)]
    power, slope = 1.0, 0.0
    if count > 1:
        # The median of three steps is not moved by one slow run.
        steps, log_steps = np.diff(recent, axis=0), np.diff(np.log(recent), axis=0)
        power = float(np.clip(np.median(log_steps[:, 1] / log_steps[:, 0]), 0, _MOST_POWER))
        if value > 2 * min(values):  # A fixed part would make the power too low.
            slope = float(np.median(steps[:, 1] / steps[:, 0]))
    grown = (max(value * (each / size) ** power, value + slope * (each - size)) for each in later)
    return [*values, *grown]


def _storage(trials: _Trials, samples: dict[int, _Sample]) -> tuple[float, float]:
    """What one more byte of draws adds to their file, in bytes and in seconds."""
    kept: dict[int, _Sample] = {}
    drawn_bytes = seconds = 0.0
    for place, sample in samples.items():
        if kept and (
            drawn_bytes + sample.drawn_bytes > _SAMPLE_BYTES or seconds > _LEAST_SECONDS / 4
        ):
            break
        if trials.case.along:
            kept, drawn_bytes, seconds = {}, 0, 0
        kept[place] = sample
        drawn_bytes, seconds = drawn_bytes + sample.drawn_bytes, seconds + sample.draw_seconds
    fitting = min(_SAMPLE_BYTES / drawn_bytes, _STEADY_SECONDS / max(seconds, 1e-9))
    half = int(np.clip(min(fitting, (trials.case.seeds or 1) / 2), 1, 32))
    draws = [trials.draw(place, seed) for seed in range(2 * half) for place in kept]

    def stored(seeds: int) -> np.ndarray:
        with timed() as lap:
            size = stored_size(as_tables(iter(draws[: seeds * len(kept)])))
        return np.array([size, lap.seconds])

    stored(1)  # The first file takes longer.
    added = stored(2 * half) - stored(half) if trials.case.seeds else stored(1) * [1, 0]
    packing, storing = np.maximum(added, 0) / half / drawn_bytes
    return packing, storing


def _bytes_per_value(outcomes: list[Outcome]) -> float:
    """Values that repeat, such as counts and constants, take next to no room."""
    others = outcomes[0].values if len(outcomes) > 1 else {}
    values = outcomes[-1].values
    fresh = {value for key, value in values.items() if value % 1 and others.get(key) != value}
    return 1 + 8 * len(fresh) / len(values)
