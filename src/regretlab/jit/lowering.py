"""Less LLVM code for the same machine code, since it is slow to write and to read."""

import copy
import functools
from typing import Any

from regretlab.jit.internals import Lower


class LeanLower(Lower):
    """numba's step from typed code to LLVM code, without work on values that hold no memory."""

    def lower(self) -> None:
        if self.context.enable_nrt:
            self.context.nrt = counts = copy.copy(self.context.nrt)
            counts.get_meminfos = functools.partial(_memory_in, self.context.data_model_manager)
        super().lower()

    def delvar(self, name: str) -> None:
        if _holds_memory(self.context.data_model_manager, self.typeof(name)):
            super().delvar(name)


def _memory_in(models: Any, builder: Any, kind: Any, value: Any) -> list[tuple[Any, Any]]:
    """What has a reference count. numba would take the value apart down to its last number."""
    model = models[kind]
    found = [(kind, model.get_nrt_meminfo(builder, value))] if model.has_nrt_meminfo() else []
    for member, read in model.traverse(builder):
        if _holds_memory(models, member):
            found += _memory_in(models, builder, member, read(value))
    return found


@functools.cache
def _holds_memory(models: Any, kind: Any) -> bool:
    return bool(models[kind].contains_nrt_meminfo())
