"""Marking classes and functions as fit to run compiled."""

import dis
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
from numba.core import compiler
from numba.core.registry import CPUDispatcher
from numba.extending import register_jitable

from regretlab.core.cache import MachineCodeCache, source_digest
from regretlab.core.callees import CalleeCompiler

Definition = TypeVar("Definition", bound=Callable[..., Any])


class Blueprint(NamedTuple):
    """What the compiler needs to know about a class."""

    methods: dict[str, Callable[..., Any]]
    assigned: frozenset[str]
    """The attributes that methods assign to after construction."""
    constants: tuple[str, ...]
    """Numbers defined in the class body."""
    sources: str | None


BLUEPRINTS: dict[type, Blueprint] = {}


def compiled(definition: Definition) -> Definition:
    """Let a class or a function run as machine code.

    A function is compiled on its first call, and takes numbers and arrays.

    A class stays an ordinary class: `__init__` may use any Python, and calls from Python run its
    methods as written. Inside a round loop the same methods run compiled, and what they assign is
    written back to the object. They may use numbers, arrays, random generators, tuples, other
    compiled objects, and lists of compiled objects of one kind. A subclass needs its own mark.
    """
    if isinstance(definition, type):
        BLUEPRINTS[definition] = _read_class(definition)
        return definition
    return cast(Definition, dispatcher(definition))


def inlined(function: Definition) -> Definition:
    """Like `compiled`, for a small function of a hot loop: it is pasted into each caller."""
    return cast(Definition, dispatcher(function, forceinline=True))


def helper(function: Definition) -> Definition:
    """Mark a function that takes objects: compiled in a compiled loop, plain Python elsewhere."""
    options = {"forceinline": True, "error_model": "numpy", "pipeline_class": CalleeCompiler}
    return cast(Definition, register_jitable(**options)(function))


def dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    """numba's wrapper of `function`, for calls from Python and from compiled code."""
    wrapper = _wrap(_Entry, function, options, compiler.Compiler)
    wrapper.callee = callee(function, **options)
    return wrapper


def callee(function: Callable[..., Any], **options: bool) -> Any:
    """numba's wrapper of `function`, for calls from compiled code only."""
    return _wrap(CPUDispatcher, function, options | {"no_cpython_wrapper": True}, CalleeCompiler)


class _Entry(CPUDispatcher):
    """Compiled callers get its twin, so the way in from Python is compiled only if it is used."""

    @property
    def _numba_type_(self) -> Any:
        return self.callee._numba_type_


def _wrap(kind: type, function: Callable[..., Any], options: dict[str, bool], steps: type) -> Any:
    """No fast-math, so the numbers equal the interpreter's."""
    if numba.config.DISABLE_JIT:
        return function
    is_built_in = source_digest(function) is not None
    common = {
        "nopython": True,
        "error_model": "numpy",
        # A user's stray index must be an error, never a number.
        "boundscheck": None if is_built_in else True,
        "no_cfunc_wrapper": True,
    }
    wrapper = kind(function, targetoptions=common | options, pipeline_class=steps)
    if is_built_in and not function.__closure__:
        wrapper._cache = MachineCodeCache(function, steps.__name__)
    return wrapper


def _read_class(cls: type) -> Blueprint:
    members = {
        name: inspect.getattr_static(cls, name) for name in dir(cls) if not name.startswith("__")
    }
    methods = {name: member for name, member in members.items() if inspect.isfunction(member)}
    assigned = frozenset(
        instruction.argval
        for method in methods.values()
        for instruction in dis.get_instructions(method)
        if instruction.opname == "STORE_ATTR"
    )
    constants = tuple(name for name, member in members.items() if isinstance(member, int | float))
    return Blueprint(dict(methods), assigned, constants, source_digest(cls))
