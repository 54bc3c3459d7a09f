"""What several studies declare. An experiment or a claim may extend any that came before it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from regretlab.core.errors import unknown_name
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.merging import extended_claim, extended_experiment
from regretlab.pipeline.study.schema.claims import Claim, Figure
from regretlab.pipeline.study.schema.experiments import Experiment
from regretlab.pipeline.study.schema.files import StudyFile

Merge = Callable[[dict[str, Any], dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Declarations:
    experiments: dict[str, Experiment] = field(default_factory=dict)
    entries: dict[str, Claim | Figure] = field(default_factory=dict)
    homes: dict[tuple[str, str], Document] = field(default_factory=dict)
    """The file of each, by "experiments" or "entries" and its name."""

    def copy(self) -> "Declarations":
        return Declarations(dict(self.experiments), dict(self.entries), dict(self.homes))

    def add(self, document: Document, is_known: bool = False) -> StudyFile:
        """Check a study, and enter its names unless it `is_known` already."""
        self._apply_extensions(document, "experiments", extended_experiment)
        self._apply_extensions(document, "claims", extended_claim)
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
                    taken = f"this name is taken in {self.homes[space, name].path.name}"
                    raise document.error((section, name), taken)
                if space == "entries" and not item.topic:
                    item = item.model_copy(update={"topic": study.topic})
                known[name] = item
                self.homes[space, name] = document
        return study

    def _apply_extensions(self, document: Document, section: str, merge: Merge) -> None:
        declared = document.data.get(section) if isinstance(document.data, dict) else None
        if not isinstance(declared, dict):
            return
        bases = {
            name: home.data[section][name]
            for (_, name), home in self.homes.items()
            if name in home.data.get(section, ())
        }
        for name, own in declared.items():
            if not isinstance(own, dict):
                continue
            if isinstance(parent := own.get("extends"), str):
                if parent not in bases:
                    message = unknown_name(section.removesuffix("s"), parent, map(str, bases))
                    raise document.error((section, name, "extends"), message)
                declared[name] = merge(bases[parent], own)
            bases[name] = declared[name]
