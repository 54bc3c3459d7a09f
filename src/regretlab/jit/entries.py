"""The cache's files. They are pickles, so one is read only if it is whole and this user's alone.

The folder and the file are judged once they are open, so it does not matter who controls the path
that led there. In a folder that others can write to, each user has a private folder.
"""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from regretlab.core.files import replacing

_CHECKSUM_BYTES = 32
WRITTEN: list[str] = []
"""The names of the entries that this process has stored."""


def read_entry(path: Path) -> bytes | None:
    """What `write_entry` stored, or None if it is missing, damaged or open to another user."""
    with suppress(OSError), _private_folder(path.parent) as (_, folder):
        # Opening a pipe would otherwise wait for a writer.
        flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
        with os.fdopen(os.open(path.name, flags, dir_fd=folder), "rb") as file:
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode) and _is_private(status):
                checksum, payload = file.read(_CHECKSUM_BYTES), file.read()
                return payload if checksum == _checksum(path.name, payload) else None
    return None


def write_entry(path: Path, payload: bytes) -> None:
    """Store `payload` if the disk allows it. Failing costs only the time to compile again."""
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            _private_folder(path.parent) as (place, _),
            replacing(place / path.name, is_durable=False) as scratch,  # It has a checksum.
        ):
            scratch.touch(mode=0o600, exist_ok=False)
            scratch.write_bytes(_checksum(path.name, payload) + payload)
        WRITTEN.append(path.name)


def _checksum(name: str, payload: bytes) -> bytes:
    """It covers the name, so that no entry can stand in for another."""
    return hashlib.sha256(name.encode() + payload).digest()


def _is_private(status: os.stat_result) -> bool:
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


@contextmanager
def _private_folder(place: Path) -> Iterator[tuple[Path, int]]:
    if os.name != "posix":
        raise PermissionError("files have no owner that can be checked")
    with ExitStack() as stack:
        folder = os.open(place, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, folder)
        if not _is_private(os.fstat(folder)):
            place /= f"user-{os.geteuid()}"
            place.mkdir(mode=0o700, exist_ok=True)
            folder = os.open(place, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            stack.callback(os.close, folder)
            if not _is_private(os.fstat(folder)):
                raise PermissionError(f"another user can write to {place}")
        yield place, folder
