"""Which source files a job's result depends on, found without running them."""

import ast
import functools
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from regretlab.core.sources import PACKAGE, digest_sources
from regretlab.pipeline.plan import Code

_PIPELINE = PACKAGE / "pipeline"
_STAGES = _PIPELINE / "stages"
_RUNNER = [PACKAGE / "core", _PIPELINE / "plugins.py", _PIPELINE / "streams.py"]
_READER = [PACKAGE / "verdicts", _PIPELINE / "measurements.py", _PIPELINE / "evidence.py"]
_STAGE_PLACES = {
    "generate": [*_RUNNER, _STAGES / "generate.py"],
    "simulate": [*_RUNNER, _STAGES / "generate.py", _STAGES / "simulate.py"],
    "aggregate": [_STAGES / "aggregate.py"],
    "judge": [*_READER, _STAGES / "judge.py"],
    "plot": [*_READER, PACKAGE / "report", _STAGES / "plot.py"],
    "report": [PACKAGE / "report", _STAGES / "report.py"],
}
_LIBRARIES = {Path(sysconfig.get_path(kind)).resolve() for kind in ("purelib", "platlib")}


class CodeFinder:
    """Finds and digests the code behind jobs, reading each set of files once."""

    def __init__(self) -> None:
        self._digest = functools.cache(digest_sources)
        self._imports = functools.cache(_imported_places)

    def code(self, stage: str, import_paths: Iterable[str] = (), files: Iterable[str] = ()) -> Code:
        """A stage's own code, these data files, and what these paths name or import in turn.

        Installed libraries are left out: an upgrade reruns nothing, and versions are recorded.
        """
        places = {*_STAGE_PLACES[stage], *map(Path, files)}
        waiting = [place for path in import_paths if (place := _place_of(path))]
        while waiting:
            if (place := waiting.pop()) not in places:
                places.add(place)
                if not place.is_relative_to(PACKAGE):
                    waiting += self._imports(place)
        ordered = tuple(sorted(places))
        return Code(places=list(map(str, ordered)), digest=self._digest(ordered))


def values_of(key: str, value: Any) -> Iterator[str]:
    """Each import path (`use`) or data file (`file`) inside a call."""
    if isinstance(value, dict):
        if key in value and (key != "file" or "sha256" in value):
            yield str(value[key])
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from values_of(key, item)


def _place_of(path: str) -> Path | None:
    """A built-in family's folder, or the file or folder of any other top-level module."""
    top, _, rest = path.partition(".")
    if top == PACKAGE.name:
        return PACKAGE / family if (PACKAGE / (family := rest.partition(".")[0])).is_dir() else None
    # find_spec on a dotted name would import its parents.
    spec = find_spec(top) if top.isidentifier() and top not in sys.stdlib_module_names else None
    if spec is None:
        return None
    places = spec.submodule_search_locations or [spec.origin or ""] * spec.has_location
    return next((Path(place).resolve() for place in places if place), None)


def _imported_places(place: Path) -> list[Path]:
    names = set()
    for file in place.rglob("*.py") if place.is_dir() else [place]:
        source = file.read_bytes()
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except (SyntaxError, ValueError):
            continue  # Importing it reports this, with the line.
        for node in nodes:
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
        if PACKAGE.name in names:
            # After a bare import, any attribute may be a family.
            names |= {f"{PACKAGE.name}.{word.decode()}" for word in re.findall(rb"\.(\w+)", source)}
    found = filter(None, map(_place_of, names - {PACKAGE.name}))
    return [
        imported
        for imported in found
        if imported.is_relative_to(PACKAGE) or _LIBRARIES.isdisjoint(imported.parents)
    ]
