"""The file that holds a policy's state: JSON with a format version and a checksum.

Version 1 held only pricers. Version 2 has the `kind` of policy, and its encoded `state`.
"""

import contextlib
import hashlib
import json
from pathlib import Path
from typing import Any, cast

from regretlab.core.errors import InputError
from regretlab.core.files import replacing

FORMAT_VERSION = 2
PRICER = "Pricer"
_HEADERS = (b'{"format": "regretlab policy", ', b'{"format": "regretlab pricer", ')


def write_record(path: Path, kind: str, state: Any) -> None:
    """Write a file that only its owner can read."""
    record = {"format": "regretlab policy", "version": FORMAT_VERSION, "kind": kind, "state": state}
    with replacing(path) as scratch:
        scratch.touch(mode=0o600, exist_ok=False)
        scratch.write_text(json.dumps(record | {"checksum": _checksum(record)}))


def read_record(path: Path) -> dict[str, Any]:
    """The record in a saved file, which must be whole and of a known version."""
    record = None
    # The decoder's own error would carry the file's secret contents.
    with path.open("rb") as file, contextlib.suppress(ValueError, RecursionError):
        if (header := file.read(len(_HEADERS[0]))) in _HEADERS:
            record = json.loads(header + file.read())
    if record is None:
        raise InputError(f"{path} is not a saved policy, or is damaged")
    if record.get("version") not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            f"{path} has format version {record.get('version')}, and this regretlab reads "
            f"versions up to {FORMAT_VERSION}"
        )
    if record.pop("checksum", None) != _checksum(record):
        raise InputError(f"{path} is damaged")
    return cast(dict[str, Any], {"kind": PRICER} | record)


def _checksum(record: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(record).encode()).hexdigest()
