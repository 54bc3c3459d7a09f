"""Run one algorithm on a block of seeds, at every size, from the stored draws.

A row is `seed`, `point`, `metric`, `value`, and `failure`, which says why a failed run ended.
"""

import functools
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from regretlab.jit.both_ways import comparing_both_ways
from regretlab.pipeline.stages.exactness import run_exactly
from regretlab.pipeline.stages.randomness import StrayGenerators
from regretlab.pipeline.stages.storing import store_result
from regretlab.pipeline.stages.trials import Trial
from regretlab.pipeline.store.draws import Draw, DrawDigests, read_draws
from regretlab.pipeline.store.jobs import Job

Row = tuple[int, int, str, float, str | None]

_SCHEMA = pa.schema(
    {
        "seed": pa.int64(),
        "point": pa.int64(),
        "metric": pa.string(),
        "value": pa.float64(),
        "failure": pa.string(),
    }
)
_GROUP_ROWS = 250_000


def run(job: Job, folder: Path) -> None:
    path, settings = job.inputs[0].outputs[0], job.recipe.settings
    seeds = settings["first_seed"], settings["last_seed"]
    inputs = {path: DrawDigests(folder / path).of_seeds(*seeds) or ""}
    with comparing_both_ways():
        store_result(job, folder, _tables(job, read_draws(folder / path, *seeds)), inputs)


def _tables(job: Job, draws: Iterator[Draw]) -> Iterator[pa.Table]:
    strays = StrayGenerators(job)
    rows: list[Row] = []
    for draw in draws:
        if len(rows) >= _GROUP_ROWS:
            yield _as_table(rows)
            rows = []
        trial = Trial(job, draw)
        is_seeded = job.recipe.settings["is_seeded"]
        outcome = strays.checked(trial.run if is_seeded else functools.partial(run_exactly, trial))
        rows += [(draw.seed, *place, value, trial.failure) for place, value in outcome.items()]
    yield _as_table(rows)


def _as_table(rows: list[Row]) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=_SCHEMA)
