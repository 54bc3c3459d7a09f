"""Using a second core on first use, when nearly all of a replay's time goes on compiling."""

import multiprocessing
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from regretlab.core.cores import available_cores
from regretlab.jit.entries import WRITTEN
from regretlab.replay.problem import Problem

_ARRIVALS = 100


@contextmanager
def compiling_ahead(problem: Problem, policies: Sequence[str]) -> Iterator[None]:
    """While the block compiles the first policy, a fork compiles the others into the disk cache.

    No result comes from the fork, and nothing waits for it.
    """
    later = [name for name in policies[1:] if name not in problem.own]
    # If reading the table had to compile, the policies will have to as well.
    if not (WRITTEN and later and sys.platform == "linux" and available_cores() > 1):
        yield
        return
    fork = multiprocessing.get_context("fork").Process(target=_try_out, args=(problem, later))
    fork.start()
    try:
        yield
    finally:
        fork.kill()
        fork.join()


def _try_out(problem: Problem, policies: Sequence[str]) -> None:
    # The real runs give any warning or error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    first = np.arange(min(len(problem.rows), _ARRIVALS))
    for name in policies:
        problem.play(problem.policies[name], first, np.random.default_rng(0))
