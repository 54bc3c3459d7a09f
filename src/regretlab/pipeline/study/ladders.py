"""An experiment at sizes beyond its own sweep, one size at a time."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.pipeline.study.cases import sizes_of
from regretlab.pipeline.study.plan import Case
from regretlab.pipeline.study.schema import Experiment
from regretlab.pipeline.study.sweeps import resolve_cases
from regretlab.verdicts.gate import LARGEST_SIZE, LONGEST_SWEEP

MOST_MEGABYTES = 2000


@dataclass(frozen=True)
class Ladder:
    rungs: list[Case]
    """Each has one sweep point. Their sizes increase."""
    is_linear: bool
    """Whether the axis is an exponent, and so takes even steps where another would double."""

    def case(self, points: int) -> Case:
        """The variables of the first sizes, for a judge."""
        return replace(self.rungs[0], points=[rung.points[0] for rung in self.rungs[:points]])

    def sweep(self, points: int) -> dict[str, Any]:
        """The first sizes as a study writes them."""
        axis, along = self.rungs[0].axis, self.rungs[0].along
        ends = [self.rungs[place].points[0][axis] for place in (0, points - 1)]
        first, last = sorted(ends) if along else ends
        spacing = {"spacing": "linear"} if self.is_linear else {}
        return {axis: {"from": first, "to": last, "points": points, **spacing}}


def ladder_of(own: Case, experiment: Experiment, against: str | None, folder: Path) -> Ladder:
    """From the smallest size of `own`, the axis doubles or halves so that the size grows.

    Beyond the sizes of `own`, it ends where a formula fails or a run would need too much memory.
    """
    sizes = sizes_of(own, against)
    values, sizes = [own.points[place][own.axis] for place in np.argsort(sizes)], np.sort(sizes)
    is_linear = _is_even(values) and sizes[0] > 0 and _is_even(np.log(sizes))
    ratio, places = 0.5 if values[-1] < values[0] else 2.0, np.arange(LONGEST_SWEEP)
    if not is_linear and min(values) <= 0:
        raise InputError(f"sizes cannot double from {own.axis} = {min(values)}; start above 0")
    steps = values[0] + (values[1] - values[0]) * places if is_linear else values[0] * ratio**places

    rungs: list[Case] = []
    for value in steps.tolist():
        single = experiment.model_copy(update={"sweep": {own.axis: [repr(value)]}})
        try:
            (rung,) = resolve_cases(own.experiment, single, "default", folder)
            (size,) = sizes_of(rung, against)
        except InputError:
            break
        is_heavy = value > LARGEST_SIZE or rung.estimate.megabytes > MOST_MEGABYTES
        if is_heavy and size > sizes[-1]:
            break
        # A size that is rounded may stand still.
        if rungs and size <= sizes_of(rungs[-1], against)[0]:
            break
        rungs.append(rung)
    return Ladder(rungs, bool(is_linear))


def _is_even(numbers: Any) -> bool:
    gaps = np.diff(numbers)
    return len(gaps) > 1 and bool(np.allclose(gaps, gaps[0], atol=0))
