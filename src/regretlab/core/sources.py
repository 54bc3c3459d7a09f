"""Digests of source code, by which stored results and machine code are known to be current."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]


def digest_sources(places: Iterable[Path]) -> str:
    """SHA-256 of these files and of the Python files in these folders, wherever they are kept."""
    digests = []
    for place in places:
        for file in place.rglob("*.py") if place.is_dir() else [place]:
            name = file.relative_to(place.parent).as_posix()
            digests.append(f"{name} {hashlib.sha256(file.read_bytes()).hexdigest()}")
    return hashlib.sha256("\n".join(sorted(digests)).encode()).hexdigest()
