"""The built-in studies and a user's own, in one namespace, and the choice of names from them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.layout import family_of, workflow_folder
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.schema import Claim, Experiment, Figure, PlacedError, StudyFile

_BUILT_IN = "config/studies"


class Catalogue:
    """Every known experiment, and every entry: a claim or a plain figure."""

    def __init__(self, study: Path | None = None) -> None:
        self.experiments: dict[str, Experiment] = {}
        self.entries: dict[str, Claim | Figure] = {}
        self._homes: dict[tuple[str, str], Document] = {}
        for path in sorted((workflow_folder() / _BUILT_IN).glob("*.yaml")):
            self._add(Document(path))
        is_built_in = study and any(
            study.resolve() == home.path.resolve() for home in self._homes.values()
        )
        self.study = study
        self.own = None if study is None else self._add(Document(study), is_known=bool(is_built_in))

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

    def _add(self, document: Document, is_known: bool = False) -> StudyFile:
        self._apply_extensions(document)
        study = document.validate(StudyFile)
        if is_known:
            return study
        sections: list[tuple[str, str, dict[str, Any], dict[str, Any]]] = [
            ("experiments", "experiments", study.experiments, self.experiments),
            ("claims", "entries", study.claims, self.entries),
            ("figures", "entries", study.figures, self.entries),
        ]
        for section, space, found, known in sections:
            for name, item in found.items():
                if name in known:
                    taken = f"this name is taken in {self._homes[space, name].path.name}"
                    raise document.error((section, name), taken)
                known[name] = item
                self._homes[space, name] = document
        return study

    def _apply_extensions(self, document: Document) -> None:
        experiments = document.data.get("experiments") if isinstance(document.data, dict) else None
        if not isinstance(experiments, dict):
            return
        bases = {
            name: home.data["experiments"][name]
            for (space, name), home in self._homes.items()
            if space == "experiments"
        }
        for name, own in experiments.items():
            if not isinstance(own, dict):
                continue
            if isinstance(parent := own.get("extends"), str):
                if parent not in bases:
                    message = unknown_name("experiment", parent, map(str, bases))
                    raise document.error(("experiments", name, "extends"), message)
                experiments[name] = _extended(bases[parent], own)
            bases[name] = experiments[name]


def _extended(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    # The base's other scales describe the base's sweep.
    dropped = ("smoke", "paper") if "sweep" in own else ()
    merged = {key: value for key, value in base.items() if key not in dropped} | own
    for key in ("let", "algorithms"):
        if isinstance(base.get(key), dict) and isinstance(own.get(key), dict):
            merged[key] = base[key] | own[key]
    own_variables = own["let"] if isinstance(own.get("let"), dict) else {}
    for scale in {"smoke", "paper"} - own.keys():
        # What the extension sets holds at every scale.
        if isinstance(inherited := merged.get(scale), dict) and isinstance(
            let := inherited.get("let", {}), dict
        ):
            kept = {key: value for key, value in inherited.items() if key not in own}
            merged[scale] = kept | {"let": {k: v for k, v in let.items() if k not in own_variables}}
    return merged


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
