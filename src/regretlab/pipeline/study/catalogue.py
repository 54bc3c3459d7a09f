"""The built-in studies and a user's own, in one namespace, and the choice of names from them."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.store.layout import family_of, workflow_folder
from regretlab.pipeline.study.declarations import Declarations
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.schema import Claim, PlacedError

_BUILT_IN = "config/studies"


class Catalogue:
    """Every known experiment, and every entry: a claim or a plain figure."""

    def __init__(self, study: Path | None = None) -> None:
        paths = sorted((workflow_folder() / _BUILT_IN).glob("*.yaml"))
        declared = _built_in(tuple((path, path.read_bytes()) for path in paths)).copy()
        self.experiments, self.entries = declared.experiments, declared.entries
        self._homes = declared.homes
        is_known = study is not None and study.resolve() in map(Path.resolve, paths)
        self.study = study
        self.own = None if study is None else declared.add(Document(study), is_known)

    def select(self, names: Sequence[str]) -> list[str]:
        """The entries with these names, families or tags. No names mean the whole study."""
        if not names:
            return [*self.own.claims, *self.own.figures] if self.own else list(self.entries)
        selectors = {
            name: {name, family_of(name), *entry.tags} for name, entry in self.entries.items()
        }
        known = set().union(*selectors.values())
        for name in names:
            if name not in known:
                raise InputError(unknown_name("claim, family or tag", name, known))
        return [name for name, matches in selectors.items() if not matches.isdisjoint(names)]

    def study_of(self, entry: str) -> str | None:
        """The user's file that declares an entry; None for a built-in one."""
        path = self._homes["entries", entry].path.resolve()
        return None if path.parent == (workflow_folder() / _BUILT_IN).resolve() else str(path)

    def folder_of(self, experiment: str) -> Path:
        """The folder in which an experiment's modules and files are looked for."""
        return self._homes["experiments", experiment].path.resolve().parent

    @contextmanager
    def placing_experiment(self, name: str) -> Iterator[None]:
        """Give errors raised inside the file, line and keys of this experiment."""
        with _placing(self._homes["experiments", name], "experiments", name):
            yield

    @contextmanager
    def placing_entry(self, name: str) -> Iterator[None]:
        """Give errors raised inside the file, line and keys of this claim or figure."""
        section = "claims" if isinstance(self.entries[name], Claim) else "figures"
        with _placing(self._homes["entries", name], section, name):
            yield


@functools.lru_cache(maxsize=1)
def _built_in(files: tuple[tuple[Path, bytes], ...]) -> Declarations:
    """Checking these takes longer than the rest of a plan, so it is done once for each content."""
    declared = Declarations()
    for path, _ in files:
        declared.add(Document(path))
    return declared


@contextmanager
def _placing(document: Document, section: str, name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise document.error((section, name, *getattr(error, "keys", ())), str(error)) from None


@contextmanager
def at(*keys: str | int) -> Iterator[None]:
    """Note that errors raised inside belong under these keys."""
    try:
        yield
    except InputError as error:
        raise PlacedError((*keys, *getattr(error, "keys", ())), str(error)) from None
