"""The built-in studies and a user's own, in one namespace, and the choice of names from them."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.study.bundle import workflow_folder
from regretlab.pipeline.study.declarations import Declarations
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.grids import file_name
from regretlab.pipeline.study.plan import VARIANT_SIGN, Description, family_of, original_of
from regretlab.pipeline.study.schema.claims import Claim
from regretlab.pipeline.study.schema.fields import PlacedError
from regretlab.pipeline.study.variants import varied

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
        self.variants: dict[str, tuple[str, list[str]]] = {}
        """The original and the changes of each entry that `vary` has made."""
        self.own = None if study is None else declared.add(Document(study), is_known)

    def select(self, names: Sequence[str]) -> list[str]:
        """The entries with these names, families or tags. No names mean the whole study."""
        if not names:
            own = self.own and {*self.own.claims, *self.own.figures}
            return [name for name in self.entries if own is None or original_of(name) in own]
        selectors = {
            name: {name, family_of(name), *entry.tags} for name, entry in self.entries.items()
        }
        known = set().union(*selectors.values())
        for name in names:
            if name not in known:
                raise InputError(unknown_name("claim, family or tag", name, known))
        return [name for name, matches in selectors.items() if not matches.isdisjoint(names)]

    def vary(self, name: str, changes: list[str]) -> str:
        """Add a copy of an entry with these changes, and return its name."""
        entry, suffix = self.entries[name], f"{VARIANT_SIGN}{file_name(','.join(changes))}"
        if (base := self.experiments.get(entry.experiment)) is None:
            raise InputError(unknown_name("experiment", entry.experiment, self.experiments))
        changed, experiment = varied(entry, base, changes, entry.experiment + suffix)
        self.entries[name + suffix], self.variants[name + suffix] = changed, (name, changes)
        self._homes["entries", name + suffix] = self._homes["entries", name]
        if experiment:
            self.experiments[changed.experiment] = experiment
            self._homes["experiments", changed.experiment] = self._homes[
                "experiments", entry.experiment
            ]
        return name + suffix

    def add_variants(self, stored: Iterable[Description]) -> None:
        """Make the variants that a folder holds again."""
        for found in stored:
            if found.original is not None and found.original in self.entries:
                with suppress(InputError):  # Its original has changed so that it no longer applies.
                    self.vary(found.original, found.changes)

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
        raise document.error(
            (section, original_of(name), *getattr(error, "keys", ())), str(error)
        ) from None


@contextmanager
def at(*keys: str | int) -> Iterator[None]:
    """Note that errors raised inside belong under these keys."""
    try:
        yield
    except InputError as error:
        raise PlacedError((*keys, *getattr(error, "keys", ())), str(error)) from None


@contextmanager
def placing_instance(name: str) -> Iterator[None]:
    """Place errors inside that are about the key `instance` under its name in `instances`."""
    try:
        yield
    except PlacedError as error:
        if name and error.keys[:1] == ("instance",):
            raise PlacedError(("instances", name, *error.keys[1:]), str(error)) from None
        raise PlacedError(error.keys, f"{error} (on {name})" if name else str(error)) from None
