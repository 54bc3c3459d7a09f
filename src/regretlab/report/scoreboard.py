"""The verdicts of a folder, arranged for a reader."""

import os
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from regretlab.core.wording import readable
from regretlab.report.wording import RELATIONS, finding, in_odds, in_signs

_SHORT_NAMES = {"order of growth": "order", "levels off, order": "order", "log-log slope": "slope"}
STATUS_NOTES = {
    "current": "",
    "outdated": "outdated: its code or settings have changed since",
    "unchecked": "from another study, so not checked for changes",
    "failed": "a job failed",
}


@dataclass(frozen=True)
class Entry:
    """A claim with its rows of verdicts.parquet, the claim's first, or a figure with none."""

    name: str
    statement: str
    source: str
    note: str
    origin: str
    tags: list[str]
    study: str | None
    rows: list[dict[str, Any]]
    image: Path | None
    status: str
    versions: dict[str, str] = field(default_factory=dict)
    """Of the packages that made it."""

    @classmethod
    def described(
        cls,
        name: str,
        description: Mapping[str, Any],
        rows: list[dict[str, Any]],
        image: Path | None,
        status: str,
    ) -> Self:
        keys = ("statement", "source", "note", "origin", "tags", "study")
        described = {key: description[key] for key in keys}
        return cls(name, rows=rows, image=image, status=status, **described)

    @property
    def family(self) -> str:
        return self.name.partition(".")[0]

    @property
    def verdict(self) -> str:
        if self.status == "failed":
            return "failed"
        return str(self.rows[0]["verdict"]) if self.rows else "figure"

    @property
    def as_expected(self) -> bool:
        return self.status != "failed" and all(row["as_expected"] for row in self.rows)


@dataclass(frozen=True)
class Scoreboard:
    entries: list[Entry]
    scale: str
    seed: int
    versions: dict[str, str]
    cpu_seconds: float
    start: Path = Path()
    """Where the run was started."""
    out: Path = Path()

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [row for entry in self.entries for row in entry.rows]

    @property
    def sections(self) -> dict[str, list[Entry]]:
        """The headline claims, then the rest by family."""
        sections: dict[str, list[Entry]] = {"headline": []}
        for entry in self.entries:
            title = "headline" if "headline" in entry.tags else entry.family
            sections.setdefault(title, []).append(entry)
        return {title: entries for title, entries in sections.items() if entries}

    def command(self, entry: Entry) -> str:
        """The command that reproduces this entry alone, from where the run was started."""
        words = ["regretlab", "reproduce", entry.name]
        words += ["--study", os.path.relpath(entry.study, self.start)] if entry.study else []
        words += ["--out", os.path.relpath(self.out, self.start)] if self.out != self.start else []
        words += ["--scale", self.scale] if self.scale != "default" else []
        words += ["--seed", str(self.seed)] if self.seed else []
        return shlex.join(words)


def summary(rows: Iterable[Mapping[str, Any]]) -> str:
    """How many claims and controls came out as expected."""
    counts = {"claim": [0, 0], "control": [0, 0]}
    outdated = set()
    for row in rows:
        if row["status"] == "outdated":
            outdated.add(row["claim"])
            continue
        counts[row["role"]][0] += row["as_expected"]
        counts[row["role"]][1] += 1
    parts = [
        f"{expected} of {total} {role}{'s' * (total != 1)}"
        for role, (expected, total) in counts.items()
        if total
    ]
    counted = f"{' and '.join(parts)} as expected" if parts else "No current claims"
    return counted + (f" ({len(outdated)} more outdated)" if outdated else "")


def assertion(row: Mapping[str, Any], spell: Callable[[str], str] = str) -> str:
    """What a row asserts. `spell` rewrites the formula, which is otherwise as the study has it."""
    if not row["formula"]:
        return ""
    tolerance = f" ± {row['tolerance']:g}" if row["kind"] == "limit" else ""
    return f"{RELATIONS[row['kind']]}{spell(row.get('shown_as') or row['formula'])}{tolerance}"


def verdict_of(row: Mapping[str, Any]) -> str:
    """The verdict, with the variables of its rate that were not tested."""
    return f"{row['verdict']} ({row['untested']})" if row.get("untested") else str(row["verdict"])


def named_interval(row: Mapping[str, Any]) -> str:
    """What was measured and its interval, or the estimate alone where it has no error."""
    if row["estimate"] is None:
        return ""
    ends = row["interval_low"], row["interval_high"]
    name, estimate, interval = finding(
        row["quantity"], row["estimate"], ends, row["order"], row["curve_claimed"]
    )
    name = "excess" if name.startswith("excess") else _SHORT_NAMES.get(name, name)
    return f"{name} {interval or estimate}".strip()


def evidence(row: Mapping[str, Any]) -> str:
    """The odds on a rate, and what was measured. Results of release 0.1.0 have no odds."""
    odds = in_odds(row.get("strength"), row.get("decided_by"))
    return "; ".join(filter(None, [odds, named_interval(row)]))


def size_range(row: Mapping[str, Any]) -> str:
    if row["smallest_size"] is None:
        return ""
    ends = dict.fromkeys(readable(row[end]) for end in ("smallest_size", "largest_size"))
    return f"{in_signs(row['against'])} = {' to '.join(ends)}"


def control_verdicts(rows: Iterable[Mapping[str, Any]]) -> str:
    verdicts = [row["verdict"] for row in rows if row["role"] == "control"]
    counted = [
        f"{verdict} ×{count}" if (count := verdicts.count(verdict)) > 1 else verdict
        for verdict in dict.fromkeys(verdicts)
    ]
    return ", ".join(counted) or "no control"
