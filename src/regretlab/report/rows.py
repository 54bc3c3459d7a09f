"""A row of verdicts.parquet. It holds its curve, so a claim's figure needs nothing else."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias

import numpy as np

from regretlab.verdicts.outcomes import Curve, Ground, Judgement, Verdict

Role: TypeAlias = Literal["claim", "finding", "instance", "control"]
Status: TypeAlias = Literal["current", "outdated", "unchecked", "failed"]


@dataclass(frozen=True, kw_only=True)
class Row:
    """docs/results.md describes each column. One that a stored file lacks has its default."""

    claim: str
    family: str
    role: Role
    origin: str
    statement: str
    verdict: Verdict = "inconclusive"
    reason: str = ""
    as_expected: bool = False
    status: Status = "current"
    instance: str = ""
    tuning: str = ""
    variant: str = ""
    quantity: str = ""
    estimate: float = math.nan
    interval_low: float = math.nan
    interval_high: float = math.nan
    order: float = math.nan
    strength: float = math.nan
    decided_by: Ground = ""
    not_excluded: list[str] = field(default_factory=list)
    smallest_size: float = math.nan
    largest_size: float = math.nan
    seeds: int = 0
    failed_runs: int = 0
    experiment: str = ""
    setup: str = ""
    value: str = ""
    label: str = ""
    against: str = ""
    over: str = ""
    kind: str = ""
    formula: str = ""
    shown_as: str | None = None
    tolerance: float | None = None
    is_timed: bool = False
    source: str = ""
    note: str = ""
    finding: str = ""
    open: str = ""
    untested: str = ""
    tags: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    curve_sizes: list[float] = field(default_factory=list)
    curve_values: list[float] = field(default_factory=list)
    curve_lower: list[float] = field(default_factory=list)
    curve_upper: list[float] = field(default_factory=list)
    curve_claimed: list[float] = field(default_factory=list)

    @property
    def subject(self) -> str:
        """The claim's name, and which of its rows this is."""
        role = ", control" if self.role == "control" else ""
        return self.claim + role + (f" on {self.instance}" if self.instance else "")

    @property
    def judgement(self) -> Judgement:
        parts = self.curve_sizes, self.curve_values, self.curve_lower, self.curve_upper
        return Judgement(
            verdict=self.verdict,
            reason=self.reason,
            quantity=self.quantity,
            estimate=self.estimate,
            interval=(self.interval_low, self.interval_high),
            order=self.order,
            seeds=self.seeds,
            curve=Curve(*(np.array(part, float) for part in (*parts, self.curve_claimed))),
            warnings=tuple(self.warnings),
            strength=self.strength,
            decided_by=self.decided_by,
            not_excluded=tuple(self.not_excluded),
        )

    def judged(self, judgement: Judgement) -> Self:
        curve = judgement.curve
        return replace(
            self,
            verdict=judgement.verdict,
            reason=judgement.reason,
            quantity=judgement.quantity,
            estimate=judgement.estimate,
            interval_low=judgement.interval[0],
            interval_high=judgement.interval[1],
            order=judgement.order,
            strength=judgement.strength,
            decided_by=judgement.decided_by,
            not_excluded=list(judgement.not_excluded),
            smallest_size=curve.sizes[0],
            largest_size=curve.sizes[-1],
            seeds=judgement.seeds,
            warnings=list(judgement.warnings),
            curve_sizes=curve.sizes.tolist(),
            curve_values=curve.values.tolist(),
            curve_lower=curve.lower.tolist(),
            curve_upper=curve.upper.tolist(),
            curve_claimed=curve.claimed.tolist(),
        )
