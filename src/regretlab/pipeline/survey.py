"""What an output folder already holds, and so which jobs must run.

Provenance alone decides. File times and Snakemake's own records play no part, so results stay
current when a folder is copied, and go stale when code is edited after `.snakemake/` is deleted.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from regretlab.core.errors import InputError
from regretlab.pipeline import layout
from regretlab.pipeline.jobs import Job
from regretlab.pipeline.store import ForeignFileError, Provenance, read_provenance
from regretlab.report.marks import is_marked


def pending_jobs(targets: Iterable[Job], folder: Path) -> dict[Job, str]:
    """The jobs that the targets need, each after its inputs, with the reason why it must run."""
    pending: dict[Job, str] = {}
    visited: set[Job] = set()

    def visit(job: Job) -> None:
        if job not in visited:
            visited.add(job)
            # Seeds added to the instances leave the finished blocks as they are.
            follows = job.stage != "simulate" and any(each in pending for each in job.inputs)
            if reason := reason_to_run(job, folder) or follows * "its inputs changed":
                for upstream in job.inputs:
                    visit(upstream)
                pending[job] = reason

    for target in targets:
        visit(target)
    for job in pending:
        for output in job.outputs[1:]:
            require_replaceable(folder / output)
    return pending


def reason_to_run(job: Job, folder: Path) -> str | None:
    """None if the job's results are there and current."""
    path, wanted = folder / job.outputs[0], job.provenance
    found = read_provenance(path)
    if found is None:
        return "its file is damaged" if path.exists() else "new"
    _require_match(found, path, wanted.scale, wanted.seed)
    if found.sources != wanted.sources:
        return "its code changed"
    if found.fingerprint != wanted.fingerprint:
        keys = [key for key, value in wanted.settings.items() if found.settings.get(key) != value]
        is_own = keys and job.stage != "report"
        return f"its settings changed ({', '.join(keys)})" if is_own else "its inputs changed"
    missing = [output for output in job.outputs if not (folder / output).exists()]
    return f"{missing[0]} is missing" if missing else None


def require_replaceable(path: Path) -> None:
    """Refuse to overwrite a figure or a page that regretlab did not write."""
    if path.exists() and not is_marked(path):
        raise ForeignFileError(path)


def require_same_run(folder: Path, scale: str, seed: int) -> None:
    """Refuse a folder that holds results of another scale or root seed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out must be a folder, and {folder} is a file")
    for pattern in (layout.INSTANCES, layout.TABLE, layout.VERDICTS):
        for path, found in _results(folder, pattern):
            _require_match(found, path, scale, seed)
    # Runs may be all that is left. They can be many, and one of each experiment tells.
    for experiment in folder.glob(f"{layout.RUNS}/*/"):
        for path, found in islice(_results(experiment, "*/{name}.parquet"), 1):
            _require_match(found, path, scale, seed)
    plan = folder / layout.PLAN
    if plan.exists() and not plan.read_bytes().startswith(b'{"scale": '):
        raise ForeignFileError(plan)


def stored_entries(folder: Path) -> dict[str, Provenance]:
    """Each claim or figure that the folder holds."""
    return {path.stem: found for path, found in _results(folder, layout.CURVES)}


def _results(folder: Path, pattern: str) -> Iterator[tuple[Path, Provenance]]:
    for path in sorted(folder.glob(pattern.format(name="*"))):
        try:
            if found := read_provenance(path):
                yield path, found
        except ForeignFileError:
            continue  # It is in the way only if a job would write it.


def _require_match(found: Provenance, path: Path, scale: str, seed: int) -> None:
    if (found.scale, found.seed) != (scale, seed):
        raise InputError(
            f"{path} is from scale {found.scale} and seed {found.seed}, and a folder holds one "
            f"scale and one seed; for scale {scale} and seed {seed}, choose another --out"
        )
