"""Parquet files that say what made them."""

import functools
import hashlib
import json
import platform
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from regretlab.core.errors import InputError
from regretlab.core.files import replacing

FORMAT_VERSION = 1
_KEY = b"regretlab"
_PACKAGES = ("regretlab", "numpy", "scipy", "numba", "pyarrow", "matplotlib", "snakemake")


class ForeignFileError(InputError):
    """A file that regretlab did not write stands where a result would go."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was not written by regretlab; move it, or choose another --out")


@dataclass(frozen=True)
class Provenance:
    """All that a result depends on. It is reused while this stays the same."""

    scale: str
    seed: int
    settings: dict[str, Any]
    sources: str
    """The digest of the code."""
    inputs: list[str]
    """The fingerprints of the results that it was made from."""
    versions: dict[str, str] = field(default_factory=dict, compare=False)

    @functools.cached_property
    def fingerprint(self) -> str:
        parts = [self.scale, self.seed, self.settings, self.sources, self.inputs]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def write_table(path: Path, pieces: Iterable[pa.Table], provenance: Provenance) -> None:
    """Write tables of one schema as the row groups of one file, holding one at a time."""
    record = asdict(provenance) | {"format_version": FORMAT_VERSION, "versions": package_versions()}
    remaining = iter(pieces)
    first = next(remaining)
    schema = first.schema.with_metadata({_KEY: json.dumps(record)})
    with (
        replacing(path) as scratch,
        pq.ParquetWriter(scratch, schema, compression="zstd", write_page_checksum=True) as writer,
    ):
        writer.write_table(first)
        for piece in remaining:
            writer.write_table(piece)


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
    if (version := record.pop("format_version", None)) != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this regretlab reads version "
            f"{FORMAT_VERSION}; upgrade regretlab, or choose another --out"
        )
    return Provenance(**record)


@functools.cache
def package_versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {
        name: metadata.version(name) for name in _PACKAGES
    }
