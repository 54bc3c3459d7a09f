"""The jobs of a plan: what each reads and writes, and the recipe that its result must follow."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from regretlab.core.sources import PACKAGE
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import Recipe
from regretlab.pipeline.study.cases import continuation_of
from regretlab.pipeline.study.plan import (
    Case,
    Description,
    Estimate,
    Method,
    Plan,
    PlannedEntry,
    as_json,
    import_paths,
)

SCOREBOARD = "scoreboard"
"""The name of the one job of the report stage."""

_MOST_TRIALS_IN_BLOCK = 100_000


@dataclass(frozen=True, eq=False)
class Job:
    stage: str
    name: str
    """An experiment or an entry; or a case, a method and a block of seeds, with slashes.

    Draws have no method, and tunings no block.
    """
    outputs: tuple[str, ...]
    """The first is the Parquet file that carries the provenance."""
    inputs: tuple["Job", ...]
    recipe: Recipe
    plan: Plan

    @property
    def log(self) -> str:
        return layout.LOG.format(stage=self.stage, name=self.name)

    @property
    def case(self) -> Case:
        return self.plan.case(self.name.split("/")[0])

    @property
    def method(self) -> Method:
        return self.case.methods[self.name.split("/")[1]]

    @property
    def seeds(self) -> range:
        """Those of its block."""
        return _seeds_in(self.name)

    @property
    def draws(self) -> list["Job"]:
        """The blocks of draws that a simulation reads."""
        return [each for each in self.inputs if each.stage == "generate"]

    @property
    def entry(self) -> PlannedEntry:
        return self.plan.entries[self.name]

    @property
    def import_paths(self) -> set[str]:
        """The code that the study names for this job."""
        if self.stage not in layout.TRIAL_STAGES:
            return set()
        trial = [] if self.stage == "generate" else [self.case.trial]
        return {*import_paths(self.recipe.settings), *trial}

    @property
    def users_modules(self) -> set[str]:
        return {path.partition(".")[0] for path in self.import_paths} - {PACKAGE.name}


class JobGraph:
    """Makes jobs on demand, so that a job's own process builds only the part above it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._jobs: dict[tuple[str, str], Job] = {}
        self._draw_blocks: dict[str, list[range]] = {}

    def job(self, stage: str, name: str) -> Job:
        if (stage, name) not in self._jobs:
            self._jobs[stage, name] = getattr(self, f"_{stage}")(name)
        return self._jobs[stage, name]

    def targets(self) -> list[Job]:
        """The jobs whose results users read, each after its inputs."""
        tables = [self.job("aggregate", name) for name in self.plan.selected_experiments]
        report = self.job("report", SCOREBOARD)
        return [*tables, *report.inputs, report]

    def scoreboard_entries(self) -> list[str]:
        """All that the folder holds, whether it was selected or not."""
        return list(dict.fromkeys([*self.plan.entries, *self.plan.stored]))

    def searches_of(self, case: Case) -> list[Job]:
        """The job that chooses a case's instances, if one does."""
        if not case.search:
            return []
        return [self.job("search", f"{case.experiment}@{case.search.envelope or case.instance}")]

    def _search(self, name: str) -> Job:
        case = self.plan.case(name)
        assert case.search is not None
        larger, key = (
            continuation_of(case, self.plan.experiments[case.experiment]),
            case.search.method,
        )
        settings = _trials(case, key) | {"search": case.search, "points": case.points}
        if larger:
            settings["larger"] = [larger.instances, larger.methods[key].calls, larger.points]
        return self._make("search", name, [layout.WORST.format(name=name)], settings)

    def _generate(self, name: str) -> Job:
        case = self.plan.case(name.partition("/")[0])
        settings = _world(case) | _block(name)
        outputs = [layout.DRAWS.format(name=name)]
        return self._make("generate", name, outputs, settings, self.searches_of(case))

    def _tune(self, name: str) -> Job:
        case_name, key = name.split("/")
        case, outputs = self.plan.case(case_name), [layout.TUNING.format(name=name)]
        return self._make("tune", name, outputs, _trials(case, key), self.searches_of(case))

    def _timing(self, name: str) -> Job:
        case_name, key = name.split("/")
        outputs = [layout.TIMING.format(name=name)]
        return self._make("timing", name, outputs, _trials(self.plan.case(case_name), key))

    def _simulate(self, name: str) -> Job:
        case_name, key, _ = name.split("/")
        case = self.plan.case(case_name)
        tuning = [self.job("tune", f"{case_name}/{key}")] if case.methods[key].goal else []
        return self._make(
            "simulate",
            name,
            [layout.RUN.format(name=name)],
            _trials(case, key) | _block(name),
            inputs=[*self._draws_of(case, _seeds_in(name)), *tuning, *self.searches_of(case)],
        )

    def _aggregate(self, name: str) -> Job:
        cases = self.plan.experiments[name]
        runs = [
            self.job("simulate", f"{case.name}/{key}/{_label(block)}")
            for case in cases
            for key in case.methods
            for block in self._blocks(case, key)
        ]
        return self._make(
            "aggregate",
            name,
            [layout.SECONDS.format(name=name), layout.TABLE.format(name=name)],
            {"cases": [replace(case, estimate=Estimate()) for case in cases]},
            inputs=runs,
        )

    def _judge(self, name: str) -> Job:
        entry = self.plan.entries[name]
        tables = dict.fromkeys(check.experiment for check in entry.checks)
        cases = {
            case.name: case
            for check in entry.checks
            for case in self.plan.experiments[check.experiment]
            if case.search and not case.search.envelope
        }
        described = {each.name: getattr(entry, each.name) for each in fields(Description)}
        return self._make(
            "judge",
            name,
            [layout.CLAIM.format(name=name)],
            described | {"checks": entry.checks},
            inputs=[self.job("aggregate", experiment) for experiment in tables]
            + [search for case in cases.values() for search in self.searches_of(case)],
        )

    def _plot(self, name: str) -> Job:
        entry = self.plan.entries[name]
        tables = [self.job("aggregate", experiment) for experiment in entry.experiments]
        return self._make(
            "plot",
            name,
            [layout.CURVES.format(name=name), layout.FIGURE.format(name=name)],
            vars(entry) | {"style": self.plan.style},
            inputs=tables + ([self.job("judge", name)] if entry.checks else []),
        )

    def _report(self, name: str) -> Job:
        selected = self.plan.selected_entries
        claims = [entry for entry in selected if self.plan.entries[entry].checks]
        pages = [layout.VERDICTS_CSV, layout.VERDICTS_TEX, layout.REPORT, layout.SCOREBOARD]
        return self._make(
            "report",
            name,
            [layout.VERDICTS, *pages],
            {"entries": self.scoreboard_entries()},
            inputs=[self.job("judge", entry) for entry in claims]
            + [self.job("plot", entry) for entry in selected],
        )

    def _draws_of(self, case: Case, seeds: range) -> list[Job]:
        if case.name not in self._draw_blocks:
            self._draw_blocks[case.name] = list(self._blocks(case))
        blocks = self._draw_blocks[case.name]
        start = bisect_right(blocks, seeds.start, key=lambda block: block.stop)
        stop = bisect_left(blocks, seeds.stop, key=lambda block: block.start)
        return [self.job("generate", f"{case.name}/{_label(each)}") for each in blocks[start:stop]]

    def _blocks(self, case: Case, key: str = "") -> Iterator[range]:
        """The finished blocks of seeds, and between them new ones of about `block_seconds`.

        They are those of a method's runs or, without a key, those of the draws.
        """
        seeds = case.seeds or 1
        fitting = min(
            self.plan.block_seconds / self.plan.seed_seconds(case, key),
            _MOST_TRIALS_IN_BLOCK / len(case.points),
        )
        size = max(1, math.floor(fitting))
        # Of two blocks that start alike, the longer is kept.
        finished = dict(sorted(self.plan.finished.get(f"{case.name}/{key}".rstrip("/"), [])))
        first = 0
        while first < seeds:
            if (last := finished.get(first)) is None:
                later = [start for start in finished if start > first]
                last = min(first + size, seeds, *later) - 1
            yield range(first, last + 1)
            first = last + 1

    def _make(
        self,
        stage: str,
        name: str,
        outputs: list[str],
        settings: dict[str, Any],
        inputs: Sequence[Job] = (),
    ) -> Job:
        if stage in layout.TRIAL_STAGES and inputs and inputs[-1].stage == "search":
            # A search's file may have been deleted, so its readers hold what was asked of it.
            settings |= {"search": inputs[-1].recipe.settings}
        recipe = Recipe(self.plan.scale, self.plan.seed, as_json(settings))
        return Job(stage, name, tuple(outputs), tuple(inputs), recipe, self.plan)


def _label(block: range) -> str:
    return f"{block[0]}-{block[-1]}"


def _seeds_in(name: str) -> range:
    first, last = map(int, name.rpartition("/")[2].split("-"))
    return range(first, last + 1)


def _block(name: str) -> dict[str, int]:
    seeds = _seeds_in(name)
    return {"first_seed": seeds[0], "last_seed": seeds[-1]}


def _world(case: Case) -> dict[str, Any]:
    return {"experiment": case.name, "streams": case.streams, "instances": case.instances}


def _trials(case: Case, key: str) -> dict[str, Any]:
    method = case.methods[key]
    return _world(case) | {
        "trial": case.trial,
        "checkpoints": [point[case.axis] for point in case.points] if case.along else None,
        "is_seeded": case.seeds is not None,
        "algorithm": key,
        "calls": method.calls,
        # A goal may hold variables that reach no call.
        "tuning": method.goal and [method.goal, method.candidates, case.points],
    }
