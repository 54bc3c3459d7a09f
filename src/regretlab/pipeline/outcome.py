"""How a run ended: which jobs failed and why, and the exit status that its verdicts call for."""

from collections.abc import Iterable
from pathlib import Path

from regretlab.pipeline.evidence import Row
from regretlab.pipeline.jobs import SCOREBOARD, Job, JobGraph
from regretlab.pipeline.logs import cause_in
from regretlab.pipeline.stages import report
from regretlab.pipeline.survey import reason_to_run

AS_EXPECTED, REFUTED, FAILED, UNDECIDED = 0, 1, 2, 3


def failed_jobs(pending: Iterable[Job], folder: Path) -> dict[Job, str]:
    """The jobs that started and left no result, each with the cause from its log."""
    return {
        job: cause_in(folder / job.log)
        for job in pending
        if (folder / job.log).exists() and reason_to_run(job, folder)
    }


def record_failures(graph: JobGraph, pending: Iterable[Job], folder: Path) -> None:
    """Write the scoreboard of a run in which some jobs failed."""
    causes = failed_jobs(pending, folder)
    for job in pending:  # Each comes after its inputs.
        if inherited := next((causes[each] for each in job.inputs if each in causes), None):
            causes[job] = inherited
    failures = {
        name: report.failed_entry(
            name, graph.plan["entries"][name], causes.get(plot, "it did not run")
        )
        for name in graph.plan["selected_entries"]
        if reason_to_run(plot := graph.job("plot", name), folder)
    }
    report.run(graph.job("report", SCOREBOARD), folder, failures)


def exit_status(rows: Iterable[Row]) -> int:
    """1 if a claim is refuted or a control passed, else 3 if something is undecided, else 0."""
    unexpected = {(row["role"], row["verdict"]) for row in rows if not row["as_expected"]}
    undecided = {("claim", "inconclusive"), ("claim", "vacuous"), ("control", "inconclusive")}
    return REFUTED if unexpected - undecided else UNDECIDED if unexpected else AS_EXPECTED
