"""What a check returns."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from regretlab.formulas.rates import Rate
from regretlab.verdicts.outcomes import Ground, Judgement, Verdict


class Sweep(NamedTuple):
    """The judgement along one axis, or along all of them together."""

    axis: str
    """The size, such as `T`, `1/eps` or `T*d/eps`."""
    fixed: str
    """The other axes, such as `d = 4, eps = 8`."""
    rate: Rate
    judgement: Judgement

    @property
    def title(self) -> str:
        return f"along {self.axis}" + (f" at {self.fixed}" if self.fixed else "")


class Survey(NamedTuple):
    """The usual rates, each tested as Theta(rate)."""

    fits: tuple[str, ...]
    undecided: tuple[str, ...]
    excluded: tuple[str, ...]


@dataclass(frozen=True)
class Check:
    """A verdict on a table. The numbers are those of the sweep that decided it."""

    verdict: Verdict
    reason: str
    claim: str
    quantity: str
    estimate: float
    interval: tuple[float, float]
    order: float
    seeds: int
    value: str
    """What was judged, usually a column's name."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    """How the table was read, and what was set aside."""
    sweeps: tuple[Sweep, ...] = field(repr=False)
    survey: Survey | None = None
    """Only when no claim was given."""
    untested: str = ""
    """The rate's variables that never vary, as in "m was fixed at 4: not tested"."""
    strength: float = math.nan
    decided_by: Ground = "data"
    not_excluded: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with `None` for numbers that could not be estimated."""
        sweeps = [
            {"axis": sweep.axis, "fixed": sweep.fixed, **_evidence(sweep.judgement)}
            | {"sizes": sweep.judgement.curve.sizes[[0, -1]].tolist()}
            for sweep in self.sweeps
        ]
        return {
            **_evidence(self),
            "claim": self.claim,
            "value": self.value,
            "untested": self.untested,
            **(self.survey._asdict() if self.survey else {}),
            "warnings": self.warnings,
            "notes": self.notes,
            "sweeps": sweeps,
        }


def _evidence(source: Check | Judgement) -> dict[str, Any]:
    estimate, low, high, order, strength = (
        float(number) if math.isfinite(number) else None
        for number in (source.estimate, *source.interval, source.order, source.strength)
    )
    return {
        "verdict": source.verdict,
        "reason": source.reason,
        "quantity": source.quantity,
        "estimate": estimate,
        "interval": [low, high],
        "order": order,
        "strength": strength,
        "decided_by": source.decided_by,
        "not_excluded": source.not_excluded,
        "seeds": source.seeds,
    }
