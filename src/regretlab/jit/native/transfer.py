"""Copy a part's attributes into compiled code for one call, and the assigned ones back after it.

These functions emit LLVM code. A run has about a hundred attributes of a few types, so the code for
each type is emitted once, as a function.
"""

import functools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import NativeValue, unbox

from regretlab.jit.internals import (
    BIT_GENERATOR,
    BITGEN_MEMBERS,
    alloca_once,
    create_struct_proxy,
    for_range,
    gep_inbounds,
    get_or_insert_function,
    value_of,
    voidptr_t,
)
from regretlab.jit.native.layouts import FieldsType, PartListType, PartType


class _Call(NamedTuple):
    """Where code is being emitted."""

    context: Any
    builder: Any
    pyapi: Any


def _subroutine(emit: Callable[..., None]) -> Callable[..., None]:
    """Emit `emit(call, kind, *values)` once for each numba type `kind`, and call that."""

    @functools.wraps(emit)
    def invoke(call: _Call, kind: Any, *values: Any) -> None:
        module, name = call.builder.module, f"{emit.__name__}.{kind}"
        if name not in module.globals:
            # numba's boxing code may return a null object.
            signature = ir.FunctionType(voidptr_t, [value.type for value in values])
            function = ir.Function(module, signature, name)
            function.linkage = "internal"
            # It is mostly calls into Python, which optimising would not shorten.
            function.attributes.add("noinline")
            function.attributes.add("optnone")
            builder = ir.IRBuilder(function.append_basic_block())
            inner = _Call(call.context, builder, call.context.get_python_api(builder))
            emit(inner, kind, *function.args)
            builder.ret(voidptr_t(None))
        call.builder.call(module.globals[name], values)

    return invoke


@unbox(PartType)
def _unbox_part(layout: PartType, source: Any, wrapper: Any) -> Any:
    call = _Call(wrapper.context, wrapper.builder, wrapper.pyapi)
    fields = alloca_once(call.builder, call.context.get_value_type(FieldsType(layout)))
    _copy_in(call, layout, source, fields)
    return NativeValue(fields, cleanup=lambda: _copy_out(call, layout, source, fields))


@_subroutine
def _copy_in(call: _Call, layout: PartType, source: Any, fields: Any) -> None:
    for index, (name, field) in enumerate(layout.fields.items()):
        slot = gep_inbounds(call.builder, fields, 0, index)
        _read(call, field, source, _text(call, name), slot)


@_subroutine
def _read(call: _Call, field: Any, source: Any, name: Any, slot: Any) -> None:
    value = _attribute(call, source, name)
    if isinstance(field, PartType):
        _copy_in(call, field, value, slot)
    elif isinstance(field, PartListType):
        parts = create_struct_proxy(field)(call.context, call.builder, ref=slot)
        parts.length = _length(call, value)
        size = call.context.get_abi_sizeof(parts.first.type.pointee)
        memory = call.context.nrt.allocate_unchecked(
            call.builder, call.builder.mul(parts.length, parts.length.type(max(size, 1)))
        )
        parts.first = call.builder.bitcast(memory, parts.first.type)
        for item, item_fields in _items(call, value, parts):
            _copy_in(call, field.part, item, item_fields)
    elif isinstance(field, types.NumPyRandomGeneratorType):
        _read_generator(call, field, value, slot)
    else:
        call.builder.store(call.pyapi.to_native_value(field, value).value, slot)
    call.pyapi.decref(value)


def _read_generator(call: _Call, field: Any, source: Any, slot: Any) -> None:
    """Through NumPy's C interface. numba's way, through ctypes, takes longer than a short run."""
    generator = create_struct_proxy(field)(call.context, call.builder, ref=slot)
    generator.parent = source
    generator.meminfo = call.pyapi.nrt_meminfo_new_from_pyobject(voidptr_t(None), source)
    owner = _attribute(call, source, _text(call, "bit_generator"))
    capsule = _attribute(call, owner, _text(call, "capsule"))
    found = _call_c(call, "PyCapsule_GetPointer", voidptr_t, capsule, _text(call, "BitGenerator"))
    words = call.builder.bitcast(found, call.context.get_value_type(types.uintp).as_pointer())
    bits = create_struct_proxy(BIT_GENERATOR)(call.context, call.builder)
    for index, member in enumerate(BITGEN_MEMBERS):
        setattr(bits, member, call.builder.load(gep_inbounds(call.builder, words, index)))
    bits.parent, bits.state_address = owner, bits.state
    generator.bit_generator = value_of(bits)
    call.pyapi.decref(capsule)
    call.pyapi.decref(owner)


@_subroutine
def _copy_out(call: _Call, layout: PartType, source: Any, fields: Any) -> None:
    for index, (name, field) in enumerate(layout.fields.items()):
        slot = gep_inbounds(call.builder, fields, 0, index)
        if isinstance(field, PartType | PartListType) or layout.is_assigned(name):
            _write(call, field, source, _text(call, name), slot)
        elif not isinstance(field, types.Number | types.Boolean):
            _release(call, field, slot)


@_subroutine
def _write(call: _Call, field: Any, source: Any, name: Any, slot: Any) -> None:
    if isinstance(field, PartType):
        value = _attribute(call, source, name)
        _copy_out(call, field, value, slot)
    elif isinstance(field, PartListType):
        value = _attribute(call, source, name)
        parts = create_struct_proxy(field)(call.context, call.builder, ref=slot)
        for item, item_fields in _items(call, value, parts):
            _copy_out(call, field.part, item, item_fields)
        call.context.nrt.free(call.builder, call.builder.bitcast(parts.first, voidptr_t))
    else:
        value = _box(call, field, call.builder.load(slot))
        if isinstance(field, types.Array):
            value = _call_python(call, _owning, value)
        _call_c(call, "PyObject_SetAttrString", ir.IntType(32), source, name, value)
    call.pyapi.decref(value)


@_subroutine
def _release(call: _Call, field: Any, slot: Any) -> None:
    call.context.nrt.decref(call.builder, field, call.builder.load(slot))


def _text(call: _Call, name: str) -> Any:
    return call.context.insert_const_string(call.builder.module, name)


def _attribute(call: _Call, source: Any, name: Any) -> Any:
    return _call_c(call, "PyObject_GetAttrString", voidptr_t, source, name)


def _call_c(call: _Call, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = get_or_insert_function(call.builder.module, signature, name)
    return call.builder.call(function, arguments)


def _box(call: _Call, field: Any, value: Any) -> Any:
    needs_constants = not isinstance(field, types.Number | types.Boolean)
    constants = needs_constants and call.context.get_env_manager(call.builder, return_pyobject=True)
    return call.pyapi.from_native_value(field, value, constants or None)


def _length(call: _Call, sequence: Any) -> Any:
    length = call.pyapi.call_method(sequence, "__len__")
    native = call.pyapi.to_native_value(types.intp, length).value
    call.pyapi.decref(length)
    return native


def _items(call: _Call, sequence: Any, parts: Any) -> Iterator[tuple[Any, Any]]:
    """Yield once, inside an emitted loop: a Python item and the place of its fields."""
    with for_range(call.builder, parts.length) as loop:
        position = _box(call, types.intp, loop.index)
        item = call.pyapi.object_getitem(sequence, position)
        yield item, call.builder.gep(parts.first, [loop.index])
        call.pyapi.decref(item)
        call.pyapi.decref(position)


def _call_python(call: _Call, function: Any, argument: Any) -> Any:
    callee = call.pyapi.unserialize(call.pyapi.serialize_object(function))
    result = call.pyapi.call_function_objargs(callee, [argument])
    call.pyapi.decref(callee)
    call.pyapi.decref(argument)
    return result


def _owning(array: Any) -> Any:
    """A view of a borrowed array keeps nothing alive, so it cannot outlast the call."""
    return np.copy(array) if array.base is None and not array.flags.owndata else array
