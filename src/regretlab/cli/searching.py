"""A search as the terminal shows it: the space, the cost, progress, and what was found."""

import contextlib
import shlex
import threading
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from regretlab.cli.running import run
from regretlab.cli.terminal import plain_console, plain_table
from regretlab.core.wording import readable
from regretlab.pipeline.engine.outcome import AS_EXPECTED, FAILED, selected_rows
from regretlab.pipeline.stages.pilot import ALGORITHM, Request, study_for
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.costs import duration, estimate_cost
from regretlab.pipeline.store.folders import require_replaceable, require_same_run
from regretlab.pipeline.store.logs import PROGRESS
from regretlab.pipeline.store.made_studies import write_study
from regretlab.pipeline.store.measurements import Measurements
from regretlab.pipeline.store.winners import read_found
from regretlab.pipeline.store.work import prepare
from regretlab.pipeline.study.descriptions import describe_instance
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.plan import Case
from regretlab.pipeline.study.settings import read_settings
from regretlab.pipeline.study.spaces import space_at

_POLL_SECONDS = 0.5


def run_search(
    request: Request, folder: Path, seed: int | None, cores: int | None, is_dry: bool
) -> int:
    """Return the exit status."""
    path, counterexample = folder / "search.yaml", folder / "counterexample.yaml"
    settings = read_settings({"study": path, "seed": seed})
    require_same_run(folder, settings.scale, settings.seed)
    require_replaceable(path)
    require_replaceable(counterexample)
    print("Timing a few trials, which may compile the policy.", flush=True)
    study, case = study_for(request, Path.cwd())
    write_study(study, path)
    graph, pending = prepare(settings, folder)
    case = graph.plan.case(case.name)
    print(f"{describe_instance(case)}\nBounds: {space_at(case, 0).bounds()}\nStudy: {path}")
    if pending:
        seconds = estimate_cost(pending).cpu_seconds
        print(f"Estimated: {duration(seconds)} of CPU time. A smaller --largest takes less.")
    if is_dry:
        return AS_EXPECTED

    write_study(None, counterexample)
    with _following([folder.resolve() / job.log for job in pending if job.stage == "search"]):
        status = run(settings, folder, cores, None, False, [])
    if status == FAILED:
        return status
    claim = selected_rows(graph.plan, folder)[0]
    _show_winners(case, claim.value, folder)
    if claim.as_expected:
        print(f"\n{claim.reason}")
    if (stored := folder / layout.COUNTEREXAMPLE.format(name=claim.claim)).exists():
        found = Document(stored).data
        write_study(found | {key: study[key] for key in found.keys() & {"modules"}}, counterexample)
        options = ["--study", counterexample, "--out", folder, "--seed", settings.seed]
        print("\nTo reproduce the counterexample without a search:")
        print(f"  regretlab reproduce {shlex.join(map(str, options))}")
    return status


def _show_winners(case: Case, value: str, folder: Path) -> None:
    """Print the winners and their values on fresh seeds. Rare losses show in the mean alone."""
    runs = Measurements(folder, case, {ALGORITHM: ALGORITHM}).measure(value, is_vector=True)
    runs = runs[..., 0] if runs.shape[2] == 1 else np.linalg.norm(runs, axis=2)
    table = plain_table(case.axis, "mean", "median", "largest", "worst instance found")
    for found, values in zip(read_found(case, folder), runs.T, strict=True):
        numbers = (readable(summary(values)) for summary in (np.mean, np.median, np.max))
        table.add_row(f"{found.size:,.0f}", *numbers, found.words)
    plain_console().print("", table, sep="\n")
    for fault in read_found(case, folder, "fault")[:3]:
        print(f"Failed at {case.axis} = {fault.size:,.0f} on {fault.parameters}: {fault.error}")


@contextlib.contextmanager
def _following(logs: list[Path]) -> Iterator[None]:
    """A search is one long job, so its steps are read from its log."""
    stop, shown = threading.Event(), set()

    def follow(log: Path) -> None:
        while not stop.wait(_POLL_SECONDS):
            with contextlib.suppress(OSError):
                steps = log.read_text(errors="replace").split("\n")[:-1]
                for step in (each for each in steps if each.startswith(PROGRESS)):
                    if step not in shown:
                        shown.add(step)
                        print(f"  {step.removeprefix(PROGRESS)}", flush=True)

    for log in logs:
        log.unlink(missing_ok=True)
        threading.Thread(target=follow, args=(log,), daemon=True).start()
    try:
        yield
    finally:
        stop.set()
