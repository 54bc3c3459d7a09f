"""Saying, once for each class, why a user's `@compiled` class runs as plain Python."""

import inspect
import itertools
import warnings
from collections.abc import Iterator
from typing import Any

from regretlab.core.errors import RegretlabWarning
from regretlab.jit.compiling import BLUEPRINTS
from regretlab.jit.native.layouts import has_layout, obstacle_in

# A plain object can lead anywhere, such as to a table of a million rows.
_MOST_LEVELS = 5
_MOST_ITEMS = 100
_MOST_OBJECTS = 2000
_explained: set[type] = set()


def warn_if_marked(run: object) -> None:
    """`run` is about to be interpreted. Warn about each class of a user's that is @compiled."""
    if any(map(_awaits_explanation, BLUEPRINTS)):
        for part in itertools.islice(_within(run), _MOST_OBJECTS):
            if _awaits_explanation(type(part)):
                _warn(type(part), obstacle_in(run), stacklevel=4)


def warn_unless_played(policy: object) -> None:
    """A trial has ended. Warn if it called the methods of the class `policy` by itself."""
    if isinstance(policy, type) and _awaits_explanation(policy) and not has_layout(policy):
        _warn(policy, "the trial calls it from Python, and not through regretlab.play", 3)


def _awaits_explanation(cls: type) -> bool:
    return cls in BLUEPRINTS and BLUEPRINTS[cls].sources is None and cls not in _explained


def _warn(cls: type, cause: str, stacklevel: int) -> None:
    _explained.add(cls)
    message = f"{cls.__name__} is marked @compiled but runs as plain Python, because {cause}"
    warnings.warn(message, RegretlabWarning, stacklevel)


def _within(run: object) -> Iterator[object]:
    """`run` and what it holds, the nearest first."""
    level = [run]
    for _ in range(_MOST_LEVELS):
        following: list[object] = []
        for holder in level:
            yield holder
            following += itertools.islice(_held_by(holder), _MOST_ITEMS)
        level = following


def _held_by(holder: object) -> Any:
    if isinstance(holder, list | tuple):
        return holder
    if inspect.ismodule(holder) or isinstance(holder, type):
        return ()
    return (holder if isinstance(holder, dict) else getattr(holder, "__dict__", {})).values()
