"""Whether two runs agree, and what differs in how they were made."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regretlab.core.wording import some
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import read_rows
from regretlab.pipeline.store.folders import table_paths
from regretlab.pipeline.store.measurements import cases_in
from regretlab.pipeline.store.parquet import (
    Provenance,
    open_table,
    read_frame,
    read_provenance,
    require_provenance,
)
from regretlab.report.rows import Row


class Comparison(NamedTuple):
    values: int
    """How many values both runs have."""
    verdicts: int
    is_identical: bool
    disagreements: list[str]
    differences: list[str]
    """In settings, code, versions and coverage. They explain disagreements, and are none."""

    @property
    def agrees(self) -> bool:
        return self.values > 0 and not self.disagreements


def compare_runs(first: Path, second: Path, tolerance: float) -> Comparison:
    """Compare all that both folders hold. `tolerance` is relative to each metric's size."""
    paths = table_paths(first), table_paths(second)
    disagreements: list[str] = []
    causes: dict[str, list[str]] = {}
    values, is_identical = 0, True
    for name in sorted({*paths[0], *paths[1]}):
        if name not in paths[0] or name not in paths[1]:
            causes.setdefault(f"only in {first if name in paths[0] else second}", []).append(name)
            continue
        left, right = (_read_runs(each[name]) for each in paths)
        records = [
            read_provenance(folder / layout.SECONDS.format(name=name))
            or require_provenance(each[name])
            for folder, each in zip((first, second), paths, strict=True)
        ]
        for cause in _differences(*records):
            causes.setdefault(cause, []).append(name)
        shared = _shared_runs(left, right, *(cases_in(record)[0].axis for record in records))
        values += len(shared)
        is_identical &= bool((shared["value_x"] == shared["value_y"]).all())
        disagreements += [f"{name}: {text}" for text in _value_disagreements(shared, tolerance)]

    ours, theirs = _verdicts(first), _verdicts(second)
    verdicts = [(row, theirs[key]) for key, row in ours.items() if key in theirs]
    for row, other in verdicts:
        if row.verdict != other.verdict:
            disagreements.append(f"{row.subject}: {row.verdict} against {other.verdict}")
    differences = [f"{cause} ({some(names, 3)})" for cause, names in causes.items()]
    return Comparison(values, len(verdicts), is_identical, disagreements, differences)


def _read_runs(path: Path) -> pd.DataFrame:
    """A table whose `algorithm` also names the instance and the value of each grid."""
    runs, record, file = read_frame(path), require_provenance(path), open_table(path)
    if not record.row_groups:
        return runs
    lengths = [file.metadata.row_group(index).num_rows for index in range(file.num_row_groups)]
    names = [each.removeprefix(path.stem)[1:] for each in record.row_groups]
    return runs.assign(algorithm=np.repeat(np.array(names, object), lengths))


def _shared_runs(
    left: pd.DataFrame, right: pd.DataFrame, axis: str, other_axis: str
) -> pd.DataFrame:
    """Every metric of the runs that both have; NaN where only one has it, as after a failure."""
    keys = ["algorithm", axis, "seed"]
    if axis != other_axis:
        right = left.iloc[:0]
    left, right = (each[[*keys, "metric", "value"]].astype({axis: float}) for each in (left, right))
    runs = left[keys].drop_duplicates().merge(right[keys].drop_duplicates())
    return left.merge(right, how="outer", on=[*keys, "metric"]).merge(runs)


def _value_disagreements(shared: pd.DataFrame, tolerance: float) -> Iterator[str]:
    if shared.empty:
        yield "no run has the same algorithm, size and seed in both"
        return
    axis = shared.columns[1]
    # A value near zero is the difference of large ones, and shares their rounding error.
    sizes = shared[["value_x", "value_y"]].abs().max(axis=1)
    scale = sizes.groupby([shared["algorithm"], shared[axis], shared["metric"]]).transform("max")
    gap = (shared["value_x"] - shared["value_y"]).abs().fillna(np.inf)
    if (is_beyond := gap > tolerance * scale).any():
        worst = shared.loc[(gap / scale)[is_beyond].idxmax()]
        yield (
            f"{is_beyond.sum():,} of {len(shared):,} values differ; most of all "
            f"{worst['algorithm']}.{worst['metric']} at {axis} = {worst[axis]:g}, seed "
            f"{worst['seed']}: {worst['value_x']:.10g} against {worst['value_y']:.10g}"
        )


def _verdicts(folder: Path) -> dict[tuple[str, str, str | int], Row]:
    """Run times differ from machine to machine, so verdicts on them are left out."""
    require_provenance(folder / layout.VERDICTS)
    rows: dict[tuple[str, str, str | int], Row] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for row in read_rows(folder / layout.VERDICTS):
        counts[row.claim, row.role] += 1
        place = row.instance if row.role == "instance" else counts[row.claim, row.role]
        rows[row.claim, row.role, place] = row
    return {key: row for key, row in rows.items() if not row.is_timed}


def _differences(left: Provenance, right: Provenance) -> Iterator[str]:
    for label, ours, theirs in _pairs(left, right):
        if ours != theirs:
            is_short = len(str(ours)) + len(str(theirs)) < 60
            yield f"{label}: {ours} against {theirs}" if is_short else f"the {label} differ"
    shared = left.sources.keys() & right.sources.keys()
    if any(left.sources[name] != right.sources[name] for name in shared):
        yield "the code differs"


def _pairs(left: Provenance, right: Provenance) -> Iterator[tuple[str, Any, Any]]:
    yield "scale", left.scale, right.scale
    yield "root seed", left.seed, right.seed
    ours, theirs = ({case.instance: case for case in cases_in(each)} for each in (left, right))
    yield "instances", list(ours), list(theirs)
    for name in ours.keys() & theirs.keys():
        for key in ("trial", "axis", "points", "along", "instances", "seeds"):
            yield key, getattr(ours[name], key), getattr(theirs[name], key)
        yield "algorithms", ours[name].methods, theirs[name].methods
    for package in left.versions:
        yield f"version of {package}", left.versions[package], right.versions.get(package)
