"""The sequential design: what to run next, given what the table so far shows.

Sizes double. An open claim gets more seeds while its largest sizes are noisy, and otherwise the
next size. A verdict must then survive further sizes, because the main risk is to stop inside an
early regime. Nothing here runs anything or reads a clock. See docs/measure.md.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from regretlab.verdicts.gate import FEWEST_SEEDS, LONGEST_SWEEP
from regretlab.verdicts.outcomes import Judgement

THRESHOLD = 15.0
"""Above that of a fixed design, since the table is judged many times."""
FIRST_SIZES, FIRST_SEEDS = 9, 16
MOST_SEEDS = 4096
NOISY = 0.08
"""Up to this relative standard error, a further size tells more than twice the seeds."""
TAPER = 4
"""Small sizes are cheap, and get up to this many times the seeds of the largest."""
FURTHER_TO_CONFIRM, FURTHER_TO_REFUTE = 2, 4
_BENDS = ("falling", "rising")

Ending: TypeAlias = Literal["settled", "budget", "limit", "interrupted"]


class Reading(NamedTuple):
    """What the planner needs to know of a table."""

    answer: str
    """Empty while the question is open. Any change of it starts the count of sizes again."""
    noise: float
    """The root mean square relative standard error of the three largest sizes' means."""
    is_bending: bool = False

    @classmethod
    def of(cls, judgement: Judgement) -> "Reading":
        answers = {"inconclusive": "", "violated": "violated", "vacuous": "vacuous"}
        values, lower, upper = (part[-3:] for part in judgement.curve[1:4])
        with np.errstate(all="ignore"):
            errors = np.where(upper > lower, (upper - lower) / (2 * 1.96 * values), 0)
        noise, is_bending = math.sqrt((errors**2).mean()), judgement.decided_by in _BENDS
        return cls(answers.get(judgement.verdict, "holds"), noise, is_bending)


class Stage(NamedTuple):
    points: int
    seeds: int
    """At the largest size."""
    answer: str = ""
    """That of the stage before."""
    further: int = 0
    """How many of these sizes were added since the answer was first given."""


class Planner(NamedTuple):
    most_points: int = LONGEST_SWEEP
    is_deterministic: bool = False
    taper: int = TAPER

    @property
    def first(self) -> Stage:
        return Stage(min(FIRST_SIZES, self.most_points), FIRST_SEEDS)

    def opening(self) -> Iterator[list[int]]:
        """Small steps towards the first stage, which show what a run costs before much is spent."""
        for points in range(1, self.first.points + 1):
            yield [1 if self.is_deterministic else FEWEST_SEEDS] * points

    def counts(self, stage: Stage) -> list[int]:
        """The runs at each size. No count falls from one stage to the next."""
        if self.is_deterministic:
            return [1] * stage.points
        below = reversed(range(stage.points))
        return [round(stage.seeds * min(2 ** (places / 2), self.taper)) for places in below]

    def after(self, stage: Stage, reading: Reading) -> Stage | Ending:
        """The stage that follows this reading of `stage`, or why none does."""
        has_sizes = stage.points < min(self.most_points, LONGEST_SWEEP)
        if reading.answer:
            survived = stage.further if reading.answer == stage.answer else 0
            needed = FURTHER_TO_REFUTE if reading.answer == "violated" else FURTHER_TO_CONFIRM
            if survived >= needed:
                return "settled"
            following = Stage(stage.points + 1, stage.seeds, reading.answer, survived + 1)
            return following if has_sizes else "limit"
        has_seeds = stage.seeds < MOST_SEEDS and not self.is_deterministic
        if has_seeds and (reading.noise > NOISY or not has_sizes):
            return Stage(stage.points, 2 * stage.seeds)
        return Stage(stage.points + 1, stage.seeds) if has_sizes else "limit"


def unless_shaky(judgement: Judgement, readings: Sequence[Reading], ending: Ending) -> Judgement:
    """The last judgement, withheld if it was cut short where verdicts are known to turn again.

    At the end of a long bend, a curve can look level for a size or two: ten-armed UCB1 passes for
    O(1) near a million rounds. And seeds that double on a slow approach to the rate soon reach the
    threshold against it.
    """
    if ending == "settled" or judgement.verdict == "inconclusive":
        return judgement
    if any(reading.is_bending for reading in readings):
        doubt = "the curve was still bending at smaller sizes"
    elif judgement.verdict == "violated" and judgement.strength > THRESHOLD**-2:
        doubt = "its odds are short"
    else:
        return judgement
    reason = f"The verdict so far is '{judgement.verdict}', but {doubt}, so it needs further sizes."
    return replace(judgement, verdict="inconclusive", reason=reason, decided_by="data")
