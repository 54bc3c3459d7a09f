"""A function in NumPy's notation, compiled to one pass of vector instructions.

LLVM vectorises no sum, since that would change its order, and on a short vector its loops spend
longer on their set-up than on their work. numba's own array expressions allocate their results.
"""

import inspect
from typing import Any, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

from regretlab.jit import internals
from regretlab.jit.compiling import Definition, compile_as, inlined, uncounted
from regretlab.jit.lanes import Pass
from regretlab.jit.tracing import positions as positions
from regretlab.jit.tracing import trace


def entrywise(function: Definition) -> Definition:
    """Like `inlined`, for a function of numbers and of vectors of one length.

    It may use arithmetic, comparisons, `&`, `np.where`, `np.maximum`, `np.minimum`, `np.cumsum`,
    `positions`, and `weights @ rows` of two arguments. It may write with `[:] =` or `+=`, and
    return results of `np.sum`, `np.max`, `np.min` and `np.all`. The last three skip NaN or count it
    as false, and `np.maximum` and `np.minimum` give their second operand for it. Lengths are
    checked only under NUMBA_BOUNDSCHECK.
    """
    if numba.config.DISABLE_JIT or not internals.has(internals.LANES):
        return inlined(function)

    @intrinsic  # type: ignore[untyped-decorator]
    def run(_: Any, arguments: Any) -> Any:
        traced = trace(function)
        written = [arguments[step.detail] for step in traced.steps if step.operation == "write"]
        if not all(map(_is_readable, arguments)) or not all(map(_is_writable, written)):
            return None
        operations = (traced.steps[number].operation for number in traced.results)
        kinds = [types.boolean if each == "all" else types.float64 for each in operations]
        returned = types.Tuple(kinds) if len(kinds) > 1 else kinds[0] if kinds else types.none

        def emit(context: Any, builder: Any, _: Any, packed: Any) -> Any:
            values = [builder.extract_value(packed[0], place) for place in range(len(arguments))]
            results = Pass(context, builder, arguments, values, traced).emit()
            if len(results) > 1:
                return context.make_tuple(builder, returned, results)
            return results[0] if results else context.get_dummy_value()

        return returned(arguments), emit

    # With *arguments, each call from Python would take numba's slow path.
    names = ", ".join(inspect.signature(function).parameters)
    scope = {"__name__": function.__module__, "run": run}
    exec(f"def {function.__name__}({names}): return run(({names},))", scope)
    entry = cast(Definition, scope[function.__name__])
    entry.__doc__ = function.__doc__
    return uncounted(entry)


def _is_readable(kind: Any) -> bool:
    entry = kind.dtype if isinstance(kind, types.Array) and kind.ndim else kind
    return isinstance(entry, types.Integer | types.Float | types.Boolean)


def _is_writable(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.mutable and kind.dtype == types.float64


compile_as(positions, lambda vector: np.arange(len(vector)))
