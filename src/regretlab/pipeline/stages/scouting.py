"""The runs of a claim on the rungs of a ladder, on streams that no table uses."""

from collections.abc import Generator
from functools import partial

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import FailedRunError, InputError, unknown_name
from regretlab.formulas.expressions import parse_expression
from regretlab.jit.timing import timed
from regretlab.pipeline.stages.judge import GRAVEST_FIRST, judge_check
from regretlab.pipeline.stages.trials import Outcome, Runner
from regretlab.pipeline.stages.tune import try_candidates
from regretlab.pipeline.study.cases import metrics_in, readings_of
from regretlab.pipeline.study.ladders import Ladder
from regretlab.pipeline.study.plan import SECONDS, Call, Check
from regretlab.verdicts.growing import Batch
from regretlab.verdicts.outcomes import Judgement


class Scout:
    """Runs a claim for `regretlab design`. Sizes share their seeds, as they do in a table.

    A run's value is tunings x components.
    """

    def __init__(self, check: Check, ladder: Ladder, root_seed: int) -> None:
        self.check, self.ladder, self.root_seed = check, ladder, root_seed
        self.place = 0
        """Of the size that was run last."""
        self._readings = readings_of([check.value], ladder.rungs[0])
        self._metrics = metrics_in(check.value, ladder.rungs[0])
        self._prepared: dict[int, tuple[Runner, dict[str, Call | None]]] = {}

    def make(self, batches: list[Batch]) -> Generator[tuple[list[Floats], float], None, None]:
        if not self._prepared:
            self._run(0, 0)  # Imports would otherwise pass for the cost of a run.
        for place, seeds in batches:
            self.place = place
            with timed() as lap:
                values = [self._run(place, seed) for seed in seeds]
            yield values, lap.seconds

    def judge(self, table: Floats, threshold: float, rows: Integers | None = None) -> Judgement:
        """The gravest verdict on seeds x sizes x tunings x components."""
        case = self.ladder.case(table.shape[1])
        tunings = np.moveaxis(table if rows is None else table[rows], 2, 0)
        judgements = [
            judge_check(self.check, case, partial(_as_measured, values), threshold)
            for values in tunings
        ]
        return min(judgements, key=lambda judgement: GRAVEST_FIRST.index(judgement.verdict))

    def _run(self, place: int, seed: int) -> Floats:
        case, formula = self.ladder.rungs[place], parse_expression(self.check.value)
        if place not in self._prepared:
            keys = {key for reading in self._readings for key in reading.values()}
            policies = {key: self._policy(place, key) for key in sorted(keys)}
            self._prepared[place] = Runner(case, self.root_seed, "design"), policies
        runner, policies = self._prepared[place]
        (instance,) = case.instances
        draw = runner.draw(instance, seed, 0)
        outcomes = {key: runner.run(instance, policy, draw) for key, policy in policies.items()}
        rows = []
        for reading in self._readings:
            named = {
                name: _components(outcomes[reading[algorithm]], metric)
                for name, (algorithm, metric) in self._metrics.items()
            }
            rows.append(np.atleast_1d(formula.evaluate({**case.points[0], **named})))
        if not np.isfinite(values := np.array(rows)).all():
            raise InputError(f"{formula.text} has no finite value at seed {seed}")
        if values.shape[1] > 1 and self.check.over != "norm":
            raise InputError(f"{formula.text} is a vector, so it needs 'over: norm'")
        return values

    def _policy(self, place: int, key: str) -> Call | None:
        case = self.ladder.rungs[place]
        if (method := case.methods[key]).goal:
            _, best = try_candidates(Runner(case, self.root_seed, "design tuning"), method, 0)
            method = method.candidates[best]
        return method.calls[0]


def as_table(columns: list[list[Floats]]) -> Floats:
    """The seeds that all sizes have. A vector that is shorter at some is padded with zeros."""
    seeds = min(map(len, columns))
    blocks = [np.array(column[:seeds]) for column in columns]
    table = np.zeros((seeds, len(blocks), blocks[0].shape[1], max(b.shape[2] for b in blocks)))
    for place, block in enumerate(blocks):
        table[:, place, :, : block.shape[2]] = block
    return table


def _as_measured(values: Floats, _formula: str, is_vector: bool) -> Floats:
    return values if is_vector else values[..., 0]


def _components(outcome: Outcome, metric: str) -> Floats:
    if outcome.failure is not None:
        raise FailedRunError(outcome.failure)
    known: dict[str, list[float]] = {}
    for (_, label), value in outcome.values.items():
        known.setdefault(label.partition("[")[0], []).append(value)
    known.setdefault(SECONDS, [outcome.seconds])
    if metric not in known:
        raise InputError(unknown_name("metric", metric, known))
    return np.array(known[metric])
