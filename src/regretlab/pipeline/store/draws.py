"""The files of an experiment's instances, one for each block of seeds.

A row is one seed and sweep point: `seed`, `point`, `world_seed`, a `digest` of what was drawn, and
for each array a column `drawn.<name>` of its flat values and a column `shape.<name>`.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from regretlab.core.trials import Drawn
from regretlab.pipeline.store.parquet import open_table

# A row group is the unit of reading, so a block of seeds reads little more than its own rows.
_GROUP_BYTES = 16_000_000
_GROUP_ROWS = 4096


class Draw(NamedTuple):
    seed: int
    point: int
    world_seed: int
    drawn: Drawn

    def digest(self) -> int:
        digest = hashlib.sha256(str(self[:3]).encode())
        for name, array in sorted(self.drawn.items()):
            digest.update(f"{name} {array.shape} {array.dtype}".encode() + array.tobytes())
        return int.from_bytes(digest.digest()[:8], signed=True)


class DrawDigests:
    """The digest of each row of a file."""

    def __init__(self, path: Path) -> None:
        columns = open_table(path).read(["seed", "digest"]).columns
        self._seeds, self._digests = (column.to_numpy() for column in columns)

    def of_seeds(self, seeds: range) -> bytes:
        start, stop = np.searchsorted(self._seeds, [seeds.start, seeds.stop])
        return bytes(self._digests[start:stop].tobytes())


def digest_of_draws(files: Iterable[DrawDigests], seeds: range) -> str:
    """It tells whether these seeds were drawn alike, however they were cut into files."""
    return hashlib.sha256(b"".join(file.of_seeds(seeds) for file in files)).hexdigest()[:32]


def as_tables(draws: Iterator[Draw]) -> Iterator[pa.Table]:
    return map(_as_table, _grouped(draws))


def read_draws(path: Path, seeds: range) -> Iterator[Draw]:
    """The stored draws of these seeds, in order."""
    file = open_table(path)
    for group in range(file.num_row_groups):
        held = file.metadata.row_group(group).column(0).statistics
        if held.max < seeds.start or held.min >= seeds.stop:
            continue
        table = file.read_row_group(group).combine_chunks()
        arrays = {
            name.removeprefix("drawn."): _split(table, name.removeprefix("drawn."))
            for name in table.column_names
            if name.startswith("drawn.")
        }
        keys = zip(*(table[name].to_pylist() for name in Draw._fields[:3]), strict=True)
        for row, (seed, point, world_seed) in enumerate(keys):
            if seed in seeds:
                drawn = {name: rows[row] for name, rows in arrays.items()}
                yield Draw(seed, point, world_seed, drawn)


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
    columns["digest"] = pa.array([each.digest() for each in draws], pa.int64())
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
