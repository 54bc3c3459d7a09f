"""Cases outside the suite's averages: the special kinds of claim, and the known weak spots."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.verdicts.calibration.cases import DESIGNS, Design
from regretlab.verdicts.judging import judge_bound, judge_limit, judge_rate
from regretlab.verdicts.outcomes import Judgement, Verdict

Experiment: TypeAlias = Callable[[np.random.Generator], Judgement]
_, PRECISE, CHECKPOINTS, _, INDEPENDENT, SMALL = DESIGNS


class Case(NamedTuple):
    name: str
    is_true: bool
    experiment: Experiment

    def tally(self, tables: int, seed: int) -> Counter[Verdict]:
        rng = np.random.default_rng(seed)
        return Counter(self.experiment(rng).verdict for _ in range(tables))


def _rate(curve: str, claim: str, is_true: bool, design: Design = CHECKPOINTS) -> Case:
    rate, axis = parse_rate(claim), {"n": design.sizes}
    mean, claimed = parse_expression(curve).evaluate(axis), rate.formula.evaluate(axis)

    def experiment(rng: np.random.Generator) -> Judgement:
        return judge_rate(design.sizes, design.draw(mean, rng), claimed, rate.kind)

    return Case(f"{curve} as {claim}, {design.name}", is_true, experiment)


def _norm(curve: str, claim: str, is_true: bool) -> Case:
    """200 seeds of 3 components, each with noise of size sqrt(n)."""
    sizes, rate = CHECKPOINTS.sizes, parse_rate(claim)
    mean = parse_expression(curve).evaluate({"n": sizes[:, None]})
    claimed = rate.formula.evaluate({"n": sizes})

    def experiment(rng: np.random.Generator) -> Judgement:
        vectors = mean + np.sqrt(sizes[:, None]) * rng.standard_normal((200, len(sizes), 3))
        return judge_rate(sizes, vectors, claimed, rate.kind, over="norm")

    return Case(f"norm of mean {curve} as {claim}, noise sqrt(n)", is_true, experiment)


def _bound(ratio: float) -> Case:
    sizes = INDEPENDENT.sizes

    def experiment(rng: np.random.Generator) -> Judgement:
        return judge_bound(sizes, INDEPENDENT.draw(ratio * sizes, rng), sizes)

    return Case(f"mean at {ratio:.0%} of its bound, {INDEPENDENT.name}", ratio <= 1, experiment)


def _limit(curve: str, is_true: bool) -> Case:
    mean = parse_expression(curve).evaluate({"n": PRECISE.sizes})

    def experiment(rng: np.random.Generator) -> Judgement:
        return judge_limit(PRECISE.sizes, PRECISE.draw(mean, rng), 1, 0.05)

    return Case(f"{curve} tends to 1 ± 0.05, {PRECISE.name}", is_true, experiment)


SPECIAL = (
    _rate("n/50 - 2000", "O(sqrt(n))", False),
    _rate("1/sqrt(n) + 0.02", "O(1/sqrt(n))", False),
    _rate("sqrt(n) * log(n)^0.5", "O~(sqrt(n))", True),
    _rate("n", "O~(sqrt(n))", False),
    _norm("0", "O(log(n))", True),
    _norm("sqrt(n)", "O(sqrt(n))", True),
    _norm("sqrt(n)", "O(log(n))", False),
    _bound(0.7),
    _bound(1),
    _bound(1.15),
    _limit("1 + 4/sqrt(n)", True),
    _limit("1.15 + 4/sqrt(n)", False),
    _limit("0.85 + 4/sqrt(n)", False),
)
WEAK_SPOTS = (
    _rate("n^(-1/2) + 8/n", "Theta(n^(-1/2))", True, SMALL),
    _rate("log(1 + n/200)", "O(log(n))", True, SMALL),
    _rate("100 + log(n)", "O(1)", False),
    _rate("log(log(n))", "O(1)", False),
    _rate("sqrt(n) + 0.001*n", "O(sqrt(n))", False),
    _rate("n^(2/3)", "O~(sqrt(n))", False),
    _rate("n^(3/4)", "O~(sqrt(n))", False),
    _rate("sqrt(n) * log(n)^2", "O~(sqrt(n))", True),
    _norm("log(n)", "O(log(n))", True),
)
