"""Refusing a built-in object whose sizes were changed after it was made.

Its constructor checked that they fit each other, and its machine code checks no index.
"""

import functools
from typing import Any

import numpy as np

from regretlab.core.errors import InputError

_AS_MADE = "_as_made"
_OBJECTS: dict[type, Any] = {}


def remember_sizes(cls: Any, blueprint: Any) -> None:
    """Have each object of exactly this class keep the attributes that its constructor gave it."""
    construct = cls.__init__
    if construct is object.__init__:
        return

    @functools.wraps(construct)
    def initialise(self: Any, *arguments: Any, **keywords: Any) -> None:
        construct(self, *arguments, **keywords)
        if type(self) is cls:
            vars(self)[_AS_MADE] = vars(self).copy()

    cls.__init__ = initialise
    _OBJECTS[cls] = blueprint


def require_sizes_kept(part: object) -> None:
    """Check `part`, and the built-in objects that it holds."""
    attributes = getattr(part, "__dict__", {})
    for name, made in attributes.get(_AS_MADE, attributes).items():
        value: Any = attributes.get(name)
        if value is not made:
            _require_same_size(part, name, value, made)
        kind = type(value)
        if kind in _OBJECTS:
            require_sizes_kept(value)
        elif kind is list and value and type(value[0]) in _OBJECTS:
            for item in value:
                require_sizes_kept(item)


def _require_same_size(part: object, name: str, value: Any, made: Any) -> None:
    if name in _OBJECTS[type(part)].assigned or isinstance(made, float):
        is_same = getattr(value, "shape", ()) == getattr(made, "shape", ())
    else:
        is_same = _size(value) == _size(made)
    if not is_same:
        owner = type(part).__name__
        raise InputError(f"{owner}.{name} no longer fits the rest of it; make a new {owner}")


def _size(value: Any) -> Any:
    """All that an index could come from. Whole numbers count, and fractions do not."""
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes() if value.dtype.kind in "iuV" else None
    if isinstance(value, list | tuple):
        return [_size(item) for item in value]
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return int(value)
    if made := getattr(value, _AS_MADE, None):
        return {name: size for name, each in made.items() if (size := _size(each)) is not None}
    return None
