"""How a run ended: which jobs failed and why, and the exit status that its verdicts call for."""

from collections.abc import Iterable
from pathlib import Path

from regretlab.pipeline.stages import report
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import read_rows
from regretlab.pipeline.store.jobs import SCOREBOARD, Job, JobGraph
from regretlab.pipeline.store.logs import cause_in
from regretlab.pipeline.store.survey import Survey
from regretlab.pipeline.study.plan import Plan
from regretlab.report.rows import Row

AS_EXPECTED, REFUTED, FAILED, UNDECIDED = 0, 1, 2, 3


def failed_jobs(survey: Survey) -> dict[Job, str]:
    """The jobs that started and left no result, each with the cause from its log."""
    logs = {job: survey.folder / job.log for job in survey.pending()}
    return {job: cause for job, log in logs.items() if log.exists() and (cause := cause_in(log))}


def record_failures(graph: JobGraph, folder: Path) -> None:
    """Write the scoreboard of a run in which some jobs failed."""
    survey = Survey(graph, folder)
    causes = failed_jobs(survey)
    for job in survey.pending():  # Each comes after its inputs.
        if inherited := next((causes[each] for each in job.inputs if each in causes), None):
            causes[job] = inherited
    failures = {
        name: report.failed_entry(
            name, graph.plan.entries[name], causes.get(plot, "it did not run")
        )
        for name in graph.plan.selected_entries
        if survey.reason(plot := graph.job("plot", name))
    }
    report.run(graph.job("report", SCOREBOARD), folder, failures)


def selected_rows(plan: Plan, folder: Path) -> list[Row]:
    """The stored verdicts of the claims that were asked for."""
    selected = set(plan.selected_entries)
    return [row for row in read_rows(folder / layout.VERDICTS) if row.claim in selected]


def exit_status(rows: Iterable[Row]) -> int:
    """1 if a claim is refuted or a control passed, else 3 if something is undecided, else 0."""
    unexpected = {
        (row.role, row.verdict) for row in rows if not row.as_expected and row.role != "instance"
    }
    undecided = {
        ("claim", "inconclusive"),
        ("claim", "vacuous"),
        ("control", "inconclusive"),
        ("finding", "inconclusive"),
    }
    return REFUTED if unexpected - undecided else UNDECIDED if unexpected else AS_EXPECTED
