"""What compiled code can do with a part: read and assign attributes, call methods, index lists."""

import functools
import operator
from typing import Any

from numba import TypingError, types
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    overload,
)

from regretlab.jit.compiling import BLUEPRINTS, CALLEE_OPTIONS, callee
from regretlab.jit.internals import (
    AbstractTemplate,
    AttributeTemplate,
    Conversion,
    Rewrite,
    SetAttr,
    create_struct_proxy,
    gep_inbounds,
    impl_ret_borrowed,
    register_rewrite,
    value_of,
)
from regretlab.jit.native.layouts import PartListType, PartType


@infer_getattr
class _MemberTypes(AttributeTemplate):
    key = PartType

    def generic_resolve(self, layout: PartType, name: str) -> Any:
        if name in layout.fields:
            return layout.fields[name]
        if method := BLUEPRINTS[layout.cls].methods.get(name):
            return types.BoundFunction(_method_template(method), layout)
        raise TypingError(
            f"{layout.cls.__name__} has no method {name!r}, and no attribute of that name that "
            "__init__ sets to a number, an array or a compiled object"
        )


@functools.cache
def _method_template(method: Any) -> type:
    wrapper = callee(method, forceinline=True)
    target = types.Dispatcher(wrapper)

    class Method(AbstractTemplate):
        key = method
        kept_alive = wrapper  # Its numba type holds it only weakly.

        def generic(self, arguments: Any, keywords: Any) -> Any:
            signature = target.get_call_type(self.context, (self.this, *arguments), keywords)
            return signature and signature.as_method()

    @lower_builtin(Method.key, PartType, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = context.get_function(target, signature)
        context.add_linking_libs(getattr(function, "libs", ()))
        return function(builder, arguments)

    return Method


def _slot(builder: Any, layout: PartType, part: Any, name: str) -> Any:
    return gep_inbounds(builder, part, 0, list(layout.fields).index(name))


@lower_getattr_generic(PartType)
def _read(context: Any, builder: Any, layout: PartType, part: Any, name: str) -> Any:
    field, slot = layout.fields[name], _slot(builder, layout, part, name)
    if isinstance(field, PartType):
        return slot
    value = builder.load(slot)
    is_counted = isinstance(field, types.Array | types.NumPyRandomGeneratorType)
    if is_counted and not layout.is_assigned(name):
        # The Python object keeps it alive. Borrowing it saves the atomic reference counts that
        # otherwise make nested objects several times slower than one fused loop.
        borrowed = create_struct_proxy(field)(context, builder, value=value)
        borrowed.meminfo = borrowed.meminfo.type(None)
        return value_of(borrowed)
    return impl_ret_borrowed(context, builder, field, value)


@lower_setattr_generic(PartType)
def _assign(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (layout, field), (part, value) = signature.args, arguments
    slot = _slot(builder, layout, part, name)
    previous = builder.load(slot)
    context.nrt.incref(builder, field, value)
    builder.store(value, slot)
    context.nrt.decref(builder, field, previous)


@register_rewrite("after-inference")
class _CheckAssignments(Rewrite):
    """Refuse what would differ from the interpreter: numba would store 0.5 in an integer as 0."""

    def __init__(self, state: Any) -> None:
        self.context = state.typingctx

    def match(self, function: Any, block: Any, type_of: Any, calls: Any) -> bool:
        for statement in block.find_insts(SetAttr):
            layout, name = type_of[statement.target.name], statement.attr
            if not isinstance(layout, PartType):
                continue
            field, value = layout.fields.get(name), type_of[statement.value.name]
            if not layout.is_assigned(name) or isinstance(field, PartType | PartListType | None):
                problem = f"only {layout.cls.__name__}'s methods may assign its numbers and arrays"
            elif self.context.can_convert(value, field) in (None, Conversion.unsafe):
                problem = f"__init__ made it {field}, but here it gets {types.unliteral(value)}"
            else:
                continue
            raise TypingError(f"cannot assign {name!r}: {problem}", loc=statement.loc)
        return False


@intrinsic
def _list_length(_: Any, layout: PartListType) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.extract_value(arguments[0], 0)

    return types.intp(layout), emit


@intrinsic
def _list_item(_: Any, layout: PartListType, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.gep(builder.extract_value(arguments[0], 1), [arguments[1]])

    return layout.part(layout, types.intp), emit


@overload(len, jit_options=CALLEE_OPTIONS)
def _overload_length(parts):
    return (lambda parts: _list_length(parts)) if isinstance(parts, PartListType) else None


@overload(operator.getitem, jit_options=CALLEE_OPTIONS)
def _overload_item(parts, index):
    def item(parts, index):
        length = _list_length(parts)
        if not -length <= index < length:
            raise IndexError("list index out of range")
        return _list_item(parts, index + length if index < 0 else index)

    return item if isinstance(parts, PartListType) and isinstance(index, types.Integer) else None
