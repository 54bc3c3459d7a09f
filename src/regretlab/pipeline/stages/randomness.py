"""Finding random numbers that come from no seed of ours.

A generator made at module level starts afresh in each job, so its seeds are copies of each other.
"""

import gc
import pickle
import random
import sys
from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any, TypeVar

import numpy as np

from regretlab.core.errors import InputError
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.sources import is_source
from regretlab.pipeline.study.plugins import resolve

Result = TypeVar("Result")

_KINDS = (np.random.Generator, np.random.RandomState, random.Random)
GLOBAL_GENERATORS = [inspected.__self__ for inspected in (np.random.random, random.random)]  # type: ignore[attr-defined]
"""Each draw and each trial seeds these."""


class StrayGenerators:
    """Watches the generators that outlive a draw or a trial."""

    def __init__(self, job: Job) -> None:
        # A module that seeds NumPy as it loads must not do so after a trial's own seeding.
        for path in sorted(job.import_paths):
            resolve(path)
        self._is_needed = bool(job.users_modules)
        self._calls, self._modules = 0, len(sys.modules)
        self._states = {each: state_of(each) for each in self._alive()}

    def checked(
        self, work: Callable[[], Result], numbers: Callable[[Result], Mapping[Any, Any]]
    ) -> Result:
        """Do the work. If it moved such a generator, do it again to see whether that mattered."""
        result = work()
        self._calls += 1
        # Searching memory is slow, so it is done ever more rarely, and after each import.
        if self._calls.bit_count() == 1 or self._modules != len(sys.modules):
            self._modules = len(sys.modules)
            self._states = dict.fromkeys(self._alive(), b"") | self._states
        moved = {each: now for each, was in self._states.items() if (now := state_of(each)) != was}
        is_repeated = not moved or agree(numbers(result), numbers(work()))
        for generator, state in moved.items():
            del self._states[generator]
            # One that each trial seeds afresh comes back to the same state.
            if state_of(generator) != state and ((name := _name_of(generator)) or not is_repeated):
                raise InputError(
                    f"it draws from {name or 'a generator'}, which is made once and not for each "
                    "seed, so the seeds are not independent; use the generators that are passed in"
                )
        return result

    def _alive(self) -> list[Any]:
        if not self._is_needed:
            return []
        gc.collect(1)  # The last trial's own generators may be garbage by now.
        objects = gc.get_objects()
        kinds = {kind for kind in set(map(type, objects)) if issubclass(kind, _KINDS)}
        kinds.discard(random.SystemRandom)
        found = compress(objects, map(kinds.__contains__, map(type, objects)))
        return [each for each in found if each not in GLOBAL_GENERATORS]


def state_of(generator: Any) -> bytes:
    """It changes when a generator is drawn from, or spawns another."""
    return pickle.dumps(generator)


def agree(first: Mapping[Any, Any], second: Mapping[Any, Any]) -> bool:
    return first.keys() == second.keys() and all(
        np.shape(first[key]) == np.shape(second[key])
        and np.allclose(first[key], second[key], rtol=1e-9, atol=1e-9, equal_nan=True)
        for key in first
    )


def _name_of(generator: Any) -> str | None:
    """Its name in a user's module, if it has one."""
    for module_name, module in list(sys.modules.items()):
        members = getattr(module, "__dict__", {})
        for name in [name for name, member in members.items() if member is generator]:
            if is_source(members.get("__file__") or ""):
                return f"{module_name}.{name}"
    return None
