"""What `check` and `measure` return."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from regretlab.checking import display
from regretlab.formulas.rates import Rate
from regretlab.verdicts.outcomes import Ground, Judgement, Verdict
from regretlab.verdicts.sequential import Ending

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GRAVEST_FIRST = ("violated", "inconclusive", "vacuous", "slack", "holds", "tight")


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


@dataclass(frozen=True, repr=False)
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
    sweeps: tuple[Sweep, ...]
    survey: Survey | None = None
    """Only when no claim was given."""
    untested: str = ""
    """The rate's variables that never vary, as in "m was fixed at 4: not tested"."""
    strength: float = math.nan
    decided_by: Ground = "data"
    not_excluded: tuple[str, ...] = ()
    tabulate: Callable[[], pd.DataFrame] = field(default=pd.DataFrame, compare=False)
    """Makes `table` when it is first wanted, since it may have millions of rows."""

    @staticmethod
    def of(sweep: Sweep, value: str) -> "Check":
        judgement = sweep.judgement
        shared = {name: part for name, part in vars(judgement).items() if name != "curve"}
        return Check(**shared, claim=sweep.rate.text, value=value, notes=(), sweeps=(sweep,))

    @staticmethod
    def undecided(reason: str, rate: Rate | None, value: str) -> "Check":
        """For runs that give no curve to judge."""
        claim, nan = rate.text if rate else "any rate", math.nan
        numbers = ("excess order", nan, (nan, nan), nan, 0)
        return Check("inconclusive", reason, claim, *numbers, value, (), (), ())

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each value: its sizes, its `seed` if it has one, and the `value` as judged."""
        return self.tabulate()

    @property
    def means(self) -> pd.DataFrame:
        """A row for each size of the deciding sweep: the mean, its 95% interval and the formula."""
        if not self.sweeps:
            return pd.DataFrame()
        sweep = gravest(self.sweeps)
        names = (sweep.axis, "mean", "lower", "upper", "claimed")
        return pd.DataFrame(dict(zip(names, sweep.judgement.curve, strict=True)))

    def plot(
        self, ax: "Axes | None" = None, *, label: str | None = None, along: str | None = None
    ) -> "Axes":
        """Draw the mean and the claim on `ax`, or on a new figure, in your own Matplotlib style.

        Of several sweeps, this draws the one that decided, or the one `along` an axis.
        """
        from regretlab.checking.plots import plot_sweep

        return plot_sweep(self, ax, label or self.value, along)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)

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


@dataclass(frozen=True, repr=False, kw_only=True)
class Measurement(Check):
    """A verdict on a function. `seeds` is the number at the largest size."""

    design: dict[int, int]
    """The number of runs at each size."""
    spent: float
    """How much of the budget was used, in the budget's unit."""
    ending: Ending
    """Only a `settled` verdict has survived the further sizes that the design asks for."""

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {key: vars(self)[key] for key in ("design", "spent", "ending")}


def gravest(sweeps: Iterable[Sweep]) -> Sweep:
    return min(sweeps, key=lambda sweep: _GRAVEST_FIRST.index(sweep.judgement.verdict))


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
