"""What an output folder holds, and whether a run may write there."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pydantic import TypeAdapter

from regretlab.core.errors import InputError
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import ForeignFileError, Provenance, read_provenance
from regretlab.pipeline.study.plan import Picture
from regretlab.report.marks import is_marked

_PICTURE = TypeAdapter(Picture)


def require_replaceable(path: Path) -> None:
    """Refuse to overwrite a figure or a page that regretlab did not write."""
    if path.exists() and not is_marked(path):
        raise ForeignFileError(path)


def require_same_run(folder: Path, scale: str, seed: int) -> None:
    """Refuse a folder that holds results of another scale or root seed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out must be a folder, and {folder} is a file")
    for pattern in (layout.WORST, layout.TABLE, layout.VERDICTS):
        for path, found in _results(folder, pattern):
            require_match(found, path, scale, seed)
    # Draws or runs may be all that is left. They can be many, and one of each experiment tells.
    for experiment in [*folder.glob(f"{layout.INSTANCES}/*/"), *folder.glob(f"{layout.RUNS}/*/")]:
        for path, found in islice(_results(experiment, "**/{name}.parquet"), 1):
            require_match(found, path, scale, seed)
    plan = folder / layout.PLAN
    if plan.exists() and not plan.read_bytes().startswith(b'{"scale": '):
        raise ForeignFileError(plan)


def stored_entries(folder: Path) -> dict[str, Picture]:
    """Each claim or figure that the folder holds."""
    return {path.stem: picture_in(found) for path, found in _results(folder, layout.CURVES)}


def picture_in(curves: Provenance) -> Picture:
    return _PICTURE.validate_python(curves.settings)


def table_paths(folder: Path) -> dict[str, Path]:
    paths = {path.stem: path for path in sorted(folder.glob(layout.TABLE.format(name="*")))}
    if not paths:
        raise InputError(f"{folder} has no results/tables; give the folder that was --out")
    return paths


def _results(folder: Path, pattern: str) -> Iterator[tuple[Path, Provenance]]:
    for path in sorted(folder.glob(pattern.format(name="*"))):
        try:
            if found := read_provenance(path):
                yield path, found
        except ForeignFileError:
            continue  # It is in the way only if a job would write it.


def require_match(found: Provenance, path: Path, scale: str, seed: int) -> None:
    if (found.scale, found.seed) != (scale, seed):
        raise InputError(
            f"{path} is from scale {found.scale} and seed {found.seed}, and a folder holds one "
            f"scale and one seed; for scale {scale} and seed {seed}, choose another --out"
        )
