"""The files that a job really imported and opened, and whether they have changed since.

Python's audit hook reports each file that the process opens and each folder that it lists.
Installed libraries are left out: an upgrade reruns nothing, and versions are recorded.
"""

import contextlib
import functools
import hashlib
import os
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from regretlab.core.errors import RegretlabError
from regretlab.core.files import cache_folder
from regretlab.core.sources import PACKAGE

ABSENT = "absent"

_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_SYSTEM = (
    "/dev",
    "/proc",
    "/sys",
    "/etc",
    "/usr/share",
    os.path.realpath(sysconfig.get_path("stdlib")),
)
_FILE_EVENTS = {"open", "os.rename", "sqlite3.connect", "os.listdir", "os.scandir"}
_NOT_LISTED = ("__pycache__", "results", "figures")
# A job's import path has no entry for the script or the working folder.
_IMPORT_PATH = list(filter(Path.is_absolute, map(Path, sys.path[not sys.flags.safe_path :])))


class _Recorder:
    """An audit hook cannot be removed, so a process has one, and it is switched on and off."""

    def __init__(self) -> None:
        self.is_installed = self.is_on = False
        self.read: dict[Path, str] = {}
        """Each file's digest when it was first read, so it describes what is in memory."""
        self.seen: set[str] = set()
        self.written: set[Path] = set()
        self.modules: set[str] = set()

    def start(self) -> None:
        if not self.is_installed:
            sys.addaudithook(_hear)
        if not self.is_on:
            self.is_installed = self.is_on = True
            self.note_modules()

    def forget(self) -> None:
        self.is_on, self.read, self.seen, self.written = False, {}, set(), set()
        self.modules = set()

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, mode, flags = arguments
            # os.open has no mode, and may be given a name inside a folder that it does not report.
            if mode is not None or flags & _WRITING or os.access(name, os.F_OK):
                self._note(name, is_written=bool(flags & _WRITING))
        elif event == "os.rename":
            self._note(arguments[1], is_written=True)
        elif event == "sqlite3.connect":
            self._note(arguments[0])
        else:
            # The import system lists every folder that it searches.
            caller = sys._getframe(2).f_globals.get("__name__", "")
            if "importlib" not in caller:
                self._note(arguments[0] or ".")

    def note_modules(self) -> None:
        """Record the modules that were loaded before the hook, or without Python's `open`."""
        # In a fork, looking at a module copies its pages, so each is looked at once.
        names = sys.modules.keys() - self.modules
        self.modules |= names
        for file in _module_files(names):
            self._note(file)

    def _note(self, name: Any, is_written: bool = False) -> None:
        if not isinstance(name, str | bytes | os.PathLike):
            return
        if is_written:
            self.written.add(Path(os.fsdecode(name)))
        elif (text := os.fsdecode(name)) not in self.seen:
            self.seen.add(text)
            if text.endswith(".pyc"):
                with contextlib.suppress(ValueError):
                    text = source_from_cache(text)
            if is_source(text) and (path := Path(text)) not in self.read:
                self.read[path] = digest_of(path)
                _name_in_package(path.absolute())  # Once, for all the jobs that fork from here.


_recorder = _Recorder()
start_recording = _recorder.start
note_modules = _recorder.note_modules


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    """Every call of `id` comes here too, and Python calls a function sooner than a method."""
    if event in _FILE_EVENTS and _recorder.is_on:
        _recorder.hear(event, arguments)


@contextlib.contextmanager
def recording() -> Iterator[None]:
    """Record the files of one job."""
    start_recording()
    try:
        yield
    finally:
        _recorder.forget()


def digest_of(path: Path) -> str:
    """The digest of a file's bytes, or of the names in a folder. This reading is not recorded."""
    with _unrecorded():
        try:
            if path.is_dir():
                names = sorted(each.name for each in path.iterdir())
                kept = [name for name in names if name[0] != "." and name not in _NOT_LISTED]
                return hashlib.sha256(ascii(kept).encode()).hexdigest()[:32]
            if path.is_file():
                with path.open("rb") as file:
                    return hashlib.file_digest(file, "sha256").hexdigest()[:32]
        except OSError:
            pass
    return ABSENT


class Sources:
    """Names files from the place that they move with, so that a copied project stays true.

    The places are this package, the import path, the output folder and the study's folder.
    """

    def __init__(self, study: str | None, folder: Path) -> None:
        self._folder = folder
        self._study_folder = Path(study).parent if study else folder.resolve()
        self._digest = functools.cache(lambda name: digest_of(self._path_of(name)))

    def used(self, modules: Collection[str] | None) -> dict[str, str]:
        """What this process has read. With None for `modules`, only this package's files count.

        `modules` are those that the study names, which count even if they are installed.
        """
        _recorder.note_modules()
        names = [
            name for name in list(sys.modules) if modules and name.partition(".")[0] in modules
        ]
        named = {Path(file): digest_of(Path(file)) for file in _module_files(names)}
        results = (self._folder / "results").resolve()
        written = {path.absolute() for path in _recorder.written}
        used = {}
        for path, digest in (named | _recorder.read).items():
            name = self._name_of(path)
            is_made_here = path.suffix != ".py" and path.absolute() in written
            if not name.startswith("regretlab:") and (
                modules is None or is_made_here or path.resolve().is_relative_to(results)
            ):
                continue
            if (now := digest_of(path)) == digest:
                used[name] = digest
            elif now != ABSENT or path.suffix == ".py":  # Otherwise it was a scratch file.
                raise edited_error(name)
        return dict(sorted(used.items()))

    def changed(self, recorded: Mapping[str, str]) -> str | None:
        """The first of these files that is no longer as it was."""
        return next((name for name, was in recorded.items() if self._digest(name) != was), None)

    def _name_of(self, path: Path) -> str:
        if name := _name_in_package(path.absolute()):
            return name
        real = path.resolve()
        if not path.is_absolute():
            # numba opens the modules that it compiles once more, by a relative path.
            if real not in _recorder.read:
                return f"out:{path}"
            path = real
        # A link is kept, because it may be pointed elsewhere. But ".." after one is not its parent.
        path = real if ".." in path.parts else path
        for entry in _IMPORT_PATH:
            if path.is_relative_to(entry):
                name = f"import:{path.relative_to(entry)}"
                if self._path_of(name) == path:
                    return name
        return f"study:{os.path.relpath(path, self._study_folder)}"

    def _path_of(self, name: str) -> Path:
        place, _, rest = name.partition(":")
        if place == "import":
            return next(
                filter(Path.exists, (entry / rest for entry in _IMPORT_PATH)), Path(os.devnull)
            )
        return {"regretlab": PACKAGE, "out": self._folder, "study": self._study_folder}[
            place
        ] / rest


def merged(recordings: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """The files of several jobs, which must all have read the same contents."""
    union: dict[str, str] = {}
    for recorded in recordings:
        for name, digest in recorded.items():
            if union.setdefault(name, digest) != digest:
                raise edited_error(name)
    return union


def shown(name: str) -> str:
    return name.replace("regretlab:", "regretlab/", 1).rpartition(":")[2]


def edited_error(name: str) -> RegretlabError:
    return RegretlabError(f"{shown(name)} was edited during the run; run the same command again")


@contextlib.contextmanager
def _unrecorded() -> Iterator[None]:
    was_on, _recorder.is_on = _recorder.is_on, False
    try:
        yield
    finally:
        _recorder.is_on = was_on


def _module_files(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        # A lazy module would load itself if it were asked for the attribute.
        file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
        if isinstance(file, str):
            yield file


@functools.cache
def _name_in_package(path: Path) -> str | None:
    real = path.resolve()
    return f"regretlab:{real.relative_to(PACKAGE)}" if real.is_relative_to(PACKAGE) else None


@functools.cache
def is_source(file: str) -> bool:
    """Whether a file is this package's or a user's, and not a library's or the system's."""
    real = Path(os.path.realpath(file))
    if "__pycache__" in real.parts:
        return False
    if real.is_relative_to(PACKAGE):
        return True
    return _LIBRARY_FOLDERS.isdisjoint(real.parts) and not any(
        real.is_relative_to(place) for place in (*_SYSTEM, str(cache_folder().resolve()))
    )
