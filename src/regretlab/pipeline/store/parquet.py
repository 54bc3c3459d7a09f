"""Parquet files that say what made them."""

import functools
import json
import platform
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from regretlab.core.errors import InputError
from regretlab.core.files import replacing
from regretlab.core.version import __version__

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 2
_KEY = b"regretlab"
_PACKAGES = ("numpy", "scipy", "numba", "pyarrow", "matplotlib", "snakemake")
# A stored Arrow schema would hide the record, which is added after it, from pyarrow's readers.
_OPTIONS = {"compression": "zstd", "write_page_checksum": True, "store_schema": False}


class ForeignFileError(InputError):
    """A file that regretlab did not write stands where a result would go."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was not written by regretlab; move it, or choose another --out")


@dataclass(frozen=True)
class Recipe:
    """What was asked of a job."""

    scale: str
    seed: int
    settings: dict[str, Any]


@dataclass(frozen=True)
class Provenance(Recipe):
    """What made a result. It is reused while its recipe, sources and inputs stay the same."""

    versions: dict[str, str] = field(default_factory=dict)
    """Of the packages that made it and its inputs."""
    sources: dict[str, str] = field(default_factory=dict)
    """The digest of each file that the job imported or opened."""
    inputs: dict[str, str] = field(default_factory=dict)
    """The stamp of each result that it was made from."""
    stamp: str = ""
    """New each time that the result is made, so that whatever read the old one is stale."""
    row_groups: list[str] = field(default_factory=list)
    """In a tidy table, the folder of runs that each row group came from."""

    def follows(self, recipe: Recipe) -> bool:
        # As text, 1 differs from 1.0 and NaN equals itself.
        ours, theirs = (
            json.dumps([each.scale, each.seed, each.settings]) for each in (self, recipe)
        )
        return ours == theirs


def write_table(path: Path, pieces: Iterable[pa.Table], describe: Callable[[], Provenance]) -> None:
    """Write tables of one schema as the row groups of one file, holding one at a time.

    The provenance is asked for last, when the work that makes the pieces has read all its files.
    """
    remaining = iter(pieces)
    first = next(remaining)
    with replacing(path) as scratch, pq.ParquetWriter(scratch, first.schema, **_OPTIONS) as writer:
        writer.write_table(first)
        for piece in remaining:
            writer.write_table(piece)
        record = asdict(describe()) | {"format_version": FORMAT_VERSION}
        writer.add_key_value_metadata({_KEY: json.dumps(record)})


def stored_size(pieces: Iterable[pa.Table]) -> int:
    """The bytes that these would take in a file."""
    sink = pa.MockOutputStream()
    pq.write_table(pa.concat_tables(pieces), sink, **_OPTIONS)
    return int(sink.size())


def open_table(path: Path, **options: Any) -> pq.ParquetFile:
    return pq.ParquetFile(path, page_checksum_verification=True, **options)


def read_provenance(path: Path) -> Provenance | None:
    """None if the file is missing or damaged. A file that is not ours to replace is an error."""
    try:
        with path.open("rb") as file:
            if not b"PAR1".startswith(file.read(4)):
                raise ForeignFileError(path)
        entries = pq.read_metadata(path).metadata or {}
    except IsADirectoryError:
        raise ForeignFileError(path) from None
    except (FileNotFoundError, pa.ArrowInvalid):
        return None
    except OSError as error:
        if error.errno is None:  # This is how PyArrow reports a footer that it cannot read.
            return None
        raise
    if _KEY not in entries:
        raise ForeignFileError(path)
    record = json.loads(entries[_KEY])
    if (version := record.pop("format_version", None)) not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"{path} has format version {version}, and this regretlab reads versions up to "
            f"{FORMAT_VERSION}; upgrade regretlab, or choose another --out"
        )
    if version == 1:
        # It has one digest for all its code, so it can be read but never shown to be current.
        del record["sources"], record["inputs"]
    return Provenance(**record)


def require_provenance(path: Path) -> Provenance:
    if (found := read_provenance(path)) is None:
        raise InputError(f"{path} is missing or damaged; run regretlab reproduce")
    return found


def read_frame(path: Path) -> "pd.DataFrame":
    require_provenance(path)
    return open_table(path).read().to_pandas()


@functools.cache
def package_versions() -> dict[str, str]:
    versions = {"python": platform.python_version(), "regretlab": __version__}
    for name in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):  # A job's conda environment has no Snakemake.
            versions[name] = metadata.version(name)
    return versions


def joined_versions(records: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """Every version of each package that had a part, as in {"numpy": "2.3.1 and 2.4.0"}."""
    found: dict[str, set[str]] = {}
    for record in records:
        for package, versions in record.items():
            found.setdefault(package, set()).update(versions.split(" and "))
    return {package: " and ".join(sorted(versions)) for package, versions in found.items()}
