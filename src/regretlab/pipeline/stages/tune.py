"""Choose the best value of an algorithm's grids at each size, on seeds that no table uses.

A row is one size and candidate: `point`, `tuning`, the `mean` of the goal, and `is_best`.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from regretlab.core.arrays import Floats
from regretlab.jit.both_ways import comparing_both_ways
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.stages.trials import Runner
from regretlab.pipeline.store.choices import choices_in
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.winners import instances_of
from regretlab.pipeline.study.plan import Method


def run(job: Job, folder: Path) -> None:
    with comparing_both_ways():
        table = pa.Table.from_pylist(list(_rows(job, folder)))
    # Making the same choice again leaves the runs current.
    store_result(job, folder, [table], stamp=" ".join(map(str, choices_in(table))))


def try_candidates(runner: Runner, method: Method, point: int) -> tuple[Floats, int]:
    """The mean goal of each candidate at one sweep point, and the place of the best."""
    case, goal, instance = runner.case, method.goal, runner.case.instances[point]
    assert goal is not None
    # Along one run, the goal is read at the last checkpoint.
    read_at = len(case.points) - 1 if case.along else point
    totals = np.zeros(len(method.candidates))
    for seed in range(goal.seeds):
        draw = runner.draw(instance, seed, point)
        outcomes = (runner.run(instance, each.calls[point], draw) for each in method.candidates)
        totals += [outcome.value_of(goal.value, case, read_at) for outcome in outcomes]
    # A candidate with a failed run comes last.
    losses = np.nan_to_num(-totals if goal.is_maximised else totals, nan=np.inf, posinf=np.inf)
    return totals / goal.seeds, int(losses.argmin())


def _rows(job: Job, folder: Path) -> Iterator[dict[str, object]]:
    case = replace(job.case, instances=instances_of(job.case, folder))
    runner = Runner(case, job.recipe.seed, "tuning")
    for point in range(len(job.case.instances)):
        means, best = try_candidates(runner, job.method, point)
        for index, candidate in enumerate(job.method.candidates):
            mean, is_best = means[index], index == best
            yield {"point": point, "tuning": candidate.tuning, "mean": mean, "is_best": is_best}
