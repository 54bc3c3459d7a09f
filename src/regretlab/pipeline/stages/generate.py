"""Draw each instance once, for all algorithms to face.

A row is one seed and sweep point: `seed`, `point`, `world_seed`, and for each array that was drawn
a column `drawn.<name>` of its flat values and a column `shape.<name>`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.pipeline.jobs import Job
from regretlab.pipeline.plugins import build
from regretlab.pipeline.stages.guards import store_result
from regretlab.pipeline.store import open_table
from regretlab.pipeline.streams import generator, stream_seed

# A row group is the unit of reading, so a block of seeds reads little more than its own rows.
_GROUP_BYTES = 16_000_000
_GROUP_ROWS = 4096


class Draw(NamedTuple):
    seed: int
    point: int
    world_seed: int
    drawn: Drawn


def run(job: Job, folder: Path) -> None:
    store_result(job, folder, map(_as_table, _grouped(_draw_all(job))))


def read_draws(path: Path, first_seed: int, last_seed: int) -> Iterator[Draw]:
    """The stored draws of these seeds, in order."""
    file = open_table(path)
    for group in range(file.num_row_groups):
        seeds = file.metadata.row_group(group).column(0).statistics
        if seeds.max < first_seed or seeds.min > last_seed:
            continue
        table = file.read_row_group(group).combine_chunks()
        arrays = {
            name.removeprefix("drawn."): _split(table, name.removeprefix("drawn."))
            for name in table.column_names
            if name.startswith("drawn.")
        }
        keys = zip(*(table[name].to_pylist() for name in Draw._fields[:3]), strict=True)
        for row, (seed, point, world_seed) in enumerate(keys):
            if first_seed <= seed <= last_seed:
                drawn = {name: rows[row] for name, rows in arrays.items()}
                yield Draw(seed, point, world_seed, drawn)


def draw(instance: Any, root_seed: int, experiment: str, seed: int, point: int) -> Draw:
    rng = generator(stream_seed(root_seed, experiment, seed, "instance"))
    found = {} if instance is None else instance.draw(rng)
    drawn = {name: np.array(values) for name, values in found.items()}
    return Draw(seed, point, stream_seed(root_seed, experiment, seed, "world"), drawn)


def _draw_all(job: Job) -> Iterator[Draw]:
    instances = build(job.provenance.settings["instances"])
    kinds = None
    for seed in range(job.provenance.settings["seeds"] or 1):
        for point, instance in enumerate(instances):
            found = draw(instance, job.provenance.seed, job.name, seed, point)
            kinds = _check_kinds(found.drawn, kinds, type(instance).__name__)
            yield found


def _check_kinds(drawn: Drawn, earlier: dict[str, Any] | None, owner: str) -> dict[str, Any]:
    kinds = {name: array.dtype for name, array in drawn.items()}
    if earlier not in (None, kinds):
        raise InputError(f"{owner}.draw must always return the same names and types of number")
    for name, kind in kinds.items():
        if kind.kind not in "biuf":
            raise InputError(f"{owner}.draw must return arrays of numbers, and {name!r} is {kind}")
    return kinds


def _grouped(draws: Iterator[Draw]) -> Iterator[list[Draw]]:
    group, size = [], 0
    for each in draws:
        group.append(each)
        size += sum(array.nbytes for array in each.drawn.values())
        if size >= _GROUP_BYTES or len(group) == _GROUP_ROWS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _as_table(draws: list[Draw]) -> pa.Table:
    columns = {name: [getattr(each, name) for each in draws] for name in Draw._fields[:3]}
    for name in sorted(draws[0].drawn):
        arrays = [each.drawn[name] for each in draws]
        offsets = np.cumsum([0, *(array.size for array in arrays)])
        flat = np.concatenate([array.ravel() for array in arrays])
        columns[f"drawn.{name}"] = pa.LargeListArray.from_arrays(offsets, flat)
        columns[f"shape.{name}"] = pa.array([each.shape for each in arrays], pa.list_(pa.int64()))
    return pa.table(columns)


def _split(table: pa.Table, name: str) -> list[np.ndarray]:
    column = table[f"drawn.{name}"].chunk(0)
    flat = np.array(column.values.to_numpy(zero_copy_only=False))
    offsets = column.offsets.to_pylist()
    return [
        flat[offsets[row] : offsets[row + 1]].reshape(shape)
        for row, shape in enumerate(table[f"shape.{name}"].to_pylist())
    ]
