"""A line for each topic: what was confirmed, on how many instances, what fails, what is open."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from regretlab.report.scoreboard import Entry

_KINDS = {"talk": "talk", "reconstructed": "talk", "cited": "cited", "ours": "ours"}


@dataclass
class Tally:
    """A claim is confirmed if it passed and each of its controls failed."""

    topic: str
    confirmed: Counter[str] = field(default_factory=Counter)
    stated: Counter[str] = field(default_factory=Counter)
    """Both are by kind: the talk's claims, cited results, and ours."""
    instances: list[int] = field(default_factory=list)
    """How many each confirmed claim of the talk was judged on."""
    findings: list[str] = field(default_factory=list)
    unexpected: list[str] = field(default_factory=list)
    open: list[str] = field(default_factory=list)

    def share(self, kind: str) -> str:
        return f"{self.confirmed[kind]} of {self.stated[kind]}" if self.stated[kind] else "none"

    @property
    def instance_range(self) -> str:
        ends = [min(self.instances), max(self.instances)] if self.instances else []
        return " to ".join(map(str, dict.fromkeys(ends)))


def tallies(entries: Iterable[Entry]) -> list[Tally]:
    """Variants and outdated results count for nothing."""
    found: dict[str, Tally] = {}
    for entry in entries:
        if not entry.rows or entry.variant or entry.status == "outdated":
            continue
        tally, kind = found.setdefault(entry.topic, Tally(entry.topic)), _KINDS[entry.origin]
        tally.stated[kind] += not entry.is_finding
        if not entry.as_expected:
            tally.unexpected.append(entry.name)
        elif entry.is_finding and entry.verdict == "violated":
            tally.findings.append(entry.name)
        elif entry.verdict == "open":
            tally.open.append(entry.name)
        elif all(row.verdict != "inconclusive" for row in entry.rows):
            tally.confirmed[kind] += 1
            tally.instances += [len(entry.instances) or 1] * (kind == "talk")
    return list(found.values())
