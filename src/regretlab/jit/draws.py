"""Filling an array with random draws: by one call from Python, and in place when compiled.

Both give the same numbers.
"""

import numba
import numpy as np
from numba.extending import overload
from numpy.random import PCG64, Generator

from regretlab.core.arrays import Floats
from regretlab.jit import pcg
from regretlab.jit.compiling import CALLEE_OPTIONS, uncounted
from regretlab.jit.entrywise import entrywise

_DRAWN_AT_ONCE = 2048
# Below these counts, NumPy's own steps are sooner done.
_FEWEST_COMPILED, _FEWEST_FROM_PYTHON = 8, 4096


def write_uniforms(target: Floats, rng: Generator) -> None:
    rng.random(out=target)


def write_many_uniforms(target: Floats, rng: Generator) -> None:
    """The same numbers. It is several times as fast on a long vector, and slower to compile."""
    if not _pays(rng, len(target)):
        write_uniforms(target, rng)
        return
    with pcg.borrowed_state(rng) as state:
        pcg.write_next(target, state)


def write_normals(target: Floats, rng: Generator) -> None:
    rng.standard_normal(out=target)


def write_exponentials(target: Floats, rng: Generator) -> None:
    rng.standard_exponential(out=target)


def split_uniforms(
    rng: Generator, rows: int, columns: int, low: float = 0.0, width: float = 1.0
) -> tuple[Floats, Floats]:
    """The first column of `rng.random((rows, 1 + columns))`, and low + width * the others."""
    if not _pays(rng, rows * (1 + columns)):
        table = rng.random((rows, 1 + columns))
        return table[:, 0].copy(), table[:, 1:] * width + low
    first, others = np.empty(rows), np.empty((rows, columns))
    block = np.empty(max(1, _DRAWN_AT_ONCE // (1 + columns)) * (1 + columns))
    with pcg.borrowed_state(rng) as state:
        _write_split(first, others, low, width, block, state)
    return first, others


def _pays(rng: Generator, count: int) -> bool:
    is_default = type(rng.bit_generator) is PCG64
    return count >= _FEWEST_FROM_PYTHON and is_default and not numba.config.DISABLE_JIT


@uncounted
def _write_split(
    first: Floats, others: Floats, low: float, width: float, block: Floats, state: pcg.Words
) -> None:
    """The draws pass through `block`, which holds whole rows and stays in the processor's cache."""
    length = 1 + others.shape[1]
    for top in range(0, len(first), len(block) // length):
        height = min(len(block) // length, len(first) - top)
        pcg.write_next(block[: height * length], state)
        for row in range(height):
            first[top + row] = block[row * length]
            _stretch(others[top + row], block[row * length + 1 : (row + 1) * length], low, width)


@entrywise
def _stretch(target: Floats, uniforms: Floats, low: float, width: float) -> None:
    target[:] = uniforms * width + low


@overload(write_uniforms, jit_options=CALLEE_OPTIONS)
def _compiled_uniforms(target, rng):
    def write(target, rng):
        for index in range(len(target)):
            target[index] = rng.random()

    return write


@overload(write_many_uniforms, jit_options=CALLEE_OPTIONS)
def _compiled_many_uniforms(target, rng):
    def write(target, rng):
        state = pcg.live_state(rng)
        if len(state) and len(target) >= _FEWEST_COMPILED:
            pcg.write_next(target, state)
        else:
            write_uniforms(target, rng)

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
