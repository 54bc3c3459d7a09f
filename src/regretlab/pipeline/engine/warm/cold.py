"""A job that starts cold. The stand-in runs it, with a socket to itself as standard input."""

import os
import sys

from regretlab.pipeline.engine.warm.lifeline import run_for
from regretlab.pipeline.store.sources import start_recording


def _job() -> int:
    start_recording()
    from regretlab.pipeline.stages.entry import run_job

    stage, name = sys.argv[1:]
    return run_job(stage, name)


run_for(os.dup(0), _job)
