"""The file that holds a pricer's secret state: JSON with a format version and a checksum."""

import contextlib
import hashlib
import json
from pathlib import Path
from typing import Any, cast

from regretlab.core.errors import InputError
from regretlab.core.files import replacing

FORMAT_VERSION = 1
_HEADER = '{"format": "regretlab pricer", '


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Write a file that only its owner can read."""
    record = {"format": "regretlab pricer", "version": FORMAT_VERSION} | record
    with replacing(path) as scratch:
        scratch.touch(mode=0o600, exist_ok=False)
        scratch.write_text(json.dumps(record | {"checksum": _checksum(record)}))


def read_record(path: Path) -> dict[str, Any]:
    """The record in a saved file, which must be whole and of a known version."""
    record = None
    content = path.read_bytes()
    # The decoder's own error would carry the file's secret contents.
    with contextlib.suppress(ValueError):
        record = json.loads(content) if content.startswith(_HEADER.encode()) else None
    if record is None:
        raise InputError(f"{path} is not a saved pricer, or is damaged")
    if record.get("version") != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {record.get('version')}, and this regretlab reads "
            f"version {FORMAT_VERSION}"
        )
    if record.pop("checksum", None) != _checksum(record):
        raise InputError(f"{path} is damaged")
    return cast(dict[str, Any], record)


def _checksum(record: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(record).encode()).hexdigest()
