"""Whether two runs agree, and what differs in how they were made."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regretlab.core.wording import some
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import Provenance, read_provenance
from regretlab.pipeline.store.results import read_frame, table_paths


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
        left, right = read_frame(paths[0][name]), read_frame(paths[1][name])
        records = [
            read_provenance(folder / layout.RECEIPT.format(name=name))
            or read_provenance(each[name])
            for folder, each in zip((first, second), paths, strict=True)
        ]
        for cause in _differences(*filter(None, records)):
            causes.setdefault(cause, []).append(name)
        shared = _shared_runs(left, right)
        values += len(shared)
        is_identical &= bool((shared["value_x"] == shared["value_y"]).all())
        disagreements += [f"{name}: {text}" for text in _value_disagreements(shared, tolerance)]

    verdicts = _shared_verdicts(first, second)
    for row in verdicts[verdicts["verdict_x"] != verdicts["verdict_y"]].itertuples():
        subject = row.claim + (", control" if row.role == "control" else "")
        disagreements.append(f"{subject}: {row.verdict_x} against {row.verdict_y}")
    differences = [f"{cause} ({some(names, 3)})" for cause, names in causes.items()]
    return Comparison(values, len(verdicts), is_identical, disagreements, differences)


def _shared_runs(left: pd.DataFrame, right: pd.DataFrame) -> pd.DataFrame:
    """Every metric of the runs that both have; NaN where only one has it, as after a failure."""
    keys = ["algorithm", left.columns[2], "seed"]
    if left.columns[2] != right.columns[2]:
        right = left.iloc[:0]
    left, right = (
        each[[*keys, "metric", "value"]].astype({keys[1]: float}) for each in (left, right)
    )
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


def _shared_verdicts(first: Path, second: Path) -> pd.DataFrame:
    frames = []
    for folder in (first, second):
        rows = read_frame(folder / layout.VERDICTS)[["claim", "role", "verdict"]]
        frames.append(rows.assign(position=rows.groupby("claim").cumcount()))
    return frames[0].merge(frames[1], on=["claim", "role", "position"])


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
    for key in left.settings:
        yield key, left.settings[key], right.settings.get(key)
    for package in left.versions:
        yield f"version of {package}", left.versions[package], right.versions.get(package)
