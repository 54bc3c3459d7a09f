"""Bugs that were written after the claims were fixed."""

from benchmarks.planted import Bug

BUGS: list[Bug] = []
