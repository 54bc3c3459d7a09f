"""A disk cache of machine code that cannot serve stale or crossed entries.

numba's own cache misses edits to a callee in another file, and two processes that write its index
at once can swap entries. Here there is no index: an entry is one file, written atomically and named
by everything that went into it. Only regretlab's own code is cached, because only its sources are
known in full.
"""

import functools
import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np

from regretlab.core.files import cache_folder
from regretlab.core.sources import PACKAGE, digest_sources
from regretlab.jit import internals
from regretlab.jit.entries import read_entry, write_entry

if internals.has(internals.CACHE):
    internals.number_functions_uniquely()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=internals.number_functions_uniquely)


def source_digest(definition: Any) -> str | None:
    """Digest of all that a built-in class or function can call; None for a user's own.

    It is first read while the family is being imported, so it describes the code in memory even if
    the files are edited later.
    """
    package, *inner = definition.__module__.split(".")
    return _family_digest(inner[0]) if package == PACKAGE.name else None


@functools.cache
def _family_digest(family: str) -> str:
    return digest_sources([PACKAGE / "core", PACKAGE / "jit", PACKAGE / family])


class MachineCodeCache(internals.NullCache):
    """The cache of one function, in the form that a numba dispatcher expects.

    `ready` has results by signature that are in memory, and serve as well.
    """

    def __init__(self, function: Callable[..., Any], role: str, ready: Any = None) -> None:
        self.ready = {} if ready is None else ready
        self.name = f"{function.__module__}.{function.__qualname__}"
        self.role = role
        self.sources = source_digest(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if signature in self.ready:
            return internals.reusable(self.ready[signature])
        path = self._path(signature, context.codegen())
        if path is None or (stored := read_entry(path)) is None:
            return None
        return internals.rebuilt(context, pickle.loads(stored))

    def save_overload(self, signature: Any, result: Any) -> None:
        path = self._path(signature, result.codegen)
        if path is not None and not result.library.has_dynamic_globals:
            write_entry(path, internals.pickled(result))

    def _path(self, signature: Any, codegen: Any) -> Path | None:
        if self.sources is None or not all(map(is_cacheable, signature)):
            return None
        versions = (sys.version, numba.__version__, np.__version__, internals.MISSING)
        options = (self.role, numba.config.BOUNDSCHECK, int(numba.config.OPT))
        key = repr((self.sources, signature, versions, options, codegen.magic_tuple()))
        return cache_folder() / f"{self.name}.{hashlib.sha256(key.encode()).hexdigest()[:32]}"


def is_cacheable(numba_type: Any) -> bool:
    """Whether a type's name pins down all the code that a value of it brings along."""
    if isinstance(numba_type, numba.types.BaseTuple):
        return all(map(is_cacheable, numba_type))
    if isinstance(numba_type, numba.types.Callable | numba.types.ClassInstanceType):
        return False
    return getattr(numba_type, "is_built_in", True)
