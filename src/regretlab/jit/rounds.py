"""The one round loop. It runs compiled if every object in it allows that, else interpreted."""

import linecache
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import numba
import numpy as np

from regretlab.core.arrays import Integers, as_count
from regretlab.core.errors import CompileError, FailedRunError, InputError, PolicyError
from regretlab.core.sources import PACKAGE
from regretlab.jit.both_ways import compare_if_asked
from regretlab.jit.compiling import dispatcher
from regretlab.jit.interpreted import warn_if_marked
from regretlab.jit.native import layout_of
from regretlab.jit.sizes import require_sizes_kept

# Ctrl-C waits for compiled code to return, so it is entered for about this long at a time.
_STRETCH_SECONDS = 0.2
_FIRST_STRETCH_ROUNDS = 8192


class Run(Protocol):
    """A world, a policy and their running metrics, with the rules of one round."""

    def play_round(self, round_index: int) -> None: ...


def _loop(run: Run, clock: Integers, stop: int) -> None:
    for round_index in range(clock[0], stop):
        clock[0] = round_index
        run.play_round(round_index)
    clock[0] = stop


_compiled_loop = dispatcher(_loop)
_loops: dict[int, Callable[[Run, Integers, int], None]] = {}


def play(run: Run, rounds: int, start: int = 0) -> None:
    """Call `run.play_round(index)` for each index from `start` up to `rounds`.

    The loop is machine code if the class of `run`, and of every object that it holds, is marked
    `@compiled`. Otherwise it is plain Python, with the same numbers, and a class that you marked
    gets one `RegretlabWarning` that names the cause. The results are in the attributes of `run`.
    To go on from a checkpoint, pass the rounds that have been played as `start`.

    An error raised in a round gains the round's number, counted from 1, and the class name of
    `run.policy`, if there is one.
    """
    if isinstance(run, type) or not hasattr(run, "play_round"):
        raise InputError(f"run must be an object with a method play_round, not {run!r:.80}")
    stop, start = as_count("rounds", rounds, 0), as_count("start", start, 0)
    clock = np.array([start], dtype=np.int64)
    stretch = _FIRST_STRETCH_ROUNDS
    require_sizes_kept(run)
    try:
        loop = _loop_for(run)
        if loop is not _loop:
            compare_if_asked(run, loop, _loop, start, stop)
        elif not numba.config.DISABLE_JIT:
            warn_if_marked(run)
        while clock[0] < stop:
            began = time.perf_counter()
            loop(run, clock, min(stop, int(clock[0]) + stretch))
            elapsed = max(time.perf_counter() - began, 1e-6)
            stretch = max(1, int(stretch * min(_STRETCH_SECONDS / elapsed, 64)))
    except (PolicyError, FailedRunError) as error:
        raise type(error)(f"{_place(run, clock)}: {error}") from None
    except Exception as error:
        error.add_note(f"in {_place(run, clock)}")
        raise


def runs_compiled(run: Run) -> bool:
    """Whether `play` would run `run` as machine code."""
    return not numba.config.DISABLE_JIT and layout_of(run) is not None


def _place(run: Run, clock: Integers) -> str:
    return f"{type(getattr(run, 'policy', run)).__name__}, round {clock[0] + 1}"


def _loop_for(run: Run) -> Callable[[Run, Integers, int], None]:
    layout = None if numba.config.DISABLE_JIT else layout_of(run)
    if layout is None:
        return _loop
    if id(layout) not in _loops:
        try:
            signature = (layout, numba.int64[::1], numba.int64)
            _loops[id(layout)] = _compiled_loop.compile(signature)
        except (numba.NumbaError, numba.UnsupportedBytecodeError) as error:
            raise CompileError(_explain(error)) from error
    return _loops[id(layout)]


def _explain(error: Any) -> str:
    """Reduce numba's nested report to its first cause and the user's line."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    headings = ("Failed in nopython mode", "- Resolution failure", "Internal error at")
    lines = [line.strip() for line in report.splitlines() if line.strip()]
    cause = next(line for line in lines if not line.startswith(headings))
    places = re.findall(r'File "(.+?)", line (\d+)', report)
    libraries = (PACKAGE, Path(numba.__file__).parent)
    own = [
        (file, line)
        for file, line in places
        if not any(Path(file).resolve().is_relative_to(library) for library in libraries)
    ]
    is_walrus = any(":=" in linecache.getline(file, int(line)) for file, line in own[:1])
    if is_walrus and cause.startswith("Type of variable"):
        cause = "numba does not support := here, so assign on a line of its own"
    where = "".join(f"{file}, line {line}: " for file, line in (own or places)[:1])
    return f"{where}cannot compile: {cause} (without @compiled, the class runs as plain Python)"
