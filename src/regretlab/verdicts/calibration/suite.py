"""Putting true and false claims to a judge, and counting its mistakes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import Kind
from regretlab.verdicts.calibration.cases import DESIGNS, LADDER, Design
from regretlab.verdicts.calibration.processes import (
    INSIDE_THE_MARGIN,
    NEIGHBOURS,
    NOT_REACHED,
    Process,
)
from regretlab.verdicts.fitting import fit_order, fit_slope
from regretlab.verdicts.gate import top_window
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.outcomes import PASSES, Verdict
from regretlab.verdicts.resampling import resample

Judge: TypeAlias = Callable[[Floats, Floats, Floats, Kind], Verdict]
DISTANT = 3
CUTS = (20, 50, 200)
"""The seeds in a table of a real process."""


class Ruling(NamedTuple):
    design: str
    curve: str
    claim: str
    is_true: bool
    verdict: Verdict

    @property
    def is_in_regime(self) -> bool:
        """Whether the sizes of a real process can show the truth of this claim."""
        return self.curve not in NOT_REACHED and (self.curve, self.claim) not in INSIDE_THE_MARGIN


class Score(NamedTuple):
    false_confirmations: float
    """The share of false claims that hold."""
    false_refutations: float
    """The share of true claims that are violated."""
    decisive: float
    """The share of all claims that are not inconclusive."""


def by_ratio(sizes: Floats, values: Floats, claimed: Floats, kind: Kind) -> Verdict:
    """The method of this package."""
    return judge_rate(sizes, values, claimed, kind).verdict


def by_log_log_slope(sizes: Floats, values: Floats, claimed: Floats, kind: Kind) -> Verdict:
    """The usual check: least squares on log(mean / claim), with a 95% t-interval for the slope."""
    from scipy.special import stdtrit

    mean = values.mean(axis=0)
    positive = (mean > 0) & (claimed > 0)
    ratios = np.log(mean[positive] / claimed[positive])
    (slope, _), covariance = np.polyfit(np.log(sizes[positive]), ratios, 1, cov=True)
    reach = stdtrit(len(ratios) - 2, 0.975) * np.sqrt(covariance[0, 0]) + 1e-9
    is_above, is_below = slope > reach and kind != "Omega", slope < -reach and kind != "O"
    return "violated" if is_above or is_below else "holds"


def run_suite(
    curves: Mapping[str, str],
    tables: int,
    seed: int,
    judge: Judge = by_ratio,
    designs: Sequence[Design] = DESIGNS,
) -> Iterator[Ruling]:
    """Draw `tables` tables for each design and curve. Each meets two true and two false claims."""
    rng = np.random.default_rng(seed)
    for design in designs:
        sizes = design.sizes
        known = {text: at_sizes(text, sizes) for text in {*curves, *LADDER}}
        for place, (curve, rate) in enumerate(curves.items()):
            for table in range(tables):
                values = design.draw(known[curve], rng)
                for kind, formula in claims_on_curve(rate, direction=(-1) ** (place + table)):
                    verdict = judge(sizes, values, known[formula], kind)
                    yield Ruling(design.name, curve, f"{kind}({formula})", formula == rate, verdict)


def run_processes(
    pools: Mapping[Process, Floats], tables: int, seed: int, judge: Judge = by_ratio
) -> Iterator[Ruling]:
    """Cut `tables` tables for each design from each pool of seeds x sizes. Each meets 4 claims."""
    rng = np.random.default_rng(seed)
    for process, pool in pools.items():
        sizes, claims = process.sizes, claims_on_process(process)
        for seeds, is_shared, _ in product(CUTS, (True, False), range(tables)):
            design = f"{seeds} seeds, {'common' if is_shared else 'independent'}"
            rows = rng.choice(len(pool), seeds, replace=False)
            values = pool[rows] if is_shared else rng.permuted(pool, axis=0)[:seeds]
            for kind, formula in claims:
                verdict = judge(sizes, values, at_sizes(formula, sizes), kind)
                is_true = formula == process.rate
                yield Ruling(design, process.name, f"{kind}({formula})", is_true, verdict)


def distance_from_regime(process: Process, pool: Floats) -> float:
    """How far the order of the pool's mean is from the theorem's, on the top half of the sizes."""
    top = resample(process.sizes, pool).at(top_window(process.points)).rescaled()
    claimed = at_sizes(process.rate, top.sizes)
    return (fit_order if claimed[-1] > claimed[0] else fit_slope)(top, claimed).excess


def score(rulings: Sequence[Ruling]) -> Score:
    verdicts = np.array([ruling.verdict for ruling in rulings])
    is_true = np.array([ruling.is_true for ruling in rulings])
    return Score(
        float(np.isin(verdicts[~is_true], PASSES).mean()),
        float((verdicts[is_true] == "violated").mean()),
        float((verdicts != "inconclusive").mean()),
    )


def at_sizes(formula: str, sizes: Floats) -> Floats:
    return parse_expression(formula).evaluate({"n": sizes}) * np.ones_like(sizes)


def claims_on_process(process: Process) -> list[tuple[Kind, str]]:
    """O and Theta of the true rate, O of the next slower one, and Omega of the next faster."""
    slower, faster = NEIGHBOURS[process.rate]
    return [("O", process.rate), ("Theta", process.rate), ("O", slower), ("Omega", faster)]


def claims_on_curve(rate: str, direction: int) -> Iterator[tuple[Kind, str]]:
    """O and Theta of the true rate; then O of a slower rate or Omega of a faster, near and far."""
    yield "O", rate
    yield "Theta", rate
    rung = LADDER.index(rate)
    for step in (direction, -direction * DISTANT):
        other = rung + step if 0 <= rung + step < len(LADDER) else rung - step
        yield ("O" if other < rung else "Omega"), LADDER[other]
