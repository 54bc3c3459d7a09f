"""Bugs that were known while the claims were designed."""

from benchmarks.planted import Bug

BUGS: list[Bug] = []
