"""The jobs of a plan: what each reads and writes, and the recipe that its result must follow."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from regretlab.core.sources import PACKAGE
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import Recipe
from regretlab.pipeline.study.plan import Plan, experiments_of, import_paths

SCOREBOARD = "scoreboard"
"""The name of the one job of the report stage."""

_START_SECONDS = {"generate": 0.5, "simulate": 1.5, "plot": 0.5}
_BASE_MEGABYTES = 600
_MOST_TRIALS_IN_BLOCK = 100_000
_ONLY_DRAWN = ("panels", "looks", "axis_labels")
_ESTIMATES = ("seconds", "draw_seconds", "megabytes")


@dataclass(frozen=True, eq=False)
class Job:
    stage: str
    name: str
    outputs: tuple[str, ...]
    """The first is the Parquet file that carries the provenance."""
    inputs: tuple["Job", ...]
    recipe: Recipe
    plan: Plan
    seconds: float
    megabytes: float

    @property
    def log(self) -> str:
        return layout.LOG.format(stage=self.stage, name=self.name)

    @property
    def import_paths(self) -> set[str]:
        """The code that the study names for this job."""
        settings = self.recipe.settings
        if self.stage not in layout.TRIAL_STAGES:
            return set()
        return {*import_paths(settings), *filter(None, [settings.get("trial")])}

    @property
    def users_modules(self) -> set[str]:
        return {path.partition(".")[0] for path in self.import_paths} - {PACKAGE.name}


class JobGraph:
    """Makes jobs on demand, so that a job's own process builds only the part above it."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._jobs: dict[tuple[str, str], Job] = {}

    def job(self, stage: str, name: str) -> Job:
        if (stage, name) not in self._jobs:
            self._jobs[stage, name] = getattr(self, f"_{stage}")(name)
        return self._jobs[stage, name]

    def targets(self) -> list[Job]:
        """The jobs whose results users read, each after its inputs."""
        tables = [self.job("aggregate", name) for name in self.plan["selected_experiments"]]
        report = self.job("report", SCOREBOARD)
        return [*tables, *report.inputs, report]

    def _generate(self, name: str) -> Job:
        experiment = self.plan["experiments"][name]
        settings = self._world(name) | {"seeds": experiment["seeds"]}
        return self._make(
            "generate",
            name,
            [layout.INSTANCES.format(name=name)],
            settings,
            seconds=experiment["draw_seconds"] * (experiment["seeds"] or 1),
            megabytes=experiment["megabytes"],
        )

    def _simulate(self, name: str) -> Job:
        experiment_name, algorithm, block = name.split("/")
        first, last = map(int, block.split("-"))
        experiment = self.plan["experiments"][experiment_name]
        return self._make(
            "simulate",
            name,
            [layout.RUN.format(name=name)],
            self._method(experiment_name, algorithm) | {"first_seed": first, "last_seed": last},
            inputs=[self.job("generate", experiment_name)],
            seconds=experiment["seconds"] * (last - first + 1),
            megabytes=experiment["megabytes"],
        )

    def _aggregate(self, name: str) -> Job:
        experiment = self.plan["experiments"][name]
        settings = {key: value for key, value in experiment.items() if key not in _ESTIMATES}
        runs = [
            self.job("simulate", f"{name}/{algorithm}/{block}")
            for algorithm in experiment["algorithms"]
            for block in self._blocks(name)
        ]
        return self._make(
            "aggregate",
            name,
            [layout.RECEIPT.format(name=name), layout.TABLE.format(name=name)],
            {"experiment": name} | settings,
            inputs=runs,
            seconds=0.02 * len(runs),
        )

    def _judge(self, name: str) -> Job:
        entry = self.plan["entries"][name]
        tables = dict.fromkeys(check["experiment"] for check in entry["checks"])
        return self._make(
            "judge",
            name,
            [layout.CLAIM.format(name=name)],
            {key: value for key, value in entry.items() if key not in _ONLY_DRAWN},
            inputs=[self.job("aggregate", experiment) for experiment in tables],
        )

    def _plot(self, name: str) -> Job:
        entry = self.plan["entries"][name]
        tables = [self.job("aggregate", experiment) for experiment in experiments_of(entry)]
        return self._make(
            "plot",
            name,
            [layout.CURVES.format(name=name), layout.FIGURE.format(name=name)],
            {**entry, "style": self.plan["style"]},
            inputs=tables + ([self.job("judge", name)] if entry["checks"] else []),
        )

    def _report(self, name: str) -> Job:
        """It covers all that the folder holds, whether it was selected or not."""
        selected, known = self.plan["selected_entries"], self.plan["entries"]
        claims = [entry for entry in selected if known[entry]["checks"]]
        pages = [layout.VERDICTS_CSV, layout.VERDICTS_TEX, layout.REPORT, layout.SCOREBOARD]
        return self._make(
            "report",
            name,
            [layout.VERDICTS, *pages],
            {"entries": list(dict.fromkeys([*known, *self.plan["stored"]]))},
            inputs=[self.job("judge", entry) for entry in claims]
            + [self.job("plot", entry) for entry in selected],
        )

    def _world(self, name: str) -> dict[str, Any]:
        return {"experiment": name, "instances": self.plan["experiments"][name]["instances"]}

    def _method(self, name: str, algorithm: str) -> dict[str, Any]:
        experiment = self.plan["experiments"][name]
        return self._world(name) | {
            "trial": experiment["trial"],
            "checkpoints": len(experiment["points"]) if experiment["along"] else None,
            "is_seeded": experiment["seeds"] is not None,
            "algorithm": algorithm,
            "calls": experiment["algorithms"][algorithm],
        }

    def _blocks(self, name: str) -> Iterator[str]:
        """Seed ranges of about `block_seconds` each, which do not move when seeds are added."""
        experiment = self.plan["experiments"][name]
        seeds = experiment["seeds"] or 1
        fitting = min(
            self.plan["block_seconds"] / experiment["seconds"],
            _MOST_TRIALS_IN_BLOCK / len(experiment["points"]),
        )
        size = max(1, math.floor(fitting))
        for first in range(0, seeds, size):
            yield f"{first}-{min(first + size, seeds) - 1}"

    def _make(
        self,
        stage: str,
        name: str,
        outputs: list[str],
        settings: dict[str, Any],
        inputs: Sequence[Job] = (),
        seconds: float = 0,
        megabytes: float = 0,
    ) -> Job:
        recipe = Recipe(self.plan["scale"], self.plan["seed"], settings)
        seconds, megabytes = seconds + _START_SECONDS.get(stage, 0.2), megabytes + _BASE_MEGABYTES
        return Job(
            stage, name, tuple(outputs), tuple(inputs), recipe, self.plan, seconds, megabytes
        )
