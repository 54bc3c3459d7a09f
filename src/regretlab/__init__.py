"""Online algorithms, and a pipeline that checks the convergence rates claimed for them.

Everything here loads on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from regretlab.checking import check as check
    from regretlab.core.compiling import compiled as compiled
    from regretlab.core.errors import InputError as InputError

_FAMILIES = ("choice", "fisher", "games", "greedy", "olp", "pricing")
_HOMES = {
    "InputError": "core.errors",
    "check": "checking",
    "compiled": "core.compiling",
}


def __getattr__(name: str) -> Any:
    if name in _FAMILIES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*_FAMILIES, *_HOMES])
