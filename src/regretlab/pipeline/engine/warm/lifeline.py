"""A job's tie to its stand-in: it ends when the stand-in does, and reports its status there."""

import fcntl
import os
import select
import signal
import sys
from collections.abc import Callable
from typing import NoReturn


def end_when_closed(descriptor: int, owner: int) -> None:
    """Have SIGIO end a process, or a group if negative. It works even inside compiled code."""
    if sys.platform == "linux":  # Elsewhere the signal is ignored, and a job runs to its end.
        fcntl.fcntl(descriptor, fcntl.F_SETOWN, owner)
        fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)
    if select.select([descriptor], [], [], 0)[0]:
        sys.exit()


def run_for(stand_in: int, job: Callable[[], int]) -> NoReturn:
    # Outputs are written atomically, so Ctrl-C need not wait for compiled code.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    end_when_closed(stand_in, os.getpid())
    status = job()
    sys.stdout.flush()
    sys.stderr.flush()
    os.write(stand_in, bytes([status]))
    os._exit(status)
