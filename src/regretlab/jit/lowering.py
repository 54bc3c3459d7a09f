"""Less LLVM code for built-in functions, since it is slow to write and to optimise."""

import copy
import functools
from typing import Any

from llvmlite import ir

from regretlab.jit.internals import Lower

# Most loops make a few turns. Copies of their bodies slow them down, as well as the compiler.
_ONE_COPY = ["llvm.loop.unroll.runtime.disable"], ["llvm.loop.interleave.count", ir.IntType(32)(1)]


class LeanLower(Lower):
    """numba's step from typed code to LLVM code, without work on values that hold no memory."""

    def lower(self) -> None:
        if self.context.enable_nrt:
            self.context.nrt = counts = copy.copy(self.context.nrt)
            counts.get_meminfos = functools.partial(_memory_in, self.context.data_model_manager)
        super().lower()

    def lower_block(self, block: Any) -> None:
        super().lower_block(block)
        jump = self.builder.block.terminator
        # A jump to finished code closes a loop.
        if any(isinstance(target, ir.Block) and target.is_terminated for target in jump.operands):
            jump.set_metadata("llvm.loop", self.hints)

    @functools.cached_property
    def hints(self) -> Any:
        return loop_hints(self.builder.module, *_ONE_COPY)

    def delvar(self, name: str) -> None:
        if _holds_memory(self.context.data_model_manager, self.typeof(name)):
            super().delvar(name)


def loop_hints(module: Any, *hints: list[Any]) -> Any:
    """Metadata for the jump that closes a loop. LLVM wants the node to list itself first."""
    listed = [module.add_metadata(hint) for hint in hints]
    node = ir.MDValue(module, [], name=str(len(module.metadata)))
    node.operands = (node, *listed)
    return node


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
