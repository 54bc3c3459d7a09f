"""The mark by which regretlab knows the figures and pages that it may replace."""

from pathlib import Path

MARK = "Written by regretlab, which may replace this file."
CSV_HEADER = "claim,family,role,origin,statement,verdict,"
"""CSV has no comments, so its first columns serve as the mark."""


def is_marked(path: Path) -> bool:
    mark = CSV_HEADER if path.suffix == ".csv" else MARK
    return path.is_file() and mark.encode() in path.read_bytes()
