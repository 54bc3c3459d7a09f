"""The file of what a search has found. docs/search.md describes its columns."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyarrow as pa

from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import open_table
from regretlab.pipeline.study.plan import Call, Case


@dataclass(frozen=True, kw_only=True)
class Found:
    """An instance that won at a size, was carried on to one, or made the policy fail."""

    kind: Literal["winner", "carried", "fault"]
    point: int
    size: float
    parameters: str
    """As JSON."""
    call: str
    """Its `use` block, as JSON."""
    words: str
    bounds: str
    touched: str
    search_mean: float = math.nan
    trials: int = 0
    decay: float = math.nan
    """Of a carried instance, unless it has no number that shrinks."""
    error: str = ""
    seed: int = -1


def as_table(found: Iterable[Found]) -> pa.Table:
    return pa.Table.from_pylist([vars(each) for each in found])


def read_found(case: Case, folder: Path, kind: str = "") -> list[Found]:
    """What a search found of this `kind`: by default, the instances for the case's own sizes."""
    assert case.search is not None
    name = f"{case.experiment}@{case.search.envelope or case.instance}"
    kind = kind or ("carried" if case.search.envelope else "winner")
    rows = open_table(folder / layout.WORST.format(name=name)).read().to_pylist()
    return [Found(**row) for row in rows if row["kind"] == kind]


def instances_of(case: Case, folder: Path) -> list[Call | None]:
    """What a case's trials face: the study's instances, or those that its search chose."""
    if not case.search:
        return case.instances
    return [json.loads(each.call) for each in read_found(case, folder)]
