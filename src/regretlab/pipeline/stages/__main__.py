"""Run one job of the saved plan: python -m regretlab.pipeline.stages STAGE NAME."""

import gc
import importlib
import signal
import sys
import traceback
from pathlib import Path

import pyarrow as pa

from regretlab.core.errors import RegretlabError
from regretlab.pipeline import layout
from regretlab.pipeline.jobs import JobGraph
from regretlab.pipeline.plan import load_plan
from regretlab.pipeline.plugins import allow_imports_beside
from regretlab.pipeline.stages.guards import CAUSE, require_inputs, require_unchanged_code


def main(stage: str, name: str) -> None:
    # Outputs are written atomically, so Ctrl-C need not wait for compiled code.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Most of a short job is imports, and they make no garbage worth looking for.
    gc.set_threshold(100_000, 50, 100)
    _keep_pandas_out()
    try:
        plan = load_plan(Path(layout.PLAN))
        allow_imports_beside(plan["study"])
        job = JobGraph(plan).job(stage, name)
        require_unchanged_code(job)
        require_inputs(job, Path())
        importlib.import_module(f"{__package__}.{stage}").run(job, Path())
    except Exception as error:
        traceback.print_exc()
        kind = "" if isinstance(error, RegretlabError) else f"{type(error).__name__}: "
        notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
        sys.exit(CAUSE + " ".join(f"{kind}{error}{notes}".split()))
    gc.freeze()


def _keep_pandas_out() -> None:
    """pyarrow looks for pandas once, when it makes its first array, and that takes 0.3 s."""
    search_path, sys.path = sys.path, []
    pa.array([0])
    sys.path = search_path


if __name__ == "__main__":
    main(*sys.argv[1:])
