"""The contract between the pipeline and a family.

    Instance(**parameters)              cheap; checks its parameters
    instance.draw(rng) -> Drawn         the generate stage, once for each sweep point and seed
    Policy(setting, rng, **parameters)  also how a user starts one by hand
    trial(instance, drawn, start, world_rng, policy_rng) -> Metrics

`start(setting, rng)` is the study's algorithm with its parameters filled in, or None in an
experiment without algorithms. The setting holds only what the policy's model lets it know.

A trial that takes the keyword `checkpoints` can be followed along one horizon. Given rising counts
of rounds that end at the horizon, it returns for each metric an entry for each count t, measured
over the first t rounds. The play is the same, so the last entry is the value without checkpoints.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regretlab.core.arrays import as_checkpoints
from regretlab.core.errors import InputError

Drawn: TypeAlias = Mapping[str, NDArray[Any]]
"""What all algorithms face in one trial. A long stream is kept as its seed, not as rows."""

Metrics: TypeAlias = Mapping[str, ArrayLike]
"""A number or a vector for each name; with `along: true`, one of them for each checkpoint."""

Checkpoints: TypeAlias = Sequence[int] | None
"""The counts of rounds after which a trial measures, or None for the horizon alone."""

Trial = TypeVar("Trial", bound=Callable[..., Metrics])


def reports(*metrics: str) -> Callable[[Trial], Trial]:
    """Declare the metrics that a trial may return, so that a study is checked before it runs."""

    def declare(trial: Trial) -> Trial:
        trial.metrics = metrics  # type: ignore[attr-defined]
        return trial

    return declare


def measure_along(
    checkpoints: Checkpoints,
    horizon: int,
    play: Callable[[int, int], None],
    measure: Callable[[int], Metrics],
    halves: bool = False,
) -> Metrics:
    """Call `play(stop, start)` up to each checkpoint t, and then `measure(t)`.

    With `halves`, play also pauses at each t // 2, for metrics of the second half.
    """
    stops = [horizon] if checkpoints is None else as_checkpoints("checkpoints", checkpoints)
    if stops[-1] != horizon:
        raise InputError(
            f"checkpoints count rounds, so they must end at the horizon of {horizon:,}, "
            f"not at {stops[-1]:,}"
        )
    measured = set(stops)
    rows = []
    for start, stop in pairwise(sorted({0, *stops, *(stop // 2 for stop in stops if halves)})):
        play(stop, start)
        if stop in measured:
            rows.append(measure(stop))
    if checkpoints is None:
        return rows[0]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def chosen_checkpoints(given: Checkpoints, own: list[int], is_along: bool) -> Checkpoints:
    """The instance's `own` checkpoints if it `is_along`, and otherwise the `given` ones."""
    if is_along and given is not None:
        raise InputError("the instance has checkpoints already; give it one horizon")
    return own if is_along else given
