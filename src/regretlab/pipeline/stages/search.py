"""Find the worst instance at each size, simplify the largest, and carry that on to larger sizes.

Each step has random streams of its own, and none of them is a table's.
"""

import hashlib
import json
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.errors import PolicyError
from regretlab.jit.both_ways import comparing_both_ways
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.stages.streams import stream_seed
from regretlab.pipeline.stages.trials import Runner
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.logs import PROGRESS
from regretlab.pipeline.store.winners import Found, as_table
from regretlab.pipeline.study.cases import continuation_of
from regretlab.pipeline.study.plan import Case, import_paths
from regretlab.pipeline.study.plugins import resolve
from regretlab.pipeline.study.spaces import call_of, space_at
from regretlab.search.arena import Arena
from regretlab.search.optimiser import Budget, best_two, worst_points
from regretlab.search.shrinking import carried, simplified, worst_decay
from regretlab.search.space import Parameters

_MOST_FAULTS = 20
_CLEARLY_WORSE = 1.5


class _Site:
    """One size of a case. A candidate whose run fails is added to `faults`."""

    def __init__(self, case: Case, point: int, root_seed: int, faults: list[Found]) -> None:
        assert case.search is not None
        self.case, self.point, self.root_seed, self.faults = case, point, root_seed, faults
        self.space = space_at(case, point)
        self.metric, self.policy = case.search.metric, case.methods[case.search.method].calls[point]

    def arena(self, purpose: str) -> Arena:
        runner = Runner(self.case, self.root_seed, purpose)

        def measure(parameters: Parameters, seed: int) -> float:
            call = call_of(self.space, self.case.instances[self.point], parameters)
            try:
                outcome = runner.run(call, self.policy, runner.draw(call, seed, self.point))
                value = outcome.value_of(self.metric, self.case, self.point)
            except Exception as error:
                error.add_note(f"parameters {parameters}")
                raise
            if not math.isfinite(value) and len(self.faults) < _MOST_FAULTS:
                cause = outcome.failure or f"{self.metric} is {value}"
                self.faults.append(self.found("fault", parameters, error=cause, seed=seed))
            return value if math.isfinite(value) else math.nan

        return Arena(self.space, measure, self.case.seeds is not None)

    def found(self, kind: Any, parameters: Parameters, **details: Any) -> Found:
        return Found(
            kind=kind,
            point=self.point,
            size=float(self.case.points[self.point][self.case.axis]),
            parameters=json.dumps(parameters),
            call=json.dumps(call_of(self.space, self.case.instances[self.point], parameters)),
            words=self.space.describe(parameters),
            bounds=self.space.bounds(),
            touched=", ".join(self.space.touched(parameters)),
            **details,
        )


def run(job: Job, folder: Path) -> None:
    # A module that seeds NumPy as it loads must not do so after a trial's own seeding.
    for path in import_paths(job.recipe.settings):
        resolve(path)
    faults: list[Found] = []
    with comparing_both_ways():
        found = [*_search(job, faults), *faults]
    # Finding the same again leaves the runs current.
    stamp = hashlib.sha256(repr(found).encode()).hexdigest()[:32]
    store_result(job, folder, [as_table(found)], stamp=stamp)


def _search(job: Job, faults: list[Found]) -> Iterator[Found]:
    case, root_seed, search = job.case, job.recipe.seed, job.case.search
    assert search is not None
    budget = Budget(search.candidates, search.seeds, search.searches)
    sites = [_Site(case, point, root_seed, faults) for point in range(len(case.points))]
    sites.sort(key=lambda site: site.space.size)
    arenas = [site.arena("search") for site in sites]

    def announce(index: int) -> None:
        size = case.points[sites[index].point][case.axis]
        print(f"{PROGRESS}searching size {index + 1} of {len(sites)}, {size:,}", flush=True)

    rng = np.random.default_rng(stream_seed(root_seed, f"{case.streams} optimiser", 0, "policy"))
    points = worst_points(arenas, budget, rng, announce)
    winners = []
    for site, arena, point in zip(sites, arenas, points, strict=True):
        parameters = site.space.parameters(point)
        mean = arena.mean(parameters, budget.final_seeds)
        if arena.failures == arena.trials:
            raise PolicyError(
                f"every candidate failed, as with {faults[0].words}: {faults[0].error}"
            )
        winners.append(site.found("winner", parameters, search_mean=mean, trials=arena.trials))
    yield from sorted(winners, key=lambda each: each.point)

    if larger := continuation_of(case, job.plan.experiments[case.experiment]):
        further = [_Site(larger, point, root_seed, faults) for point in range(len(larger.points))]
        yield from _continuation(sites[-1], points[-1], further, budget, rng)


def _continuation(
    start: _Site, winner: Floats, sites: list[_Site], budget: Budget, rng: Generator
) -> list[Found]:
    """The largest winner at larger sizes, unless a search at one of them finds clearly worse.

    A fault can cost less than the honest worst case at every size of the envelope. Far out it
    stands above the noise too, so few seeds will do there.
    """
    print(f"{PROGRESS}simplifying the largest winner", flush=True)
    is_random, seeds = start.case.seeds is not None, 2 * budget.seeds
    place = len(sites) - (3 if is_random else 2)
    far = sites[place].arena("carrying")
    # Exact runs are cheap, and at one size alone they can turn on the parity of a count.
    tried = [far] if is_random else [site.arena("carrying") for site in sites[1:]]
    usual = _carried(start, winner, tried, sites, seeds)

    print(f"{PROGRESS}searching at size {far.space.size:,.0f}", flush=True)
    arena = sites[place].arena("far search")
    if is_random:
        small = Budget(math.ceil(budget.candidates / 2), math.ceil(budget.seeds / 4))
        rival = best_two(arena, [winner], small, rng)[0]
    else:
        # As a parent, the winner would draw every mutant back to itself.
        rival = best_two(arena, [], budget, rng)[0]
    bar = far.mean(json.loads(usual[place].parameters), seeds)
    if not far.score(rival, seeds) > _CLEARLY_WORSE * abs(bar):
        return usual
    return _carried(sites[place], rival, [sites[0].arena("carrying")], sites, seeds // 2 or 1)


def _carried(
    start: _Site, point: Floats, tried: list[Arena], sites: list[_Site], seeds: int
) -> list[Found]:
    """A simplified winner at each of `sites`, with the decay that is worst where it is `tried`."""
    parameters = simplified(start.arena("shrinking"), start.space.parameters(point), 2 * seeds)
    at = partial(carried, start.space, parameters)
    shrinks = at(sites[-1].space.size, 1) != parameters
    decay = worst_decay(start.space, parameters, tried, seeds) if shrinks else 0.0
    found = [site.found("carried", at(site.space.size, decay)) for site in sites]
    return [replace(each, decay=decay) for each in found] if shrinks else found
