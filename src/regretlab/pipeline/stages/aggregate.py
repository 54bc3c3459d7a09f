"""Join an experiment's runs into one tidy table, holding one piece at a time.

A row is `experiment`, `algorithm`, a column for each variable, `seed`, `metric` and `value`.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from regretlab.pipeline.jobs import Job
from regretlab.pipeline.stages.guards import store_result
from regretlab.pipeline.store import open_table


def run(job: Job, folder: Path) -> None:
    store_result(job, folder, _tidy_pieces(job, folder))


def _tidy_pieces(job: Job, folder: Path) -> Iterator[pa.Table]:
    points = job.provenance.settings["points"]
    variables = {name: np.array([point[name] for point in points]) for name in points[0]}
    for block in job.inputs:
        file = open_table(folder / block.outputs[0])
        for group in range(file.num_row_groups):
            runs = file.read_row_group(group)
            indices = runs["point"].to_numpy()
            yield pa.table(
                {
                    "experiment": pa.repeat(job.name, len(runs)),
                    "algorithm": pa.repeat(block.provenance.settings["algorithm"], len(runs)),
                    **{name: column[indices] for name, column in variables.items()},
                    **{name: runs[name] for name in ("seed", "metric", "value")},
                }
            )
