"""Run one algorithm on a block of seeds, at every size, from the stored draws.

A row is `seed`, `point`, `metric`, `value`; `failure`, which says why a failed run ended;
`candidate`, the index of a tuned algorithm's choice; and `seconds`, on the last row of each run.
"""

import functools
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from regretlab.jit.both_ways import comparing_both_ways
from regretlab.pipeline.stages.exactness import run_exactly
from regretlab.pipeline.stages.randomness import StrayGenerators
from regretlab.pipeline.stages.storing import input_records, store_result
from regretlab.pipeline.stages.trials import Runner
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.choices import choices_in
from regretlab.pipeline.store.draws import Draw, DrawDigests, digest_of_draws, read_draws
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import open_table
from regretlab.pipeline.store.winners import instances_of
from regretlab.pipeline.study.plan import Call

Row = tuple[int, int, str, float, str | None, int, float | None]

_SCHEMA = pa.schema(
    {
        "seed": pa.int64(),
        "point": pa.int64(),
        "metric": pa.string(),
        "value": pa.float64(),
        "failure": pa.string(),
        "candidate": pa.int64(),
        "seconds": pa.float64(),
    }
)
_GROUP_ROWS = 250_000


def run(job: Job, folder: Path) -> None:
    inputs = {path: record.stamp for path, record in input_records(job, folder).items()}
    files = []
    for block in job.draws:
        files.append(folder / block.outputs[0])
        del inputs[block.outputs[0]]
    choices = [0] * len(job.case.instances)
    if job.method.goal:
        choices = choices_in(open_table(folder / next(iter(inputs))).read())
    inputs[layout.INSTANCES] = digest_of_draws(map(DrawDigests, files), job.seeds)
    draws = (draw for file in files for draw in read_draws(file, job.seeds))
    with comparing_both_ways():
        store_result(
            job, folder, _tables(job, draws, choices, instances_of(job.case, folder)), inputs
        )


def _tables(
    job: Job, draws: Iterator[Draw], choices: list[int], instances: list[Call | None]
) -> Iterator[pa.Table]:
    case, candidates = job.case, job.method.candidates or [job.method]
    strays, runner = StrayGenerators(job), Runner(case, job.recipe.seed)
    run_trial = runner.run if case.seeds else functools.partial(run_exactly, job, runner)
    rows: list[Row] = []
    for draw in draws:
        if len(rows) >= _GROUP_ROWS:
            yield _as_table(rows)
            rows = []
        choice = choices[draw.point]
        calls = instances[draw.point], candidates[choice].calls[draw.point]
        outcome = strays.checked(
            functools.partial(run_trial, *calls, draw), lambda each: each.values
        )
        for (point, metric), value in outcome.values.items():
            rows.append((draw.seed, point, metric, value, outcome.failure, choice, None))
        rows[-1] = (*rows[-1][:-1], outcome.seconds)
    yield _as_table(rows)


def _as_table(rows: list[Row]) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=_SCHEMA)
