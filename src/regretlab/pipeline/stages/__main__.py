"""A job that starts cold: python -m regretlab.pipeline.stages STAGE NAME."""

import signal
import sys

# Outputs are written atomically, so Ctrl-C need not wait for compiled code.
signal.signal(signal.SIGINT, signal.SIG_DFL)

from regretlab.pipeline.stages.entry import run_job  # noqa: E402

stage, name = sys.argv[1:]
sys.exit(run_job(stage, name))
