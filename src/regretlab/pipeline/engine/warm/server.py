"""The server: python -m regretlab.pipeline.engine.warm.server SOCKET LIBRARY...

It imports libraries only. For each stage and family it forks a parent that imports those two, and
each job is a fork of its parent. So a job holds just the modules that it would have imported
itself.

Its standard input is a pipe from the run that started it. When that closes, the server and all its
forks end at once, so a killed run leaves nothing behind.
"""

import contextlib
import functools
import gc
import importlib
import os
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from regretlab.core.interpreter import with_roomy_stack
from regretlab.core.sources import PACKAGE
from regretlab.pipeline.engine.warm.lifeline import end_when_closed, run_for
from regretlab.pipeline.stages.entry import keep_pandas_out, run_job
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job, JobGraph
from regretlab.pipeline.store.parquet import package_versions
from regretlab.pipeline.store.sources import note_modules, start_recording
from regretlab.pipeline.study.plan import Plan, load_plan


@with_roomy_stack
def serve(listener: socket.socket, libraries: list[str]) -> None:
    end_when_closed(sys.stdin.fileno(), -os.getpgrp())
    gc.disable()
    _import_libraries(libraries)
    graph = JobGraph(load_plan(Path(layout.PLAN)))
    start_recording()
    signal.signal(signal.SIGCHLD, _reap_forks)
    parents: dict[tuple[str, ...], socket.socket] = {}
    while True:
        with listener.accept()[0] as connection:
            request, outputs, *_ = socket.recv_fds(connection, 1024, 1)
            if not outputs:
                continue  # The stand-in was killed.
            modules = _modules_of(graph.job(*request.decode().split()))
            descriptors = [connection.fileno(), *outputs]
            try:
                socket.send_fds(parents[modules], [request], descriptors)
            except (KeyError, OSError):  # There is no such parent yet, or it was killed.
                parents[modules], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with theirs:
                    parent = functools.partial(_parent, theirs, modules, graph.plan)
                    _fork(parent, closing=[listener.fileno(), *descriptors])
                socket.send_fds(parents[modules], [request], descriptors)
            os.close(outputs[0])


def _modules_of(job: Job) -> tuple[str, ...]:
    """Its stage and built-in families. A user's code may not be safe to fork, so it is left."""
    own = [path for path in job.import_paths if path.startswith(f"{PACKAGE.name}.")]
    families = sorted({".".join(path.split(".")[:2]) for path in own})
    return f"{PACKAGE.name}.pipeline.stages.{job.stage}", *families


def _parent(server: socket.socket, modules: tuple[str, ...], plan: Plan) -> None:
    for module in modules:
        with contextlib.suppress(Exception):  # Each job then fails with the cause.
            importlib.import_module(module)
    note_modules()
    gc.freeze()
    gc.enable()
    while True:
        request, descriptors, *_ = socket.recv_fds(server, 1024, 2)
        _fork(functools.partial(_job, request, descriptors, plan), closing=[server.fileno()])
        for descriptor in descriptors:
            os.close(descriptor)


def _job(request: bytes, descriptors: list[int], plan: Plan) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    stand_in, output = descriptors
    os.dup2(output, 1)
    os.dup2(output, 2)
    stage, name = request.decode().split()
    run_for(stand_in, lambda: run_job(stage, name, plan))


def _fork(work: Callable[[], None], closing: list[int]) -> None:
    if os.fork() == 0:
        try:
            for descriptor in closing:
                os.close(descriptor)
            work()
        finally:
            os._exit(0)


def _reap_forks(*_: object) -> None:
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _import_libraries(libraries: list[str]) -> None:
    keep_pandas_out()
    package_versions()
    for library in libraries:
        importlib.import_module(library)
    if numba := sys.modules.get("numba"):
        numba.njit(lambda: 0)()  # The first compilation loads the rest of numba.
    if "matplotlib" in sys.modules:
        from matplotlib.mathtext import MathTextParser

        MathTextParser("path").parse("$n$")  # The first formula builds the grammar.


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
