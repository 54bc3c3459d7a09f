"""Matching the labels of pandas objects across the arguments of one call."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from regretlab.core.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])
Axes = str | tuple[Any, ...]

_ORDERS = "_labels"
_LONGEST_GROUP = 5


def labelled(**axes: Axes) -> Callable[[Function], Function]:
    """Name the axes of a function's arguments, as in `usage="orders resources"`.

    The first labelled argument along an axis sets the order of the others, and of the result. Other
    labels are an error. A tuple names the axes of each entry of an argument that is a tuple.
    """

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if not any(map(_holds_labels, (*arguments, *keywords.values()))):
                return function(*arguments, **keywords)
            bound = inspect.signature(function).bind(*arguments, **keywords)
            owner = bound.arguments.get("self")
            orders = {} if owner is None else vars(owner).setdefault(_ORDERS, {})
            for name, value in bound.arguments.items():
                if name in axes:
                    bound.arguments[name] = _aligned(name, value, axes[name], orders)
            return function(*bound.args, **bound.kwargs)

        return cast(Function, call)

    return decorate


def in_order(owner: object, value: Any, axis: str) -> Any:
    """`value`, with its last axis in the order of the first labels that `owner` got for it."""
    if not _is_pandas(value):
        return value
    orders = vars(owner).setdefault(_ORDERS, {})
    orders.setdefault(axis, ("an earlier call", value.axes[-1]))
    return _aligned("this call", value, axis, orders)


def was_labelled(owner: object) -> bool:
    return _ORDERS in vars(owner)


def has_labels(value: Any) -> bool:
    """Whether `value` is a pandas object with labels other than 0, 1, 2, ..."""
    return _is_pandas(value) and not all(map(_is_numbering, value.axes))


def _is_pandas(value: Any) -> bool:
    return hasattr(value, "iloc")


def _holds_labels(value: Any) -> bool:
    is_group = isinstance(value, tuple | list) and len(value) <= _LONGEST_GROUP
    return any(map(_holds_labels, value)) if is_group else _is_pandas(value)


def _is_numbering(labels: Any) -> bool:
    return np.array_equal(labels, np.arange(len(labels)))


def _aligned(name: str, value: Any, axes: Axes, orders: dict[str, tuple[str, Any]]) -> Any:
    if isinstance(axes, tuple):
        if not isinstance(value, tuple | list) or len(value) != len(axes):
            return value
        fields = getattr(value, "_fields", range(len(value)))
        entries = zip(fields, value, axes, strict=True)
        items = [_aligned(f"{name}.{field}", item, own, orders) for field, item, own in entries]
        return getattr(value, "_make", tuple)(items)
    if not _is_pandas(value):
        return value
    array = value.to_numpy()
    # As in broadcasting, a vector given for a table runs along the last axis.
    for place, axis in zip(reversed(range(value.ndim)), reversed(axes.split()), strict=False):
        labels = value.axes[place]
        owner, wanted = orders.setdefault(axis, (name, labels))
        if labels.equals(wanted) or len(labels) != len(wanted):
            continue  # The function itself refuses a wrong length.
        is_unique = labels.is_unique and wanted.is_unique
        if is_unique and (places := labels.get_indexer(wanted)).min() >= 0:
            array = array.take(places, axis=place)
        elif _is_numbering(wanted):
            orders[axis] = name, labels
        elif not _is_numbering(labels):
            strangers = labels.difference(wanted, sort=False).tolist()
            problem = f"only {name} has {strangers[0]!r}" if strangers else "some are repeated"
            raise InputError(
                f"the labels of the {axis} in {name} and in {owner} do not match: {problem}; "
                "to match by position, pass .to_numpy()"
            )
    return array
