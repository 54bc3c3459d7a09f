"""What an output folder already holds, and so which jobs must run.

Provenance alone decides. File times and Snakemake's own records play no part, so results stay
current when a folder is copied, and go stale when code is edited after `.snakemake/` is deleted.
"""

import functools
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from regretlab.core.errors import InputError
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.draws import DrawDigests
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.parquet import ForeignFileError, Provenance, read_provenance
from regretlab.pipeline.store.sources import Sources, shown
from regretlab.report.marks import is_marked

NEW, INPUTS_CHANGED = "new", "its inputs changed"


class Survey:
    """A folder at one moment. Each file is read once."""

    def __init__(self, graph: JobGraph, folder: Path) -> None:
        self.graph, self.folder = graph, folder
        self._sources = Sources(graph.plan["study"], folder)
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
            for output in job.outputs[1:]:
                if output.endswith(".parquet"):
                    self._read(output)  # It refuses a file that is someone else's.
                else:
                    require_replaceable(self.folder / output)
        return pending

    def reason(self, job: Job) -> str | None:
        """Why the job must run; None if its results are there and current."""
        if job not in self._reasons:
            self._reasons[job] = self._own_reason(job) or (
                None if self._has_same_inputs(job) else INPUTS_CHANGED
            )
        return self._reasons[job]

    def status(self, entry: str) -> str:
        """Whether a stored claim or figure still says what a new run would."""
        if entry not in self.graph.plan["entries"]:
            return "unchecked"
        return "current" if self._has_same_inputs(self.graph.job("plot", entry)) else "outdated"

    def shown_on_scoreboard(self, report: Job) -> dict[str, str]:
        """All that a scoreboard is made from: each entry's status and stamps."""
        found = {}
        for entry in report.recipe.settings["entries"]:
            records = [
                self._read(each.format(name=entry)) for each in (layout.CLAIM, layout.CURVES)
            ]
            found[entry] = " ".join([self.status(entry), *(each.stamp for each in records if each)])
        return found

    def _own_reason(self, job: Job) -> str | None:
        for output in job.outputs:
            if not (self.folder / output).exists():
                return NEW if output == job.outputs[0] else f"{output} is missing"
        records = {each: self._read(each) for each in job.outputs if each.endswith(".parquet")}
        if None in records.values():
            return "its file is damaged"
        for output, found in records.items():
            if found and not found.follows(job.recipe):
                _require_match(found, self.folder / output, job.recipe.scale, job.recipe.seed)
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
        if job.stage in ("simulate", "aggregate") and not stored:
            return True
        if job.stage == "simulate":
            path, settings = job.inputs[0].outputs[0], job.recipe.settings
            # Seeds added to the instances leave the finished blocks as they are.
            drawn = self._draws(path).of_seeds(settings["first_seed"], settings["last_seed"])
            return drawn in (None, record.inputs.get(path))
        if job.stage != "aggregate":
            stored = list(job.inputs)
        if any(map(self.reason, stored)):
            return False
        if job.stage == "report":
            return record.inputs == self.shown_on_scoreboard(job)
        paths = [each.outputs[0] for each in stored]
        return all(record.inputs.get(path) == self._stamp(path) for path in paths)

    def _stamp(self, path: str) -> str:
        found = self._read(path)
        return found.stamp if found else ""


def _changed_settings(job: Job, found: Provenance) -> str:
    keys = [key for key, value in job.recipe.settings.items() if found.settings.get(key) != value]
    is_own = keys and job.stage != "report"
    return f"its settings changed ({', '.join(keys)})" if is_own else INPUTS_CHANGED


def require_replaceable(path: Path) -> None:
    """Refuse to overwrite a figure or a page that regretlab did not write."""
    if path.exists() and not is_marked(path):
        raise ForeignFileError(path)


def require_same_run(folder: Path, scale: str, seed: int) -> None:
    """Refuse a folder that holds results of another scale or root seed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out must be a folder, and {folder} is a file")
    for pattern in (layout.INSTANCES, layout.TABLE, layout.VERDICTS):
        for path, found in _results(folder, pattern):
            _require_match(found, path, scale, seed)
    # Runs may be all that is left. They can be many, and one of each experiment tells.
    for experiment in folder.glob(f"{layout.RUNS}/*/"):
        for path, found in islice(_results(experiment, "*/{name}.parquet"), 1):
            _require_match(found, path, scale, seed)
    plan = folder / layout.PLAN
    if plan.exists() and not plan.read_bytes().startswith(b'{"scale": '):
        raise ForeignFileError(plan)


def stored_entries(folder: Path) -> dict[str, Provenance]:
    """Each claim or figure that the folder holds."""
    return {path.stem: found for path, found in _results(folder, layout.CURVES)}


def _results(folder: Path, pattern: str) -> Iterator[tuple[Path, Provenance]]:
    for path in sorted(folder.glob(pattern.format(name="*"))):
        try:
            if found := read_provenance(path):
                yield path, found
        except ForeignFileError:
            continue  # It is in the way only if a job would write it.


def _require_match(found: Provenance, path: Path, scale: str, seed: int) -> None:
    if (found.scale, found.seed) != (scale, seed):
        raise InputError(
            f"{path} is from scale {found.scale} and seed {found.seed}, and a folder holds one "
            f"scale and one seed; for scale {scale} and seed {seed}, choose another --out"
        )
