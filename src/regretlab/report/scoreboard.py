"""The verdicts of a folder, arranged for a reader."""

import math
import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from regretlab.core.wording import count_of, readable
from regretlab.report.rows import Row, Status
from regretlab.report.wording import RELATIONS, finding, in_odds, in_signs

_SHORT_NAMES = {"order of growth": "order", "levels off, order": "order", "log-log slope": "slope"}
STATUS_NOTES = {
    "current": "",
    "outdated": "outdated: its code or settings have changed since",
    "unchecked": "from another study, so not checked for changes",
    "failed": "a job failed",
}


class Assertion(Protocol):
    """A planned check, or a row."""

    @property
    def kind(self) -> str: ...
    @property
    def formula(self) -> str: ...
    @property
    def shown_as(self) -> str | None: ...
    @property
    def tolerance(self) -> float | None: ...


class Overview(NamedTuple):
    """A claim in one line."""

    claim: str
    asserts: str
    verdict: str
    evidence: str
    control: str


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A claim with its rows of verdicts.parquet, the claim's first, or a figure with none."""

    name: str
    statement: str
    source: str
    note: str
    origin: str
    tags: list[str]
    topic: str
    study: str | None
    arguments: list[str]
    """What follows `regretlab reproduce` to select it."""
    variant: str
    rows: list[Row]
    status: Status
    image: Path | None = None
    versions: dict[str, str] = field(default_factory=dict)
    """Of the packages that made it."""

    @property
    def instances(self) -> list[Row]:
        return [row for row in self.rows if row.role == "instance"]

    @property
    def family(self) -> str:
        return self.name.partition(".")[0]

    @property
    def verdict(self) -> str:
        if self.status == "failed":
            return "failed"
        if self.rows and self.rows[0].open and self.as_expected:
            return "open"
        return self.rows[0].verdict if self.rows else "figure"

    @property
    def is_finding(self) -> bool:
        return bool(self.rows) and self.rows[0].role == "finding"

    @property
    def as_expected(self) -> bool:
        return self.status != "failed" and all(row.as_expected for row in self.rows)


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
    def rows(self) -> list[Row]:
        return [row for entry in self.entries for row in entry.rows]

    @property
    def sections(self) -> dict[str, list[Entry]]:
        """What fails or is open, the headline claims, the rest by family, and variants."""
        sections: dict[str, list[Entry]] = {"findings": [], "open": [], "headline": []}
        for entry in self.entries:
            title = "headline" if "headline" in entry.tags else entry.family
            title = "findings" if entry.is_finding else "open" if entry.verdict == "open" else title
            title = "variants" if entry.variant else title
            sections.setdefault(title, []).append(entry)
        sections["variants"] = sections.pop("variants", [])
        return {title: entries for title, entries in sections.items() if entries}

    @property
    def overview(self) -> Entry | None:
        return next((each for each in self.entries if each.name == "overview" and each.image), None)

    def command(self, entry: Entry) -> str:
        """The command that reproduces this entry alone, from where the run was started."""
        words = ["regretlab", "reproduce", *entry.arguments]
        words += ["--study", os.path.relpath(entry.study, self.start)] if entry.study else []
        words += ["--out", os.path.relpath(self.out, self.start)] if self.out != self.start else []
        words += ["--scale", self.scale] if self.scale != "default" else []
        words += ["--seed", str(self.seed)] if self.seed else []
        return shlex.join(words)


def summary(rows: Iterable[Row]) -> str:
    """How many came out as expected. Findings, open claims and variants are counted apart."""
    counts = {kind: [0, 0] for kind in ("claim", "open claim", "finding", "variant", "control")}
    outdated = set()
    for row in rows:
        if row.status == "outdated":
            outdated.add(row.claim)
        elif row.role != "instance" and not (row.role == "control" and row.variant):
            is_open = row.open and row.role == "claim"
            count = counts["variant" if row.variant else "open claim" if is_open else row.role]
            count[0] += row.as_expected
            count[1] += 1
    parts = [
        f"{good} of {count_of(total, kind)}" for kind, (good, total) in counts.items() if total
    ]
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    counted = f"{listed} as expected" if parts else "No current claims"
    return counted + (f" ({len(outdated)} more outdated)" if outdated else "")


def overview(rows: Sequence[Row]) -> Overview:
    claim = rows[0]
    if claim.status == "failed":
        return Overview(claim.claim, "", "failed", "", "")
    return Overview(
        claim.claim, assertion(claim), verdict_of(claim), evidence(claim), control_verdicts(rows)
    )


def assertion(row: Assertion, spell: Callable[[str], str] = str) -> str:
    """What a row asserts. `spell` rewrites the formula, which is otherwise as the study has it."""
    if not row.formula:
        return ""
    tolerance = f" ± {row.tolerance:g}" if row.kind == "limit" else ""
    return f"{RELATIONS[row.kind]}{spell(row.shown_as or row.formula)}{tolerance}"


def verdict_of(row: Row) -> str:
    """The verdict, with whether it is a finding or open, and the variables that were not tested."""
    is_main = row.role in ("claim", "finding")
    remarks = [
        is_main and row.finding and "a finding",
        is_main and row.open and "open",
        row.untested,
    ]
    remark = "; ".join(each for each in remarks if each)
    return f"{row.verdict} ({remark})" if remark else row.verdict


def named_interval(row: Row) -> str:
    """What was measured and its interval, or the estimate alone where it has no error."""
    if math.isnan(row.estimate):
        return ""
    ends = row.interval_low, row.interval_high
    name, estimate, interval = finding(
        row.quantity, row.estimate, ends, row.order, row.curve_claimed
    )
    name = "excess" if name.startswith("excess") else _SHORT_NAMES.get(name, name)
    return f"{name} {interval or estimate}".strip()


def evidence(row: Row) -> str:
    """The odds on a rate, and what was measured. Results of release 0.1.0 have no odds."""
    odds = in_odds(row.strength, row.decided_by)
    return "; ".join(filter(None, [odds, named_interval(row)]))


def size_range(row: Row) -> str:
    if math.isnan(row.smallest_size):
        return ""
    ends = dict.fromkeys(map(readable, (row.smallest_size, row.largest_size)))
    return f"{in_signs(row.against)} = {' to '.join(ends)}"


def control_verdicts(rows: Iterable[Row]) -> str:
    verdicts = [row.verdict for row in rows if row.role == "control"]
    counted = [
        f"{verdict} ×{count}" if (count := verdicts.count(verdict)) > 1 else verdict
        for verdict in dict.fromkeys(verdicts)
    ]
    return ", ".join(counted) or "no control"
