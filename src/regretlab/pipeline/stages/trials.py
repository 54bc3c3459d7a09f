"""Single draws and trials of a case."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab.core.errors import (
    CompileError,
    FailedRunError,
    InputError,
    PolicyError,
    unknown_name,
)
from regretlab.formulas.expressions import parse_expression
from regretlab.jit.interpreted import warn_unless_played
from regretlab.jit.timing import timed
from regretlab.pipeline.stages.streams import draw_instance, generator, stream_seed
from regretlab.pipeline.store.draws import Draw
from regretlab.pipeline.study.plan import FAILED, SECONDS, Call, Case
from regretlab.pipeline.study.plugins import build, fill_in, resolve, starter, takes_checkpoints

# Beside a longer trial, what is left of first-time costs is too small to be worth a second run.
_WORTH_REPEATING_SECONDS = 0.5


@dataclass(frozen=True)
class Outcome:
    values: dict[tuple[int, str], float]
    """By sweep point and metric."""
    failure: str | None
    """Why the run ended, if it did so for a reason of the model."""
    seconds: float

    def value_of(self, formula: str, case: Case, point: int) -> float:
        """A formula in this run's metrics, whatever algorithm it names. NaN if the run failed.

        A vector counts as its norm.
        """
        if self.failure is not None:
            return math.nan
        expression, named = parse_expression(formula), dict(case.points[point])
        known = {SECONDS: self.seconds} | {
            name: x for (at, name), x in self.values.items() if at == point
        }
        for name in expression.names.difference(named):
            if f"{(metric := name.rpartition('.')[2])}[0]" in known:
                known[metric] = math.hypot(*(known[x] for x in known if x.startswith(f"{metric}[")))
            if metric not in known:
                raise InputError(unknown_name("metric", metric, known))
            named[name] = known[metric]
        return float(expression.evaluate(named))


class Runner:
    """Runs a case's trials. Each `purpose`, such as tuning, has random streams of its own.

    The empty purpose has those that the tables are measured on.
    """

    def __init__(
        self, case: Case, root_seed: int, purpose: str = "", is_warm: bool = False
    ) -> None:
        self.case, self.root_seed = case, root_seed
        # No experiment's name has a space, so these streams are no other experiment's either.
        self.name = f"{case.streams} {purpose}".strip()
        self._trial = resolve(case.trial)
        self._is_warm = is_warm
        self._keywords: dict[str, Any] = {}
        if case.along and not case.uses_checkpoints and takes_checkpoints(self._trial):
            self._keywords = {"checkpoints": [point[case.axis] for point in case.points]}

    def draw(self, instance: Call | None, seed: int, point: int) -> Draw:
        return draw_instance(build(instance), self.root_seed, self.name, seed, point)

    def streams(self, draw: Draw) -> tuple[Generator, Generator]:
        """The world's generator and the policy's."""
        policy_seed = stream_seed(self.root_seed, self.name, draw.seed, "policy")
        return np.random.default_rng(draw.world_seed), generator(policy_seed)

    def run(
        self,
        instance: Call | None,
        policy: Call | None,
        draw: Draw,
        streams: tuple[Generator, Generator] | None = None,
    ) -> Outcome:
        """Run one trial. A short one that compiled anything is run again, for its time."""
        outcome, has_paused = self._attempt(instance, policy, draw, streams or self.streams(draw))
        is_first, self._is_warm = not self._is_warm, True
        if (is_first or has_paused) and outcome.seconds < _WORTH_REPEATING_SECONDS:
            again, _ = self._attempt(instance, policy, draw, self.streams(draw))
            return Outcome(outcome.values, outcome.failure, again.seconds)
        return outcome

    def _attempt(
        self, instance: Call | None, policy: Call | None, draw: Draw, streams: tuple[Generator, ...]
    ) -> tuple[Outcome, bool]:
        """An error on a searched instance is a finding, so it fails the run and not the job."""
        try:
            return self._run_once(instance, policy, draw, streams)
        except Exception as error:
            if not self.case.search or isinstance(error, CompileError | MemoryError):
                raise
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            return Outcome({(draw.point, FAILED): 1.0}, cause, 0.0), False

    def _run_once(
        self, instance: Call | None, policy: Call | None, draw: Draw, streams: tuple[Generator, ...]
    ) -> tuple[Outcome, bool]:
        checkpoints = len(self.case.points) if self.case.along else None
        try:
            # Objects are made afresh, or what one trial left in them would depend on the block.
            world, filled = build(instance), policy and fill_in(policy)
            start = filled and starter(filled.func, **filled.keywords)
            try:
                with timed() as lap:
                    metrics = self._trial(world, draw.drawn, start, *streams, **self._keywords)
            except FailedRunError as failure:
                points = range(checkpoints) if checkpoints else [draw.point]
                failed = {(point, FAILED): 1.0 for point in points}
                return Outcome(failed, str(failure), lap.seconds), lap.has_paused
            if filled:
                warn_unless_played(filled.func)
            values = dict(_values(metrics, draw.point, checkpoints))
            return Outcome(values, None, lap.seconds), lap.has_paused
        except Exception as error:
            error.add_note(f"seed {draw.seed}, sweep point {draw.point + 1}")
            raise


def _values(
    metrics: Any, first_point: int, checkpoints: int | None
) -> Iterator[tuple[tuple[int, str], float]]:
    if not isinstance(metrics, Mapping) or not metrics:
        raise PolicyError(f"the trial must return metrics by name, not {metrics!r:.60}")
    for name, reported in metrics.items():
        if not str(name).isidentifier() or name == FAILED:
            raise PolicyError(f"{name!r} cannot be the name of a metric")
        values = np.asarray(reported, dtype=np.float64)
        values = values if checkpoints else values[None]
        if values.ndim not in (1, 2) or len(values) != (checkpoints or 1) or not values.size:
            each = f" for each of {checkpoints} checkpoints" if checkpoints else ""
            raise PolicyError(f"the metric {name!r} must be a number or a vector{each}")
        for point, entry in enumerate(values.tolist(), start=first_point):
            labelled = (
                [(f"{name}[{index}]", value) for index, value in enumerate(entry)]
                if values.ndim == 2
                else [(name, entry)]
            )
            for label, value in labelled:
                if not math.isfinite(value):
                    raise PolicyError(f"the metric {label!r} is {value}")
                yield (point, label), value
