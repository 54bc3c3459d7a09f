"""Join an experiment's runs into one tidy table, holding one piece at a time.

A row is `experiment`, `instance` if there are several, `algorithm`, a column for each variable and
each grid, `seed`, `metric` and `value`. Run times go to a second table of that form, whose record
also names the files and runs that made both. So the first table's bytes depend on none of these.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regretlab.pipeline.stages.storing import input_records, store_result
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import Provenance, joined_versions, open_table, write_table
from regretlab.pipeline.store.superseded import remove_superseded_blocks
from regretlab.pipeline.study.plan import SECONDS, Case, Method

_GROUP_ROWS = 250_000


def run(job: Job, folder: Path) -> None:
    seconds, table = (folder / output for output in job.outputs)
    seconds.unlink(missing_ok=True)
    versions = joined_versions(run.versions for run in input_records(job, folder).values())
    owners: list[str] = []
    record = Provenance(**vars(job.recipe), versions=versions, row_groups=owners)
    write_table(table, _tidy_pieces(job, folder, owners, is_timed=False), lambda: record)
    owners = []
    store_result(job, folder, _tidy_pieces(job, folder, owners, is_timed=True), row_groups=owners)
    remove_superseded_blocks(job, folder)


def _tidy_pieces(job: Job, folder: Path, owners: list[str], is_timed: bool) -> Iterator[pa.Table]:
    """Each piece is one row group, and its folder of runs is added to `owners`."""
    kinds = _column_types(job.plan.experiments[job.name])
    for owner, group in groupby(job.inputs, lambda run: run.name.rpartition("/")[0]):
        blocks = list(group)
        case, method = blocks[0].case, blocks[0].method
        names = {"experiment": job.name, "instance": case.instance, "algorithm": method.algorithm}
        cells = _cells(case, method)
        for runs in _regrouped(_read(folder / block.outputs[0], is_timed) for block in blocks):
            indices = runs["candidate"].to_numpy() * len(case.points) + runs["point"].to_numpy()
            labels = {key: pa.repeat(name, len(runs)) for key, name in names.items() if name}
            for name, kind in kinds.items():
                known = cells.get(name, [None] * len(cells[case.axis]))
                if kind == pa.string():
                    known = [each if each is None else str(each) for each in known]
                labels[name] = pc.take(pa.array(known, kind), indices)
            owners.append(owner)
            yield pa.table(labels | {name: runs[name] for name in ("seed", "metric", "value")})


def _cells(case: Case, method: Method) -> dict[str, list[Any]]:
    """Each variable and grid at each sweep point, for one candidate after another."""
    cells: dict[str, list[Any]] = {}
    for candidate in method.candidates or [method]:
        for name in case.points[0]:
            cells.setdefault(name, []).extend(point[name] for point in case.points)
        for name, values in candidate.columns.items():
            cells.setdefault(name, []).extend(values * (len(case.points) // len(values)))
    return cells


def _column_types(cases: Sequence[Case]) -> dict[str, pa.DataType]:
    found: dict[str, set[type]] = {}
    for case in cases:
        for method in case.methods.values():
            for name, values in _cells(case, method).items():
                found.setdefault(name, set()).update(map(type, values))
    return {
        name: pa.string() if str in kinds else pa.float64() if float in kinds else pa.int64()
        for name, kinds in found.items()
    }


def _read(path: Path, is_timed: bool) -> Iterator[pa.Table]:
    file = open_table(path)
    for group in range(file.num_row_groups):
        if is_timed:
            runs = file.read_row_group(group, ["seed", "point", "candidate", "seconds"])
            kept = {name: runs[name].to_numpy() for name in runs.column_names}
            kept = {name: column[~np.isnan(kept["seconds"])] for name, column in kept.items()}
            value = kept.pop("seconds")
            yield pa.table(kept | {"metric": pa.repeat(SECONDS, len(value)), "value": value})
        else:
            yield file.read_row_group(group, ["seed", "point", "candidate", "metric", "value"])


def _regrouped(files: Iterable[Iterator[pa.Table]]) -> Iterator[pa.Table]:
    """The rows in pieces of one size, so that the table's bytes do not depend on the blocks."""
    held: list[pa.Table] = []
    rows = 0
    for piece in (piece for file in files for piece in file):
        held.append(piece)
        rows += len(piece)
        while rows > _GROUP_ROWS:
            joined = pa.concat_tables(held)
            yield joined[:_GROUP_ROWS].combine_chunks()
            held, rows = [joined[_GROUP_ROWS:]], rows - _GROUP_ROWS
    yield pa.concat_tables(held).combine_chunks()
