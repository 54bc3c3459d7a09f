"""Copy a part's attributes into compiled code for one call, and the assigned ones back after it.

These functions emit LLVM code. `call` is numba's handle on the wrapper that is being built.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numba import types
from numba.extending import NativeValue, unbox

from regretlab.jit.internals import (
    alloca_once,
    create_struct_proxy,
    for_range,
    gep_inbounds,
    voidptr_t,
)
from regretlab.jit.native.layouts import FieldsType, PartListType, PartType


@unbox(PartType)
def _unbox_part(layout: PartType, source: Any, call: Any) -> Any:
    fields = alloca_once(call.builder, call.context.get_value_type(FieldsType(layout)))
    _copy_in(layout, source, fields, call)
    return NativeValue(fields, cleanup=lambda: _copy_out(layout, source, fields, call))


def _copy_in(layout: PartType, source: Any, fields: Any, call: Any) -> None:
    for index, (name, field) in enumerate(layout.fields.items()):
        slot = gep_inbounds(call.builder, fields, 0, index)
        value = call.pyapi.object_getattr_string(source, name)
        if isinstance(field, PartType):
            _copy_in(field, value, slot, call)
        elif isinstance(field, PartListType):
            parts = create_struct_proxy(field)(call.context, call.builder, ref=slot)
            parts.length = _length(value, call)
            size = call.context.get_abi_sizeof(parts.first.type.pointee)
            memory = call.context.nrt.allocate_unchecked(
                call.builder, call.builder.mul(parts.length, parts.length.type(max(size, 1)))
            )
            parts.first = call.builder.bitcast(memory, parts.first.type)
            for item, item_fields in _items(value, parts, call):
                _copy_in(field.part, item, item_fields, call)
        else:
            call.builder.store(call.unbox(field, value).value, slot)
        call.pyapi.decref(value)


def _copy_out(layout: PartType, source: Any, fields: Any, call: Any) -> None:
    for index, (name, field) in enumerate(layout.fields.items()):
        slot = gep_inbounds(call.builder, fields, 0, index)
        if isinstance(field, PartType):
            value = call.pyapi.object_getattr_string(source, name)
            _copy_out(field, value, slot, call)
        elif isinstance(field, PartListType):
            value = call.pyapi.object_getattr_string(source, name)
            parts = create_struct_proxy(field)(call.context, call.builder, ref=slot)
            for item, item_fields in _items(value, parts, call):
                _copy_out(field.part, item, item_fields, call)
            call.context.nrt.free(call.builder, call.builder.bitcast(parts.first, voidptr_t))
        elif layout.is_assigned(name):
            value = _box(field, call.builder.load(slot), call)
            if isinstance(field, types.Array):
                value = _call_python(_owning, value, call)
            call.pyapi.object_setattr_string(source, name, value)
        else:
            call.context.nrt.decref(call.builder, field, call.builder.load(slot))
            continue
        call.pyapi.decref(value)


def _box(field: Any, value: Any, call: Any) -> Any:
    needs_constants = not isinstance(field, types.Number | types.Boolean)
    constants = needs_constants and call.context.get_env_manager(call.builder, return_pyobject=True)
    return call.pyapi.from_native_value(field, value, constants or None)


def _length(sequence: Any, call: Any) -> Any:
    length = call.pyapi.call_method(sequence, "__len__")
    native = call.unbox(types.intp, length).value
    call.pyapi.decref(length)
    return native


def _items(sequence: Any, parts: Any, call: Any) -> Iterator[tuple[Any, Any]]:
    """Yield once, inside an emitted loop: a Python item and the place of its fields."""
    with for_range(call.builder, parts.length) as loop:
        position = _box(types.intp, loop.index, call)
        item = call.pyapi.object_getitem(sequence, position)
        yield item, call.builder.gep(parts.first, [loop.index])
        call.pyapi.decref(item)
        call.pyapi.decref(position)


def _call_python(function: Any, argument: Any, call: Any) -> Any:
    callee = call.pyapi.unserialize(call.pyapi.serialize_object(function))
    result = call.pyapi.call_function_objargs(callee, [argument])
    call.pyapi.decref(callee)
    call.pyapi.decref(argument)
    return result


def _owning(array: Any) -> Any:
    """A view of a borrowed array keeps nothing alive, so it cannot outlast the call."""
    return np.copy(array) if array.base is None and not array.flags.owndata else array
