"""What keeps a job from storing a result under a provenance that is not its own."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa

from regretlab.core.errors import RegretlabError
from regretlab.core.sources import digest_sources
from regretlab.pipeline.jobs import Job
from regretlab.pipeline.store import read_provenance, write_table


def require_unchanged_code(job: Job) -> None:
    if digest_sources(map(Path, job.code["places"])) != job.code["digest"]:
        raise RegretlabError("its code was edited during the run; run the same command again")


def require_inputs(job: Job, folder: Path) -> None:
    for upstream in job.inputs:
        found = read_provenance(folder / upstream.outputs[0])
        if found is None or found.fingerprint != upstream.provenance.fingerprint:
            raise RegretlabError(
                f"{upstream.outputs[0]} changed during the run; run the same command again"
            )


def store_result(job: Job, folder: Path, pieces: Iterable[pa.Table]) -> None:
    """Write the job's Parquet file, unless its code was edited while it worked."""

    def checked() -> Iterator[pa.Table]:
        yield from pieces
        require_unchanged_code(job)

    write_table(folder / job.outputs[0], checked(), job.provenance)
