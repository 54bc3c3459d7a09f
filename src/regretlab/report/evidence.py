"""What a claim's figure is drawn from: curves, what was asserted of each, and the verdicts."""

from dataclasses import dataclass

from regretlab.formulas.expressions import Expression
from regretlab.formulas.rates import Rate
from regretlab.report.pens import Algorithm
from regretlab.verdicts.outcomes import Curve, Judgement


@dataclass(frozen=True)
class Bound:
    """A finite bound or a limit: `kind` is at_most, at_least or limit."""

    kind: str
    formula: Expression
    tolerance: float = 0.0


@dataclass(frozen=True)
class Evidence:
    """One curve, what was asserted of it, and the verdict."""

    label: str
    assertion: Rate | Bound
    judgement: Judgement
    is_control: bool = False
    algorithm: Algorithm | None = None
    is_wrong_formula: bool = False
    """Whether this control has the claim's own data, so that its formula is what to draw."""
    untested: str = ""
    """Which variables of the rate never varied."""

    @property
    def curve(self) -> Curve:
        return self.judgement.curve
