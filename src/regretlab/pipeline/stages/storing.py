"""Storing a job's result with the record of what made it."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from regretlab.core.errors import RegretlabError
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.parquet import (
    Provenance,
    joined_versions,
    package_versions,
    read_provenance,
    write_table,
)
from regretlab.pipeline.store.sources import Sources, merged


def input_records(job: Job, folder: Path) -> dict[str, Provenance]:
    """The provenance of each input. It is an error if one is not what the plan asked for."""
    records = {}
    for upstream in job.inputs:
        path = upstream.outputs[0]
        if (found := read_provenance(folder / path)) is None or not found.follows(upstream.recipe):
            raise RegretlabError(f"{path} changed during the run; run the same command again")
        records[path] = found
    return records


def store_result(
    job: Job,
    folder: Path,
    pieces: Iterable[pa.Table],
    inputs: Mapping[str, str] | None = None,
    *,
    stamp: str = "",
    row_groups: Sequence[str] = (),
) -> None:
    """Write the job's Parquet file. `inputs` stands in for the stamps of its inputs.

    With a `stamp` of its contents, making the same again leaves its readers current.
    """
    records = {} if job.stage == "report" else input_records(job, folder)
    if inputs is None:
        inputs = {path: record.stamp for path, record in records.items()}
    inherited = [
        each.sources for each in records.values() if job.stage in ("simulate", "aggregate")
    ]
    modules = job.users_modules if job.stage in layout.TRIAL_STAGES else None

    def describe() -> Provenance:
        return Provenance(
            **vars(job.recipe),
            versions=joined_versions([package_versions(), *(r.versions for r in records.values())]),
            sources=merged([*inherited, Sources(job.plan.study, folder).used(modules)]),
            inputs=dict(inputs),
            stamp=stamp or secrets.token_hex(16),
            row_groups=list(row_groups),
        )

    write_table(folder / job.outputs[0], pieces, describe)
