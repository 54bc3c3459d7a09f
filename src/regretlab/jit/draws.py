"""Filling an array with random draws: by one call from Python, and in place when compiled.

Both give the same numbers.
"""

import numpy as np
from numba.extending import overload
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import CALLEE_OPTIONS

_DRAWN_AT_ONCE = 8192


def write_uniforms(target: Floats, rng: Generator) -> None:
    rng.random(out=target)


def write_normals(target: Floats, rng: Generator) -> None:
    rng.standard_normal(out=target)


def write_exponentials(target: Floats, rng: Generator) -> None:
    rng.standard_exponential(out=target)


def split_uniforms(rng: Generator, rows: int, columns: int) -> tuple[Floats, Floats]:
    """The first column of `rng.random((rows, 1 + columns))` and the others, without that table."""
    first, others = np.empty(rows), np.empty((rows, columns))
    height = max(1, _DRAWN_AT_ONCE // (1 + columns))
    for top in range(0, rows, height):
        block = rng.random((min(height, rows - top), 1 + columns))
        first[top : top + height], others[top : top + height] = block[:, 0], block[:, 1:]
    return first, others


@overload(write_uniforms, jit_options=CALLEE_OPTIONS)
def _compiled_uniforms(target, rng):
    def write(target, rng):
        for index in range(len(target)):
            target[index] = rng.random()

    return write


@overload(write_normals, jit_options=CALLEE_OPTIONS)
def _compiled_normals(target, rng):
    def write(target, rng):
        for index in range(len(target)):
            target[index] = rng.standard_normal()

    return write


@overload(write_exponentials, jit_options=CALLEE_OPTIONS)
def _compiled_exponentials(target, rng):
    def write(target, rng):
        for index in range(len(target)):
            target[index] = rng.standard_exponential()

    return write
