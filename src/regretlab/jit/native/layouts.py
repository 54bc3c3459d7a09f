"""The numba type of a part: its class, and the types of the attributes that it holds."""

import hashlib
import inspect
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import models, register_model

from regretlab.jit import internals
from regretlab.jit.cache import is_cacheable
from regretlab.jit.compiling import BLUEPRINTS


class PartType(types.Type):
    """A pointer to a part's fields. Each class has its own type, whatever it is called."""

    def __init__(self, cls: type, fields: tuple[tuple[str, Any], ...]) -> None:
        self.cls = cls
        self.fields = dict(fields)
        sources = BLUEPRINTS[cls].sources
        self.is_built_in = sources is not None and all(map(is_cacheable, self.fields.values()))
        identity = repr((cls.__module__, cls.__qualname__, sources or id(cls), fields))
        super().__init__(f"{cls.__name__}_{hashlib.sha256(identity.encode()).hexdigest()[:24]}")

    def is_assigned(self, name: str) -> bool:
        return name in BLUEPRINTS[self.cls].assigned


class FieldsType(types.Type):
    """The fields themselves. A nested part's fields lie inside its owner's."""

    def __init__(self, part: PartType) -> None:
        self.part = part
        super().__init__(f"fields({part})")


class PartListType(types.Type):
    """A list of parts of one type, such as a learner for each player. Its length is data."""

    def __init__(self, part: PartType) -> None:
        self.part = part
        self.is_built_in = part.is_built_in
        super().__init__(f"parts({part})")


@register_model(FieldsType)
class FieldsModel(models.StructModel):
    def __init__(self, manager: Any, layout: FieldsType) -> None:
        members = [
            (f"field{index}", FieldsType(field) if isinstance(field, PartType) else field)
            for index, field in enumerate(layout.part.fields.values())
        ]
        super().__init__(manager, layout, members)


@register_model(PartType)
class PartModel(models.PrimitiveModel):
    def __init__(self, manager: Any, layout: PartType) -> None:
        pointer = manager.lookup(FieldsType(layout)).get_value_type().as_pointer()
        super().__init__(manager, layout, pointer)


@register_model(PartListType)
class PartListModel(models.StructModel):
    def __init__(self, manager: Any, layout: PartListType) -> None:
        super().__init__(manager, layout, [("length", types.intp), ("first", layout.part)])


class _NeedsInterpreterError(Exception):
    def __init__(self, problem: str, place: str = "") -> None:
        self.problem, self.place = problem, place


def layout_of(part: object) -> PartType | None:
    """The type of `part`, or None if it or anything that it holds must be interpreted."""
    try:
        return _part_type(part, set())
    except _NeedsInterpreterError:
        return None


def obstacle_in(part: object) -> str:
    """Why `part` has no layout."""
    try:
        _part_type(part, set())
    except _NeedsInterpreterError as error:
        return f"{error.place or 'the run'} {error.problem}"
    return ""


def has_layout(cls: type) -> bool:
    """Whether an object of this class has been made ready for compiled code."""
    return any(layout.cls is cls for layout in _PART_TYPES.values())


_BY_CLASS: dict[type, Any] = {
    float: types.float64,
    np.float64: types.float64,
    int: types.int64,
    np.int64: types.int64,
    bool: types.boolean,
    np.random.Generator: numba.typeof(np.random.default_rng(0)),
    dict: None,
}
_PART_TYPES: dict[tuple[Any, ...], PartType] = {}


def _part_type(part: object, seen: set[int]) -> PartType:
    blueprint = BLUEPRINTS.get(type(part))
    if blueprint is None:
        raise _unmarked(part)
    for internal in internals.MISSING:
        is_users = blueprint.sources is None
        if internal.features & (
            internals.PARTS | internals.ARITHMETIC if is_users else internals.PARTS
        ):
            raise _NeedsInterpreterError(f"has no {internal.name}", f"numba {numba.__version__}")
    if blueprint.assigned:
        # Each holder would get its own copy of a shared part, and their assignments would diverge.
        if (identity := id(part)) in seen:
            raise _NeedsInterpreterError(
                f"shares one changing {type(part).__name__} with another holder"
            )
        seen.add(identity)
    attributes = vars(part)
    if blueprint.constants:
        attributes = {name: getattr(part, name) for name in blueprint.constants} | attributes
    # This runs for every trial, so it looks up no type of numba's for a number or an array.
    marks: list[Any] = []
    try:
        for value in attributes.values():
            kind = type(value)
            if kind is np.ndarray and value.flags.carray and value.dtype.kind in "biufV":
                marks.append((value.dtype, value.ndim))
            elif kind is int and value.bit_length() > 63:
                raise _NeedsInterpreterError("is an integer of more than 64 bits")
            else:
                marks.append(kind if kind in _BY_CLASS else _field_type(value, seen))
    except _NeedsInterpreterError as error:
        error.place = error.place or f"{type(part).__name__}.{list(attributes)[len(marks)]}"
        raise
    key = (type(part), *attributes, *marks)
    if (layout := _PART_TYPES.get(key)) is None:
        fields = zip(attributes, map(_type_of_mark, marks), strict=True)
        usable = tuple((name, field) for name, field in fields if field is not None)
        layout = _PART_TYPES[key] = PartType(type(part), usable)
    return layout


def _type_of_mark(mark: Any) -> Any:
    if isinstance(mark, tuple):
        return types.Array(numba.from_dtype(mark[0]), mark[1], "C")
    return _BY_CLASS.get(mark, mark)


def _field_type(value: Any, seen: set[int]) -> Any:
    """None for a container that compiled code cannot use, which matters only if it tries."""
    if type(value) in BLUEPRINTS:
        return _part_type(value, seen)
    if isinstance(value, list | tuple) and value and hasattr(value[0], "__dict__"):
        kinds = {_part_type(item, seen) for item in value}
        if len(kinds) > 1:
            raise _NeedsInterpreterError(
                "holds objects that differ in class or in their attributes"
            )
        return PartListType(kinds.pop())
    if isinstance(value, list | dict | set):
        return None
    try:
        return numba.typeof(value)
    except (ValueError, numba.NumbaError):
        raise _unmarked(value) from None


def _unmarked(value: Any) -> _NeedsInterpreterError:
    if inspect.isfunction(value):
        return _NeedsInterpreterError(f"has the function {value.__name__}, which is not @compiled")
    return _NeedsInterpreterError(f"has the class {type(value).__name__}, which is not @compiled")
