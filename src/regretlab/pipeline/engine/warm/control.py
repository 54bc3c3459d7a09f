"""Starting and stopping the server."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO, cast

from regretlab.pipeline.engine.interrupts import on_interrupt
from regretlab.pipeline.engine.warm.stand_in import ADDRESS_VARIABLE
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.layout import TRIAL_STAGES

# Snakemake sets these for each job that it starts; they must be set before the imports.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# PyArrow's allocator would start a thread, and a process with threads is not safe to fork.
_ONE_THREAD["JE_ARROW_MALLOC_CONF"] = "background_thread:false"
_LONGEST_SOCKET_PATH = 100


@contextlib.contextmanager
def warm_starts(jobs: Collection[Job], place: Path = Path()) -> Iterator[None]:
    """Jobs started inside are forked from a server that has imported what these jobs need.

    They work in `place`, which holds their plan.
    """
    # Only its owner can enter a temporary folder, so nobody else can connect.
    with tempfile.TemporaryDirectory(prefix="regretlab-") as folder:
        address = str(Path(folder) / "socket")
        if sys.platform != "linux" or len(os.fsencode(address)) > _LONGEST_SOCKET_PATH:
            yield
            return
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(address)
            listener.listen(socket.SOMAXCONN)
            module = f"{__package__}.server"
            server = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(listener.fileno()), *_libraries_for(jobs)],
                stdin=subprocess.PIPE,
                cwd=place,
                pass_fds=[listener.fileno()],
                env=os.environ | _ONE_THREAD,
                process_group=0,
            )
        os.environ[ADDRESS_VARIABLE] = address
        try:
            # Snakemake waits for running jobs, and only a terminal's Ctrl-C reaches them too.
            with server, on_interrupt(cast(IO[bytes], server.stdin).close):
                yield
        finally:
            del os.environ[ADDRESS_VARIABLE]


def _libraries_for(jobs: Collection[Job]) -> list[str]:
    stages = {job.stage for job in jobs}
    libraries = ["matplotlib.figure", "matplotlib.style"] if "plot" in stages else []
    # Planning has imported the trials' code here, which shows whether any of it compiles.
    if stages & set(TRIAL_STAGES) and "numba" in sys.modules:
        libraries += ["numba", "scipy.optimize"]
    return libraries
