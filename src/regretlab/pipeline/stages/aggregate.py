"""Join an experiment's runs into one tidy table, holding one piece at a time.

A row is `experiment`, `algorithm`, a column for each variable, `seed`, `metric` and `value`. The
files and runs that made a table are kept beside it, in its receipt, so its bytes depend on neither.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa

from regretlab.pipeline.stages.storing import input_records, store_result
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import Provenance, joined_versions, open_table, write_table
from regretlab.pipeline.store.superseded import remove_superseded_runs

_GROUP_ROWS = 250_000


def run(job: Job, folder: Path) -> None:
    receipt, table = (folder / output for output in job.outputs)
    receipt.unlink(missing_ok=True)
    versions = joined_versions(run.versions for run in input_records(job, folder).values())
    write_table(
        table, _tidy_pieces(job, folder), lambda: Provenance(**vars(job.recipe), versions=versions)
    )
    store_result(job, folder, [pa.table({"run": [run.name for run in job.inputs]})])
    remove_superseded_runs(job, folder)


def _tidy_pieces(job: Job, folder: Path) -> Iterator[pa.Table]:
    points = job.recipe.settings["points"]
    variables = {name: np.array([point[name] for point in points]) for name in points[0]}
    for algorithm, blocks in groupby(job.inputs, lambda each: each.recipe.settings["algorithm"]):
        for runs in _regrouped(folder / block.outputs[0] for block in blocks):
            indices = runs["point"].to_numpy()
            yield pa.table(
                {
                    "experiment": pa.repeat(job.name, len(runs)),
                    "algorithm": pa.repeat(algorithm, len(runs)),
                    **{name: column[indices] for name, column in variables.items()},
                    **{name: runs[name] for name in ("seed", "metric", "value")},
                }
            )


def _regrouped(paths: Iterable[Path]) -> Iterator[pa.Table]:
    """The rows in pieces of one size, so that the table's bytes do not depend on the blocks."""
    held: list[pa.Table] = []
    rows = 0
    for file in map(open_table, paths):
        for group in range(file.num_row_groups):
            held.append(file.read_row_group(group))
            rows += len(held[-1])
            while rows > _GROUP_ROWS:
                joined = pa.concat_tables(held)
                yield joined[:_GROUP_ROWS].combine_chunks()
                held, rows = [joined[_GROUP_ROWS:]], rows - _GROUP_ROWS
    yield pa.concat_tables(held).combine_chunks()
