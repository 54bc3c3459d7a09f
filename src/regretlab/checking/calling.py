"""Calling a user's function of a size and a seed, on one core or several."""

import math
import numbers
import os
import signal
import time
import uuid
import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from pickle import PicklingError
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.verdicts.gate import FEWEST_WEIGHED
from regretlab.verdicts.growing import Batch
from regretlab.verdicts.sequential import MOST_SEEDS, TAPER

_SCRAMBLER = 0x9E3779B1
"""Odd, so that distinct runs get distinct seeds, and large, so that seed + 1 is no other run's."""
_warmed_up: set[uuid.UUID] = set()


@dataclass(frozen=True)
class Caller:
    function: Callable[[int, int], Any]
    sizes: Sequence[int]
    root_seed: int
    is_deterministic: bool
    cores: int
    identity: uuid.UUID = field(default_factory=uuid.uuid4)

    @property
    def name(self) -> str:
        name = getattr(self.function, "__name__", "")
        return name if name.isidentifier() else "f"

    def seeds(self, batch: Batch) -> list[int]:
        """The seeds of a batch's runs. They are below 2^31, which every generator accepts."""
        offset = int(np.random.SeedSequence(self.root_seed).generate_state(1)[0])
        first = batch.place * MOST_SEEDS * TAPER
        return [(offset + (first + run) * _SCRAMBLER) % 2**31 for run in batch.runs]

    def make(self, batches: list[Batch]) -> Generator[tuple[list[float], float], None, None]:
        if self.cores == 1:
            yield from map(self._run, batches)
            return
        from joblib import Parallel, delayed

        pool = Parallel(
            self.cores,
            backend="loky",
            # Results come in order, or an interrupted table would favour the quick runs.
            return_as="generator",
            batch_size=1,
            max_nbytes=None,
            # New arguments mean new workers. Old ones may hold a module from before its last edit.
            initializer=_start_worker,
            initargs=(self.identity,),
        )
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning)
                yield from pool(map(delayed(self._run), batches))
        except (BrokenExecutor, PicklingError) as error:
            raise InputError(
                f"{self.name} could not be sent to another process, or that process died; "
                "try cores=1 or, if memory ran out, cap the size with largest="
            ) from error

    def _run(self, batch: Batch) -> tuple[list[float], float]:
        size, seeds = self.sizes[batch.place], self.seeds(batch)
        if self.identity not in _warmed_up:
            # Imports and compilation would otherwise pass for the cost of a run.
            self._call(self.sizes[0], self.seeds(Batch(0, range(1)))[0])
            _warmed_up.add(self.identity)
        began = _cpu_seconds()
        values = [self._call(size, seed) for seed in seeds]
        seconds = _cpu_seconds() - began
        if batch.runs[0] == 0 and batch.place <= FEWEST_WEIGHED:
            self._require_repeatable(size, seeds[0], values[0])
        return values, seconds

    def _require_repeatable(self, size: int, seed: int, value: float) -> None:
        again = self._call(size, seed ^ self.is_deterministic)
        if math.isclose(value, again, rel_tol=1e-6, abs_tol=1e-12):
            return
        if self.is_deterministic:
            raise InputError(
                f"{self.name} is not deterministic: at size {size} it gave {value:.7g} and "
                f"then {again:.7g}; leave out deterministic=True"
            )
        raise InputError(
            f"{self.name} ignores its seed: {self.name}({size}, {seed}) gave {value:.7g} and then "
            f"{again:.7g}; draw all random numbers from np.random.default_rng(seed)"
        )

    def _call(self, size: int, seed: int) -> float:
        try:
            value = self.function(size, seed)
        except Exception as error:
            if _is_interrupt(error):
                raise KeyboardInterrupt from None
            advice = "; cap the size with largest=" * isinstance(error, MemoryError)
            raise InputError(f"{self.name}({size}, {seed}) raised {error!r}{advice}") from error
        if getattr(value, "shape", None) == ():
            value = value.item()
        if not (isinstance(value, numbers.Real) and math.isfinite(value)):
            shown = f"an array of shape {value.shape}" if hasattr(value, "shape") else repr(value)
            raise InputError(
                f"{self.name}({size}, {seed}) returned {shown:.60}, not one finite number"
            )
        return float(value)


def _start_worker(_identity: uuid.UUID) -> None:
    """Ctrl-C is left to the main process, which ends its workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _is_interrupt(error: BaseException | None) -> bool:
    """Ctrl-C in compiled code can arrive as the cause of a SystemError."""
    while isinstance(error, SystemError):
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


def _cpu_seconds() -> float:
    """The CPU time of this process and of the programs that it ran, since `f` may call one."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
