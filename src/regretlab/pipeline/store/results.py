"""A finished run as DataFrames."""

import os
import warnings
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from regretlab.core.errors import InputError
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import open_table, read_provenance


class Results(NamedTuple):
    tables: dict[str, pd.DataFrame]
    """By experiment: experiment, algorithm, a column for each variable, seed, metric, value."""
    verdicts: pd.DataFrame
    """A row for each claim and each control."""


def load_results(folder: str | os.PathLike[str] = ".") -> Results:
    """Read the tables and verdicts of the run whose `--out` was `folder`."""
    tables = {name: read_frame(path) for name, path in table_paths(Path(folder)).items()}
    verdicts = read_frame(Path(folder) / layout.VERDICTS)
    if stale := sorted(set(verdicts["claim"][verdicts["status"].isin(["outdated", "failed"])])):
        warnings.warn(f"the results behind {', '.join(stale)} are not current", stacklevel=2)
    return Results(tables, verdicts)


def table_paths(folder: Path) -> dict[str, Path]:
    paths = {path.stem: path for path in sorted(folder.glob(layout.TABLE.format(name="*")))}
    if not paths:
        raise InputError(f"{folder} has no results/tables; give the folder that was --out")
    return paths


def read_frame(path: Path) -> pd.DataFrame:
    if read_provenance(path) is None:
        raise InputError(f"{path} is missing or damaged; run regretlab reproduce again")
    return open_table(path).read().to_pandas()
