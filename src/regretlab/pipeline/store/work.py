"""A checked plan, and the jobs that it still needs in a folder."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from regretlab.pipeline.store.folders import require_same_run, stored_entries
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.plan import Timing
from regretlab.pipeline.study.planning import check_plan, make_plan, refuse_too_many_jobs
from regretlab.pipeline.study.settings import Settings


class Work(NamedTuple):
    """A plan, and each job that must run with the reason why."""

    graph: JobGraph
    pending: dict[Job, str]

    def timed(self, timings: Mapping[str, Timing], folder: Path) -> "Work":
        """The same work, with its new blocks cut by what was measured."""
        if not timings:
            return self
        graph = JobGraph(replace(self.graph.plan, timings=dict(timings)))
        refuse_too_many_jobs(graph.plan)
        return Work(graph, Survey(graph, folder).pending())


def prepare(
    settings: Settings,
    folder: Path,
    start: Path | None = None,
    timings: Mapping[str, Timing] | None = None,
) -> Work:
    """Plan a run in `folder`, and refuse it if anything is wrong. Nothing is written.

    `start` is where the command was given, if the working folder has changed since.
    """
    catalogue = Catalogue(settings.study)
    catalogue.select(settings.select)  # A mistyped name is the likelier mistake, so it comes first.
    require_same_run(folder, settings.scale, settings.seed)
    graph = JobGraph(make_plan(catalogue, settings, stored_entries(folder), start or Path.cwd()))
    graph.plan.timings.update(timings or {})
    survey = Survey(graph, folder)
    survey.note_finished_blocks()
    # Importing a family is slow, and a finished run has passed these checks already.
    if pending := survey.pending():
        check_plan(catalogue, graph.plan)
    return Work(graph, pending)
