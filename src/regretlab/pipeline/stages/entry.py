"""Run one job of the saved plan in this process."""

import faulthandler
import importlib
import resource
import sys
import time
import traceback
from pathlib import Path

import pyarrow as pa

from regretlab.core.errors import RegretlabError
from regretlab.core.interpreter import with_roomy_stack
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.logs import CAUSE, CPU_SECONDS
from regretlab.pipeline.store.sources import recording
from regretlab.pipeline.study.plan import Plan, load_plan
from regretlab.pipeline.study.plugins import allow_imports_beside


@with_roomy_stack
def run_job(stage: str, name: str, plan: Plan | None = None) -> int:
    """Return the exit status. After a failure, the last line printed gives the cause."""
    faulthandler.enable(all_threads=False)
    try:
        keep_pandas_out()
        plan = plan or load_plan(Path(layout.PLAN))
        allow_imports_beside(plan.study, plan.modules)
        perform(JobGraph(plan).job(stage, name), Path())
    except (Exception, SystemExit) as error:
        sys.stdout.flush()
        traceback.print_exc()
        kind = "" if isinstance(error, RegretlabError) else f"{type(error).__name__}: "
        notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
        print(CAUSE + " ".join(f"{kind}{error}{notes}".split()), file=sys.stderr)
        return 1
    print(f"\nPeak memory: {peak_megabytes():.0f} MB\n{CPU_SECONDS}{time.process_time():.2f}")
    return 0


def perform(job: Job, folder: Path) -> None:
    with recording():
        importlib.import_module(f"{__package__}.{job.stage}").run(job, folder)


def peak_megabytes() -> float:
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_per_unit / 1e6


def keep_pandas_out() -> None:
    """pyarrow looks for pandas once, when it makes its first array, and that takes 0.3 s."""
    search_path, sys.path = sys.path, []
    pa.array([0])
    sys.path = search_path
