"""What several studies declare. An experiment may extend any that came before it."""

from dataclasses import dataclass, field
from typing import Any

from regretlab.core.errors import unknown_name
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.schema import Claim, Experiment, Figure, StudyFile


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
                    taken = f"this name is taken in {self.homes[space, name].path.name}"
                    raise document.error((section, name), taken)
                known[name] = item
                self.homes[space, name] = document
        return study

    def _apply_extensions(self, document: Document) -> None:
        experiments = document.data.get("experiments") if isinstance(document.data, dict) else None
        if not isinstance(experiments, dict):
            return
        bases = {
            name: home.data["experiments"][name]
            for (space, name), home in self.homes.items()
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
