"""The command of every rule: python -m regretlab.pipeline.stages STAGE NAME."""

import contextlib
import os
import signal
import sys

from regretlab.pipeline.warm import ADDRESS_VARIABLE, run_warm

# Outputs are written atomically, so Ctrl-C need not wait for compiled code.
signal.signal(signal.SIGINT, signal.SIG_DFL)

if address := os.environ.get(ADDRESS_VARIABLE):
    with contextlib.suppress(ConnectionRefusedError):  # The server was killed, so start cold.
        sys.exit(run_warm(address, *sys.argv[1:]))

from regretlab.pipeline.stages.entry import run_job  # noqa: E402

sys.exit(run_job(*sys.argv[1:]))
