"""How the solver is compiled: without reference counts, which cost more than a small pivot."""

import functools
from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import binding
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from regretlab.jit.compiling import Definition, dispatcher


def shared(*examples: Any) -> Callable[[Definition], Definition]:
    """Like `uncounted`, for a large function that returns nothing. Callers share one copy of it.

    numba otherwise optimises a callee again inside every function above it, which takes the simplex
    two seconds each time. Here compiled callers know only a symbol, which the process resolves.
    """
    argument_types = tuple(map(numba.typeof, examples))

    def decorate(function: Definition) -> Definition:
        machine_code, result = dispatcher(function, _nrt=False), numba.void

        @functools.wraps(function)
        def call(*arguments: Any) -> None:
            machine_code(*arguments)

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            _publish(call)
            # A caller that comes from the disk cache publishes the symbol before it is loaded.
            context.active_code_library._reload_init.add(functools.partial(_publish, call))
            convention = context.call_conv
            kind = convention.get_function_type(result, argument_types)
            callee = cgutils.get_or_insert_function(builder.module, kind, _symbol(call))
            status, _ = convention.call_function(builder, callee, result, argument_types, arguments)
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return context.get_dummy_value()

        cases = {"key": call, "cases": [result(*argument_types)]}
        infer_global(call, numba.types.Function(type(call.__name__, (ConcreteTemplate,), cases)))
        lower_builtin(call, *argument_types)(emit)
        _SHARED[call] = machine_code, argument_types
        return cast(Definition, call)

    return decorate


_SHARED: dict[Any, tuple[Any, tuple[Any, ...]]] = {}


def _symbol(call: Any) -> str:
    return f"{call.__module__}.{call.__name__}"


def _publish(call: Any) -> None:
    machine_code, argument_types = _SHARED[call]
    machine_code.compile(argument_types)
    found = machine_code.overloads[argument_types]
    address = found.library.get_pointer_to_function(found.fndesc.llvm_func_name)
    binding.add_symbol(_symbol(call), address)
