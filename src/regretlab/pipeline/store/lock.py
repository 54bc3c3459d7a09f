"""One run at a time in an output folder."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from regretlab.core.errors import InputError
from regretlab.pipeline.store import layout


def lock_folder(folder: Path) -> AbstractContextManager[Any]:
    """Take the folder for this process. The system frees it if the process is killed."""
    lock = FileLock(folder.resolve() / layout.LOCK, is_singleton=True)
    try:
        Path(lock.lock_file).parent.mkdir(parents=True, exist_ok=True)
        return lock.acquire(blocking=False)
    except Timeout:
        message = f"another run is using {folder.resolve()}; wait for it, or choose another --out"
        raise InputError(message) from None
