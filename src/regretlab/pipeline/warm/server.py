"""The server: python -m regretlab.pipeline.warm.server SOCKET MODULE...

Its standard input is a pipe from the run that started it. When that closes, the server and all its
forks end at once, so a killed run leaves nothing behind.
"""

import contextlib
import fcntl
import functools
import gc
import importlib
import os
import select
import signal
import socket
import sys
from pathlib import Path

from regretlab.core.sources import digest_sources
from regretlab.pipeline import layout
from regretlab.pipeline.plan import Plan, load_plan


def serve(listener: socket.socket, modules: list[str]) -> None:
    _end_when_closed(sys.stdin.fileno(), -os.getpgrp())
    gc.disable()
    _import_libraries(modules)
    plan = checked_plan()
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGCHLD, _reap_forks)
    while True:
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                try:
                    listener.close()
                    _run_for(connection, plan)
                finally:
                    os._exit(0)


def _end_when_closed(descriptor: int, owner: int) -> None:
    """Have SIGIO end a process, or a group if negative. It works even inside compiled code."""
    fcntl.fcntl(descriptor, fcntl.F_SETOWN, owner)
    fcntl.fcntl(descriptor, fcntl.F_SETFL, fcntl.fcntl(descriptor, fcntl.F_GETFL) | os.O_ASYNC)
    if select.select([descriptor], [], [], 0)[0]:
        sys.exit()


def _reap_forks(*_: object) -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _import_libraries(modules: list[str]) -> None:
    from regretlab.pipeline.stages.entry import keep_pandas_out
    from regretlab.pipeline.store import package_versions

    keep_pandas_out()
    package_versions()
    for module in modules:
        importlib.import_module(module)
    if "numba" in sys.modules:
        import numba

        importlib.import_module("regretlab.core.rounds")
        numba.njit(lambda: 0)()  # The first compilation loads the rest of numba.
    if "matplotlib" in sys.modules:
        from matplotlib.mathtext import MathTextParser

        MathTextParser("path").parse("$n$")  # The first formula builds the grammar.


def checked_plan() -> Plan:
    """Code that was edited before it was imported here fails its jobs, even if that is undone."""
    plan = load_plan(Path(layout.PLAN))
    digest = functools.cache(lambda places: digest_sources(map(Path, places)))
    for code in plan["code"].values():
        with contextlib.suppress(OSError):  # The job itself reports a file that has gone.
            if digest(tuple(code["places"])) != code["digest"]:
                code["digest"] = "edited"
    return plan


def _run_for(connection: socket.socket, plan: Plan) -> None:
    from regretlab.pipeline.stages.entry import run_job

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    request, outputs, *_ = socket.recv_fds(connection, 1024, 2)
    for target, output in enumerate(outputs, start=1):
        os.dup2(output, target)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _end_when_closed(connection.fileno(), os.getpid())
    stage, name = request.decode().split()
    status = run_job(stage, name, plan)
    sys.stdout.flush()
    sys.stderr.flush()
    connection.send(bytes([status]))


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
