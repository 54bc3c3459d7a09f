"""An experiment at sizes beyond its own sweep, one size at a time."""

from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError
from regretlab.pipeline.study.cases import columns_of, sizes_of
from regretlab.pipeline.study.plan import Case
from regretlab.pipeline.study.schema.experiments import Experiment
from regretlab.pipeline.study.sweeps import resolve_cases
from regretlab.verdicts.gate import LARGEST_SIZE, LONGEST_SWEEP

MOST_MEGABYTES = 2000
STEEPEST = 2.5
"""An axis takes smaller steps if the size is a higher power of it than this."""


@dataclass(frozen=True)
class Ladder:
    rungs: list[Case]
    """Each has one sweep point. Their sizes increase."""

    def case(self, points: int) -> Case:
        """The variables of the first sizes, for a judge."""
        return replace(self.rungs[0], points=[rung.points[0] for rung in self.rungs[:points]])

    def sweep(self, points: int) -> dict[str, Any]:
        """The first sizes as a study writes them."""
        case = self.case(points)
        values = [point[case.axis] for point in case.points]
        values = sorted(values) if case.along else values
        if all(after in (2 * before, before / 2) for before, after in pairwise(values)):
            return {case.axis: {"from": values[0], "to": values[-1], "points": points}}
        return {case.axis: values}


def ladder_of(own: Case, experiment: Experiment, against: str | None, folder: Path) -> Ladder:
    """The sizes that a design may use, from the smallest size of `own`.

    They end where a formula fails or, beyond the sizes of `own`, a run would need too much memory.
    """
    sizes = sizes_of(own, against)
    rungs: list[Case] = []
    for value in _steps(columns_of(own)[own.axis][np.argsort(sizes)], np.sort(sizes)):
        single = experiment.model_copy(update={"sweep": {own.axis: [repr(value)]}})
        try:
            (rung,) = resolve_cases(own.experiment, single, "default", folder)
            (size,) = sizes_of(rung, against)
        except InputError:
            if not rungs:
                raise
            break
        is_heavy = value > LARGEST_SIZE or rung.estimate.megabytes > MOST_MEGABYTES
        if is_heavy and size > sizes.max():
            break
        # A size that is rounded may stand still.
        if not rungs or size > sizes_of(rungs[-1], against)[0]:
            rungs.append(rung)
    return Ladder(rungs)


def _steps(values: Floats, sizes: Floats) -> list[float]:
    """The axis doubles or halves, unless it is an exponent or a root of the size."""
    if sizes[0] <= 0:
        raise InputError(f"sizes cannot double from {sizes[0]:g}; start above 0")
    places, is_positive = np.arange(LONGEST_SWEEP), values.min() > 0
    if not is_positive or (_is_even(values) and _is_even(np.log(sizes))):
        gap = np.diff(values)[0] if len(values) > 1 else 1
        return [float(f"{value:.12g}") for value in values[0] + gap * places]
    span = np.log(values[-1] / values[0])
    power = np.log(sizes[-1] / sizes[0]) / span if span else 1.0
    if abs(power) <= STEEPEST:
        return list(map(float, values[0] * 2.0 ** (np.sign(power) * places)))
    is_whole, steps = (values % 1 == 0).all() and power > 0, values[0] * 2 ** (places / power)
    return [float(round(value) if is_whole else f"{value:.3g}") for value in steps]


def _is_even(numbers: Floats) -> bool:
    gaps = np.diff(numbers)
    return len(gaps) > 1 and bool(np.allclose(gaps, gaps[0], atol=0))
