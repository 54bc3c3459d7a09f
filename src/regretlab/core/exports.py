"""The families, and the names in their `claims` packages, which are imported on first use."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

FAMILIES = ("choice", "fisher", "games", "greedy", "olp", "pricing")


def claims_on_demand(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for `module`, by which `games.Rivals` is `games.claims.Rivals`.

    Users' studies name such things through the family, and must keep resolving.
    """
    claims = ".".join([*module.split(".")[:2], "claims"])

    def look_up(name: str) -> Any:
        if not name.startswith("_") and hasattr(package := import_module(claims), name):
            return getattr(package, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return look_up
