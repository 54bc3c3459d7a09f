"""Writing files so that they appear whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path


@contextmanager
def replacing(path: Path, is_durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds.

    Unless it `is_durable`, nothing waits for the disk, and a power cut may damage the file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        yield scratch
        if is_durable:
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def cache_folder() -> Path:
    """Where machine code is kept. It is safe to delete, and to share between machines."""
    return Path(os.environ.get("REGRETLAB_CACHE") or user_cache_path("regretlab"))
