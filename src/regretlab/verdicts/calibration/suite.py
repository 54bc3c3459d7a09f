"""Putting true and false claims to a judge, and counting its mistakes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts.calibration.cases import DESIGNS, LADDER, Design
from regretlab.verdicts.expressions import parse_expression
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.outcomes import Verdict
from regretlab.verdicts.rates import Kind

Judge: TypeAlias = Callable[[Floats, Floats, Floats, Kind], Verdict]
DISTANT = 3


class Ruling(NamedTuple):
    design: str
    curve: str
    claim: str
    is_true: bool
    verdict: Verdict


class Score(NamedTuple):
    false_confirmations: float
    """The share of false claims that hold."""
    false_refutations: float
    """The share of true claims that are violated."""
    decisive: float
    """The share of all claims that are not inconclusive."""


def by_order(sizes: Floats, values: Floats, claimed: Floats, kind: Kind) -> Verdict:
    """The method of this package."""
    return judge_rate(sizes, values, claimed, kind).verdict


def by_log_log_slope(sizes: Floats, values: Floats, claimed: Floats, kind: Kind) -> Verdict:
    """The usual check: least squares on log(mean / claim), with a 95% t-interval for the slope."""
    from scipy.special import stdtrit

    mean = values.mean(axis=0)
    positive = mean > 0
    ratios = np.log(mean[positive] / claimed[positive])
    (slope, _), covariance = np.polyfit(np.log(sizes[positive]), ratios, 1, cov=True)
    reach = stdtrit(len(ratios) - 2, 0.975) * np.sqrt(covariance[0, 0]) + 1e-9
    is_above, is_below = slope > reach and kind != "Omega", slope < -reach and kind != "O"
    return "violated" if is_above or is_below else "holds"


def run_suite(
    curves: Mapping[str, str],
    tables: int,
    seed: int,
    judge: Judge = by_order,
    designs: Sequence[Design] = DESIGNS,
) -> Iterator[Ruling]:
    """Draw `tables` tables for each design and curve. Each meets two true and two false claims."""
    rng = np.random.default_rng(seed)
    for design in designs:
        sizes = design.sizes
        at_sizes = {
            text: parse_expression(text).evaluate({"n": sizes}) * np.ones_like(sizes)
            for text in {*curves, *LADDER}
        }
        for place, (curve, rate) in enumerate(curves.items()):
            for table in range(tables):
                values = design.draw(at_sizes[curve], rng)
                for kind, formula in _claims(rate, direction=(-1) ** (place + table)):
                    verdict = judge(sizes, values, at_sizes[formula], kind)
                    yield Ruling(design.name, curve, f"{kind}({formula})", formula == rate, verdict)


def score(rulings: Sequence[Ruling]) -> Score:
    verdicts = np.array([ruling.verdict for ruling in rulings])
    is_true = np.array([ruling.is_true for ruling in rulings])
    return Score(
        float(np.isin(verdicts[~is_true], ["tight", "slack", "holds"]).mean()),
        float((verdicts[is_true] == "violated").mean()),
        float((verdicts != "inconclusive").mean()),
    )


def _claims(rate: str, direction: int) -> Iterator[tuple[Kind, str]]:
    """O and Theta of the true rate; then O of a slower rate or Omega of a faster, near and far."""
    yield "O", rate
    yield "Theta", rate
    rung = LADDER.index(rate)
    for step in (direction, -direction * DISTANT):
        other = rung + step if 0 <= rung + step < len(LADDER) else rung - step
        yield ("O" if other < rung else "Omega"), LADDER[other]
