"""Objects from what `encoding` wrote. No constructor runs, and nothing in the file is evaluated.

A name must be that of a family's own class or function, or of one that the caller hands over.
"""

import base64
import zlib
from collections import deque
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.states.encoding import BIT_GENERATORS, COLLECTIONS, is_built_in


def decode(state: Any, path: Path, own: Iterable[Any] = ()) -> Any:
    """`own` holds the user's classes and functions, and `path` is for errors."""
    decoder = _Decoder(path, own)
    try:
        return decoder.decode(state)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        pass  # The error could carry the file's secret contents.
    raise InputError(f"{path} is damaged")


class _Decoder:
    def __init__(self, path: Path, own: Iterable[Any]) -> None:
        self.path = path
        self.own: dict[str, Any] = {}
        for definition in own:
            if not hasattr(definition, "__qualname__"):
                raise InputError(f"restore takes classes and functions, not {definition!r:.80}")
            # The name alone serves too, since a script's module differs when it is imported.
            self.own[definition.__qualname__] = definition
            self.own[f"{definition.__module__}:{definition.__qualname__}"] = definition
        self.count = 0
        self.met: dict[int, Any] = {}

    def decode(self, node: Any) -> Any:
        if not isinstance(node, list):
            return node
        if node[0] == "same":
            return self.met[node[1]]
        number, self.count = self.count, self.count + 1
        self.met[number] = self.build(node, number)
        return self.met[number]

    def build(self, node: list[Any], number: int) -> Any:
        """What could hold itself is noted before it is filled."""
        made: Any
        match node:
            case ["object", name, state]:
                kind = self.definition(name)
                made = self.met[number] = (
                    kind if is_built_in(kind.__module__) else object
                ).__new__(kind)
                vars(made).update({key: self.decode(each) for key, each in state.items()})
            case ["dict", pairs]:
                made = self.met[number] = {}
                made.update((self.decode(key), self.decode(each)) for key, each in pairs)
            case ["list", items]:
                made = self.met[number] = []
                made.extend(map(self.decode, items))
            case ["deque", items, limit]:
                made = self.met[number] = deque(maxlen=limit)
                made.extend(map(self.decode, items))
            case ["record", name, state]:
                kind = self.definition(name)
                fields = {key: self.decode(each) for key, each in state.items()}
                made = kind._make(fields[key] for key in kind._fields)
            case ["array" | "view", *_]:
                made = self.array(*node)
            case ["scalar", array]:
                made = self.decode(array)[()]
            case ["generator", state]:
                made = _generator(*self.decode(state))
            case ["definition", name]:
                made = self.definition(name)
            case ["bytes", text]:
                made = _unpacked(text)
            case ["labels", items]:
                made = import_module("pandas").Index(self.decode(items))
            case ["time", text]:
                made = import_module("pandas").Timestamp(text)
            case _:
                made = COLLECTIONS[node[0]](map(self.decode, node[1]))
        return made

    def array(self, kind: str, described: Any, shape: Any, is_writeable: bool, *rest: Any) -> Any:
        dtype = np.lib.format.descr_to_dtype(self.decode(described))
        if dtype.hasobject:
            raise TypeError("bytes must not become pointers")
        if kind == "array":
            order, text = rest
            made = np.frombuffer(_unpacked(text), dtype).reshape(shape, order=order).copy(order)
        else:
            owner, offset, strides = rest
            # NumPy refuses a view that reaches outside its owner.
            made = np.ndarray(shape, dtype, self.decode(owner), offset, strides)
        if not is_writeable:
            made.flags.writeable = False
        return made

    def definition(self, name: str) -> Any:
        module, _, short = name.partition(":")
        if not is_built_in(module):
            if found := self.own.get(name) or self.own.get(short):
                return found
            raise InputError(
                f"{self.path} needs your {short}; pass it, as in restore(path, {short})"
            )
        try:
            found = getattr(import_module(module), short)
        except (ImportError, AttributeError):
            found = None
        if getattr(found, "__module__", None) != module:
            raise InputError(f"{self.path} needs {module}.{short}, which this regretlab lacks")
        return found


def _generator(seed: dict[str, Any], state: dict[str, Any]) -> np.random.Generator:
    """The seed fixes the generators that it will spawn."""
    kinds = {name: getattr(np.random, name) for name in BIT_GENERATORS}
    bits = kinds[state["bit_generator"]](np.random.SeedSequence(**seed))
    bits.state = state
    return np.random.Generator(bits)


def _unpacked(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))
