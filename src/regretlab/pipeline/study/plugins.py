"""Turning a study's import paths into objects. A built-in family is a plug-in like any other."""

import contextlib
import copy
import functools
import importlib
import inspect
import pkgutil
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.sources import PACKAGE
from regretlab.pipeline.study.plan import Call


def allow_imports_beside(study: str | None, modules: str | None = None) -> None:
    """Let the modules in a study's folder be imported, or those in the folder that it names."""
    if study is not None and (folder := modules or str(Path(study).parent)) not in sys.path:
        # Last, so that a user's random.py cannot replace the standard one.
        sys.path.append(folder)
        # Python trusts bytecode after an edit that keeps the file's size and its second.
        sys.dont_write_bytecode = True


@contextlib.contextmanager
def importing_beside(study: Path, modules: str | None = None) -> Iterator[None]:
    """Allow a study's modules only inside the block, so another study may use the same names."""
    search_path, known = list(sys.path), set(sys.modules)
    allow_imports_beside(str(study), modules)
    try:
        yield
    finally:
        added = {Path(folder) for folder in sys.path if folder not in search_path}
        sys.path[:] = search_path
        for name in set(sys.modules) - known:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            # The depth tells the study's modules from those of an environment in its folder.
            if not added.isdisjoint(file.parents[: name.count(".") + 2]):
                del sys.modules[name]
        resolve.cache_clear()


@functools.cache
def resolve(path: str) -> Callable[..., Any]:
    """The class or function at an import path."""
    top, *rest = str(path).split(".")
    found = _import(top)
    _require_not_hidden(top, found)
    if found is None:
        modules = (module.name for module in pkgutil.iter_modules(sys.path[-1:]))
        raise InputError(unknown_name("module", top, ["regretlab", *modules]))
    for depth, name in enumerate(rest, start=1):
        owner, where = found, ".".join([top, *rest[: depth - 1]])
        found = _import(f"{where}.{name}") if _has_submodule(owner, name) else None
        found = found or getattr(owner, name, None)
        if found is None:
            public = (known for known in dir(owner) if not known.startswith("_"))
            raise InputError(f"in {where}: {unknown_name('name', name, public)}")
    if not callable(found):
        raise InputError(f"{path} is not a class or a function")
    return found  # type: ignore[no-any-return]


def build(value: Any) -> Any:
    """Turn the calls and files inside `value` into objects and paths."""
    if isinstance(value, list):
        return [build(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"file", "sha256"}:
        return Path(value["file"])
    if "use" not in value:
        return {key: build(item) for key, item in value.items()}
    filled = fill_in(value)
    return starter(filled.func, **filled.keywords) if is_started_by_owner(filled.func) else filled()


def starter(policy: Callable[..., Any], /, **parameters: Any) -> Callable[[Any, Any], Any]:
    """`start(setting, rng)`. A user's policy gets its own setting, so it cannot alter its score."""
    if getattr(policy, "__module__", "").partition(".")[0] == PACKAGE.name:
        return functools.partial(policy, **parameters)
    return lambda setting, rng: policy(copy.deepcopy(setting), rng, **parameters)


def fill_in(call: Call) -> "functools.partial[Any]":
    """The class or function of `call` with its parameters filled in, not yet called."""
    parameters = {name: build(value) for name, value in call.items() if name != "use"}
    return functools.partial(resolve(call["use"]), **parameters)


@functools.cache
def is_started_by_owner(target: Callable[..., Any]) -> bool:
    return list(inspect.signature(target).parameters)[:2] == ["setting", "rng"]


def takes_checkpoints(trial: Callable[..., Any]) -> bool:
    return "checkpoints" in inspect.signature(trial).parameters


def _require_not_hidden(name: str, module: Any) -> None:
    own = Path(sys.path[-1]) / f"{name}.py"
    if module and own.is_file() and Path(getattr(module, "__file__", None) or "") != own:
        raise InputError(f"Python already has a module named {name!r}; rename {own}")


def _has_submodule(owner: Any, name: str) -> bool:
    return hasattr(owner, "__path__") and name not in vars(owner)


def _import(module: str) -> Any:
    """None if there is no such module; an error with the user's line if it fails to load."""
    try:
        return importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == module:
            return None
        frames = traceback.extract_tb(error.__traceback__)
        # The module's own line says more than one deep inside a library that it called.
        own = [frame for frame in frames if frame.name == "<module>"][:1]
        place = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in own)
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"importing {module} raised {cause}{place}") from None
