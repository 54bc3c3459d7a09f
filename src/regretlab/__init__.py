"""Online algorithms, and a pipeline that checks the convergence rates claimed for them.

Everything here loads on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from regretlab.core.exports import FAMILIES as _FAMILIES
from regretlab.core.interpreter import collector_paused
from regretlab.core.version import __version__ as __version__

if TYPE_CHECKING:
    from regretlab.checking import check as check
    from regretlab.checking import measure as measure
    from regretlab.core.errors import FailedRunError as FailedRunError
    from regretlab.core.errors import InputError as InputError
    from regretlab.core.errors import RegretlabWarning as RegretlabWarning
    from regretlab.jit.compiling import compiled as compiled
    from regretlab.jit.rounds import play as play
    from regretlab.pipeline.results import load_results as load_results
    from regretlab.pipeline.results import reproduce as reproduce
    from regretlab.pipeline.study.bundle import SNAKEFILE as SNAKEFILE
    from regretlab.saving import restore as restore
    from regretlab.saving import save as save

_HOMES = {
    "FailedRunError": "core.errors",
    "InputError": "core.errors",
    "RegretlabWarning": "core.errors",
    "SNAKEFILE": "pipeline.study.bundle",
    "check": "checking",
    "compiled": "jit.compiling",
    "play": "jit.rounds",
    "load_results": "pipeline.results",
    "measure": "checking",
    "reproduce": "pipeline.results",
    "restore": "saving",
    "save": "saving",
}
__all__ = list(_HOMES)


@collector_paused()  # Importing numba makes many objects, and little garbage.
def __getattr__(name: str) -> Any:
    if name in _FAMILIES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*_FAMILIES, *_HOMES])
