"""Marking classes and functions as fit to run compiled."""

import dis
import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload, register_jitable

from regretlab.jit import internals
from regretlab.jit.arithmetic import CheckedLower
from regretlab.jit.cache import MachineCodeCache, source_digest
from regretlab.jit.lowering import LeanLower
from regretlab.jit.sizes import remember_sizes

Definition = TypeVar("Definition", bound=Callable[..., Any])


def _steps(is_callee: bool, lower: type = LeanLower) -> Any:
    """The compiler's class. None stands for numba's own."""
    if internals.has(internals.CALLEES):
        compiler = internals.CalleeCompiler if is_callee else internals.EntryCompiler
        return internals.with_lowering(compiler, lower)
    return None if lower is LeanLower else internals.with_lowering(internals.Compiler, lower)


CALLEE_OPTIONS = {"forceinline": True, "error_model": "numpy", "pipeline_class": _steps(True)}
"""For numba's `overload`."""


class Blueprint:
    """What the compiler needs to know about a class. Most of it is read on first use."""

    def __init__(self, cls: type) -> None:
        self.sources = source_digest(cls)
        self._class = cls

    @cached_property
    def methods(self) -> dict[str, Callable[..., Any]]:
        return {name: member for name, member in self._members() if inspect.isfunction(member)}

    @cached_property
    def assigned(self) -> frozenset[str]:
        """The attributes that methods assign to after construction."""
        return frozenset(
            instruction.argval
            for method in self.methods.values()
            for instruction in dis.get_instructions(method)
            if instruction.opname == "STORE_ATTR"
        )

    @cached_property
    def constants(self) -> tuple[str, ...]:
        """Numbers defined in the class body."""
        return tuple(name for name, member in self._members() if isinstance(member, int | float))

    def _members(self) -> list[tuple[str, Any]]:
        names = (name for name in dir(self._class) if not name.startswith("__"))
        return [(name, inspect.getattr_static(self._class, name)) for name in names]


BLUEPRINTS: dict[type, Blueprint] = {}
_HELPERS: list[Any] = []
"""Their numba types hold them only weakly."""


def compiled(definition: Definition) -> Definition:
    """Let a `definition`, a class or a function, run as machine code.

    A function is compiled on its first call, and takes numbers and arrays.

    A class stays an ordinary class: `__init__` may use any Python, and calls from Python run its
    methods as written. Inside a round loop the same methods run compiled, and what they assign is
    written back to the object. They may use numbers, arrays, random generators, tuples, other
    compiled objects, and lists of compiled objects of one kind. A subclass needs its own mark.

    In your code, arithmetic whose result would differ from Python's, such as an integer that
    overflows, raises an error.
    """
    if isinstance(definition, type):
        BLUEPRINTS[definition] = blueprint = Blueprint(definition)
        if blueprint.sources is not None:
            remember_sizes(definition, blueprint)
        return definition
    return cast(Definition, dispatcher(definition))


def inlined(function: Definition) -> Definition:
    """Like `compiled`, for a small function of a hot loop: it is pasted into each caller."""
    return cast(Definition, dispatcher(function, forceinline=True))


def uncounted(function: Definition) -> Definition:
    """Like `inlined`, for a function that allocates nothing: it keeps no reference counts."""
    return cast(Definition, dispatcher(function, forceinline=True, **internals.WITHOUT_COUNTS))


def helper(function: Definition) -> Definition:
    """Mark a function that takes objects: compiled in a compiled loop, plain Python elsewhere."""
    if numba.config.DISABLE_JIT or not internals.has(internals.SHARING):
        return cast(Definition, register_jitable(**CALLEE_OPTIONS)(function))
    # numba's own way compiles it in each process, and again for callers with other options.
    _HELPERS.append(wrapper := callee(function, forceinline=True))
    internals.infer_global(function, numba.types.Dispatcher(wrapper))
    return function


def compile_as(function: Callable[..., Any], replacement: Callable[..., Any]) -> None:
    """Have compiled code run `replacement` wherever it calls `function`."""
    overload(function, jit_options=CALLEE_OPTIONS, strict=False)(lambda *_: replacement)


def dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    """numba's wrapper of `function`, for calls from Python and from compiled code."""
    return _wrap(function, options, is_callee=False)


def callee(function: Callable[..., Any], **options: bool) -> Any:
    """numba's wrapper of `function`, for calls from compiled code only."""
    return _wrap(function, options | internals.WITHOUT_PYTHON_ENTRY, is_callee=True)


class _Entry(internals.TwinnedDispatcher):
    """Compiled callers get its twin, so the way in from Python is compiled only if it is used."""

    @cached_property
    def twin(self) -> Any:
        options = self.targetoptions | internals.WITHOUT_PYTHON_ENTRY
        return _wrap(self.py_func, options, is_callee=True, entries=self.overloads)


def _wrap(
    function: Callable[..., Any], options: dict[str, Any], is_callee: bool, entries: Any = None
) -> Any:
    """Make numba's wrapper. It has no fast-math, so the numbers equal the interpreter's.

    A twin takes from `entries` what has been compiled already for calls from Python.
    """
    is_built_in = source_digest(function) is not None
    if numba.config.DISABLE_JIT or not (is_built_in or internals.has(internals.ARITHMETIC)):
        return function
    options = {
        "nopython": True,
        # A user's stray index or division by zero must be an error, never a number.
        "error_model": "numpy" if is_built_in else "python",
        "boundscheck": None if is_built_in else True,
        **internals.WITHOUT_C_ENTRY,
        **options,
    }
    if not is_built_in:
        # A user's function may recurse or yield, and then it cannot have a twin.
        return numba.jit(function, pipeline_class=_steps(is_callee, CheckedLower), **options)
    if is_callee or not internals.has(internals.CALLEES):
        wrapper = numba.jit(function, pipeline_class=_steps(is_callee), **options)
    else:
        wrapper = _Entry(function, targetoptions=options, pipeline_class=_steps(is_callee))
    if internals.has(internals.CACHE) and not function.__closure__:
        role = "callee" if is_callee else "entry"
        internals.set_cache(wrapper, MachineCodeCache(function, role, entries))
    return wrapper
