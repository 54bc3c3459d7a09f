"""One copy of a large compiled function for all its callers."""

import functools
from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import binding
from numba.extending import lower_builtin

from regretlab.jit import internals
from regretlab.jit.compiling import Definition, dispatcher
from regretlab.jit.internals import ConcreteTemplate, get_or_insert_function, infer_global


def shared(*examples: Any) -> Callable[[Definition], Definition]:
    """Like `uncounted`, for a large function that returns nothing. Callers share one copy of it.

    It takes arguments of the types of `examples`. numba otherwise optimises a callee again inside
    every function above it, which takes the simplex two seconds each time. Here compiled callers
    know only a symbol, which the process resolves.
    """
    argument_types = tuple(map(numba.typeof, examples))

    def decorate(function: Definition) -> Definition:
        machine_code, result = dispatcher(function, **internals.WITHOUT_COUNTS), numba.void
        if not internals.has(internals.SHARING):
            return cast(Definition, machine_code)

        @functools.wraps(function)
        def call(*arguments: Any) -> None:
            machine_code(*arguments)

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            _publish(call)
            # A caller that comes from the disk cache publishes the symbol before it is loaded.
            publish = functools.partial(_publish, call)
            internals.run_before_loading(context.active_code_library, publish)
            convention = context.call_conv
            kind = convention.get_function_type(result, argument_types)
            callee = get_or_insert_function(builder.module, kind, _symbol(call))
            status, _ = convention.call_function(builder, callee, result, argument_types, arguments)
            with builder.if_then(status.is_error, likely=False):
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
