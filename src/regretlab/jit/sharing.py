"""One copy of a large compiled function for all its callers."""

import functools
import hashlib
from typing import Any, cast

from llvmlite import binding
from numba import types
from numba.extending import lower_builtin

from regretlab.jit import internals
from regretlab.jit.compiling import Definition, dispatcher
from regretlab.jit.internals import AbstractTemplate, get_or_insert_function, infer_global


def shared(function: Definition) -> Definition:
    """Like `uncounted`, for a function too large to be inlined. Callers share one copy of it.

    numba otherwise optimises a callee again inside every loop above it, which takes the simplex two
    seconds each time. Here compiled callers know only a symbol, which the process resolves.
    """
    machine_code = dispatcher(function, **internals.WITHOUT_COUNTS)
    if machine_code is function or not internals.has(internals.SHARING):
        return cast(Definition, machine_code)

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return machine_code(*arguments)

    class Typing(AbstractTemplate):
        key = call

        def generic(self, arguments: Any, _: Any) -> Any:
            return _compiled(call, tuple(map(types.unliteral, arguments))).signature

    @lower_builtin(call, types.VarArg(types.Any))
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result, kinds = signature.return_type, signature.args
        _publish(call, kinds)
        # A caller that comes from the disk cache publishes the symbol before it is loaded.
        publish = functools.partial(_publish, call, kinds)
        internals.run_before_loading(context.active_code_library, publish)
        convention = context.call_conv
        kind = convention.get_function_type(result, kinds)
        callee = get_or_insert_function(builder.module, kind, _symbol(call, kinds))
        status, value = convention.call_function(builder, callee, result, kinds, arguments)
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return value

    infer_global(call, types.Function(Typing))
    _SHARED[call] = machine_code
    return cast(Definition, call)


_SHARED: dict[Any, Any] = {}


def _compiled(call: Any, kinds: tuple[Any, ...]) -> Any:
    _SHARED[call].compile(kinds)
    return _SHARED[call].overloads[kinds]


def _symbol(call: Any, kinds: tuple[Any, ...]) -> str:
    return f"{call.__module__}.{call.__name__}.{hashlib.sha256(str(kinds).encode()).hexdigest()}"


def _publish(call: Any, kinds: tuple[Any, ...]) -> None:
    found = _compiled(call, kinds)
    address = found.library.get_pointer_to_function(found.fndesc.llvm_func_name)
    binding.add_symbol(_symbol(call, kinds), address)
