"""What an output folder already holds, and so which jobs must run.

Provenance alone decides. File times and Snakemake's own records play no part, so results stay
current when a folder is copied, and go stale when code is edited after `.snakemake/` is deleted.
"""

import functools
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from regretlab.pipeline.store import layout
from regretlab.pipeline.store.draws import DrawDigests, digest_of_draws
from regretlab.pipeline.store.folders import require_match, require_replaceable
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.parquet import ForeignFileError, Provenance, read_provenance
from regretlab.pipeline.store.sources import Sources, shown
from regretlab.report.rows import Status

NEW, INPUTS_CHANGED = "new", "its inputs changed"


class Survey:
    """A folder at one moment. Each file is read once."""

    def __init__(self, graph: JobGraph, folder: Path) -> None:
        self.graph, self.folder = graph, folder
        self._sources = Sources(graph.plan.study, folder)
        self._read = functools.cache(lambda name: read_provenance(folder / name))
        self._draws = functools.cache(lambda name: DrawDigests(folder / name))
        self._reasons: dict[Job, str | None] = {}

    def pending(self) -> dict[Job, str]:
        """The jobs that the plan needs, each after its inputs, with the reason why it must run."""
        pending: dict[Job, str] = {}

        def visit(job: Job) -> None:
            if job not in pending and (reason := self.reason(job)):
                for upstream in job.inputs:
                    visit(upstream)
                pending[job] = reason

        for target in self.graph.targets():
            visit(target)
        for job in pending:
            for output in job.outputs:
                if output.endswith(".parquet"):
                    self._read(output)  # It refuses a file that is someone else's.
                else:
                    require_replaceable(self.folder / output)
        return pending

    def note_finished_blocks(self) -> None:
        """Add the current blocks of seeds to the plan, however they were cut."""
        plan = self.graph.plan
        for case in (case for cases in plan.experiments.values() for case in cases):
            # A run's job names its blocks of draws, so those come first. They may hold more seeds.
            plan.finished[case.name] = list(self._current_blocks("generate", case.name, math.inf))
            for name in (f"{case.name}/{key}" for key in case.methods):
                plan.finished[name] = list(self._current_blocks("simulate", name, case.seeds or 1))

    def reason(self, job: Job) -> str | None:
        """Why the job must run; None if its results are there and current."""
        if job not in self._reasons:
            self._reasons[job] = self._own_reason(job) or (
                None if self._has_same_inputs(job) else INPUTS_CHANGED
            )
        return self._reasons[job]

    def status(self, entry: str) -> Status:
        """Whether a stored claim or figure still says what a new run would."""
        if entry not in self.graph.plan.entries:
            return "unchecked"
        return "current" if self._has_same_inputs(self.graph.job("plot", entry)) else "outdated"

    def shown_on_scoreboard(self) -> dict[str, str]:
        """All that a scoreboard is made from: each entry's status and stamps."""
        found = {}
        for entry in self.graph.scoreboard_entries():
            records = [
                self._read(each.format(name=entry)) for each in (layout.CLAIM, layout.CURVES)
            ]
            found[entry] = " ".join([self.status(entry), *(each.stamp for each in records if each)])
        return found

    def _current_blocks(self, stage: str, name: str, seeds: float) -> Iterator[tuple[int, int]]:
        place = layout.INSTANCES if stage == "generate" else layout.RUNS
        for path in (self.folder / place / name).glob("*.parquet"):
            ends = re.fullmatch(r"(\d+)-(\d+)", path.stem)
            if ends and int(ends[1]) <= int(ends[2]) < seeds:
                with suppress(ForeignFileError):
                    if not self.reason(self.graph.job(stage, f"{name}/{path.stem}")):
                        yield int(ends[1]), int(ends[2])

    def _own_reason(self, job: Job) -> str | None:
        for output in job.outputs:
            if not (self.folder / output).exists():
                return NEW if output == job.outputs[0] else f"{output} is missing"
        records = {each: self._read(each) for each in job.outputs if each.endswith(".parquet")}
        if None in records.values():
            return "its file is damaged"
        for output, found in records.items():
            if found and not found.follows(job.recipe):
                require_match(found, self.folder / output, job.recipe.scale, job.recipe.seed)
                return _changed_settings(job, found)
        record = self._read(job.outputs[0])
        if not (record and record.stamp):
            return "an earlier release made it"
        changed = self._sources.changed(record.sources)
        return changed and f"{shown(changed)} changed"

    def _has_same_inputs(self, job: Job) -> bool:
        if (record := self._read(job.outputs[0])) is None:
            return False
        stored = [each for each in job.inputs if self._read(each.outputs[0])]
        # Instances and runs may be deleted to save space, so their readers hold their sources too.
        if job.stage == "simulate":
            if all(block in stored for block in job.draws):
                files = (self._draws(block.outputs[0]) for block in job.draws)
                if digest_of_draws(files, job.seeds) != record.inputs.get(layout.INSTANCES):
                    return False
            stored = [each for each in stored if each.stage != "generate"]
        if job.stage not in ("simulate", "aggregate"):
            stored = list(job.inputs)
        if any(map(self.reason, stored)):
            return False
        if job.stage == "report":
            return record.inputs == self.shown_on_scoreboard()
        paths = [each.outputs[0] for each in stored]
        return all(record.inputs.get(path) == self._stamp(path) for path in paths)

    def _stamp(self, path: str) -> str:
        found = self._read(path)
        return found.stamp if found else ""


def _changed_settings(job: Job, found: Provenance) -> str:
    keys = [key for key, value in job.recipe.settings.items() if found.settings.get(key) != value]
    is_own = keys and job.stage != "report"
    return f"its settings changed ({', '.join(keys)})" if is_own else INPUTS_CHANGED
