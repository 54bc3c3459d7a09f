"""Choose the best value of an algorithm's grids at each size, on seeds that no table uses.

A row is one size and candidate: `point`, `tuning`, the `mean` of the goal, and `is_best`.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from regretlab.jit.both_ways import comparing_both_ways
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.stages.trials import Runner
from regretlab.pipeline.store.choices import choices_in
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.study.plan import Goal


def run(job: Job, folder: Path) -> None:
    goal = job.method.goal
    assert goal is not None
    with comparing_both_ways():
        table = pa.Table.from_pylist(list(_rows(job, goal)))
    # Making the same choice again leaves the runs current.
    store_result(job, folder, [table], stamp=" ".join(map(str, choices_in(table))))


def _rows(job: Job, goal: Goal) -> Iterator[dict[str, object]]:
    case, candidates = job.case, job.method.candidates
    runner = Runner(case, job.recipe.seed, "tuning")
    for point, instance in enumerate(case.instances):
        # Along one run, the goal is read at the last checkpoint.
        read_at = len(case.points) - 1 if case.along else point
        totals = np.zeros(len(candidates))
        for seed in range(goal.seeds):
            draw = runner.draw(instance, seed, point)
            outcomes = (runner.run(instance, each.calls[point], draw) for each in candidates)
            totals += [outcome.value_of(goal.value, case, read_at) for outcome in outcomes]
        # A candidate with a failed run comes last.
        losses = np.nan_to_num(-totals if goal.is_maximised else totals, nan=np.inf, posinf=np.inf)
        for index, candidate in enumerate(candidates):
            mean, is_best = totals[index] / goal.seeds, bool(index == losses.argmin())
            yield {"point": point, "tuning": candidate.tuning, "mean": mean, "is_best": is_best}
