"""An object and all that it holds, as JSON.

Plain numbers and texts stand for themselves. Anything else is a list: its kind, then its contents.
Those are numbered as they are met, and one that is met again is `["same", number]`. So parts that
share an array or a generator share it again when they are read. Classes and functions are only
named, as `module:name`.
"""

import base64
import inspect
import zlib
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.core.errors import InputError
from regretlab.core.exports import FAMILIES

COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
BIT_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")


def encode(value: Any, place: str) -> Any:
    """`place` is what an error calls the value."""
    return _Encoder().encode(value, place)


def is_built_in(module: str) -> bool:
    return module.split(".")[:2] in (["regretlab", family] for family in FAMILIES)


class _Encoder:
    def __init__(self) -> None:
        # Holding each value keeps its id from being given to another.
        self.met: dict[int, tuple[int, Any]] = {}

    def encode(self, value: Any, place: str) -> Any:
        if value is None or type(value) in (bool, int, float, str):
            return value
        if id(value) in self.met:
            return ["same", self.met[id(value)][0]]
        self.met[id(value)] = len(self.met), value
        if found := self.container(value, place) or self.numpy(value, place):
            return found
        if type(value) is bytes:
            return ["bytes", _packed(value)]
        is_pandas = type(value).__module__.split(".")[0] == "pandas"
        if is_pandas and hasattr(value, "get_indexer"):
            return ["labels", self.encode(value.tolist(), place)]
        if is_pandas and type(value).__name__ == "Timestamp":
            return ["time", value.isoformat()]
        if _is_definition(value):
            return ["definition", _name(value)]
        if _is_plain(type(value)):
            attributes = vars(value).items()
            state = {name: self.encode(each, f"{place}.{name}") for name, each in attributes}
            return ["object", _name(type(value)), state]
        raise InputError(
            f"cannot save {place}, which is a {type(value).__name__}; hold numbers, arrays, NumPy "
            "generators, containers of those, named functions or plain objects"
        )

    def container(self, value: Any, place: str) -> list[Any] | None:
        kind = type(value)
        if kind is dict:
            pairs = [[self.encode(each, place) for each in pair] for pair in value.items()]
            return ["dict", pairs]
        if kind is deque:
            return ["deque", [self.encode(item, place) for item in value], value.maxlen]
        if kind in COLLECTIONS.values():
            return [kind.__name__, [self.encode(item, place) for item in value]]
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            fields = value._asdict().items()
            state = {name: self.encode(each, f"{place}.{name}") for name, each in fields}
            return ["record", _name(kind), state]
        return None

    def numpy(self, value: Any, place: str) -> list[Any] | None:
        if type(value) is np.random.Generator:
            bits: Any = value.bit_generator
            if type(bits).__name__ in BIT_GENERATORS and bits.seed_seq is not None:
                return ["generator", self.encode((bits.seed_seq.state, bits.state), place)]
        if isinstance(value, np.generic) and not value.dtype.hasobject:
            return ["scalar", self.encode(np.array(value), place)]
        if type(value) is not np.ndarray or value.dtype.hasobject:
            return None
        dtype = self.encode(np.lib.format.dtype_to_descr(value.dtype), place)
        layout = [dtype, value.shape, value.flags.writeable]
        owner = _owner(value)
        if owner is value or not (owner.flags.forc and value.size):
            order: Any = "F" if np.isfortran(value) else "C"
            return ["array", *layout, order, _packed(value.tobytes(order))]
        offset = value.ctypes.data - owner.ctypes.data
        return ["view", *layout, self.encode(owner, place), offset, value.strides]


def _owner(array: NDArray[Any]) -> NDArray[Any]:
    while type(array.base) is np.ndarray:
        array = array.base
    return array


def _packed(content: bytes) -> str:
    """Compressed and as text. A policy's room for future arrivals is mostly zeros."""
    return base64.b64encode(zlib.compress(content, 1)).decode()


def _name(definition: Any) -> str:
    return f"{definition.__module__}:{definition.__qualname__}"


def _is_definition(value: Any) -> bool:
    """A class, or a function that its name pins down."""
    function = getattr(value, "py_func", value)
    if inspect.isfunction(function):
        return function.__name__ != "<lambda>" and not function.__closure__
    return isinstance(value, type)


def _is_plain(kind: type) -> bool:
    """Whether an object of this class is no more than its attributes."""
    if is_built_in(kind.__module__):
        return True
    try:
        blank: Any = object.__new__(kind)
    except TypeError:
        return False
    has_slots = any(vars(base).get("__slots__") for base in kind.__mro__)
    return hasattr(blank, "__dict__") and not has_slots
