import shlex
import sys

from regretlab.pipeline.store import layout
from regretlab.pipeline.engine.warm import stand_in
from regretlab.pipeline.engine.workflow import Pipeline
from regretlab.pipeline.study.plan import family_of

# This reads config/config.yaml, applies --config and --configfile, and checks the studies.
pipeline = Pipeline(config, workflow.is_main_process, workflow.workdir_init)

STAGE = shlex.join([sys.executable, "-I", "-S", stand_in.__file__])


def inputs_of(stage):
    """A job's inputs. A result records the settings and the code that made it, and that alone says
    whether it is current. So a stale job is forced, and a current one ignores file times.
    """

    def inputs(wildcards):
        stale = pipeline.stale_outputs(stage, wildcards, is_forced)
        paths = pipeline.inputs(stage, wildcards)
        workflow.dag.forcefiles.update(stale)
        return paths if stale else [ancient(path) for path in paths]

    return inputs


def is_forced(job):
    asked = workflow.dag_settings
    names = {*asked.forcerun, *(asked.targets if asked.forcetargets else ())}
    return asked.forceall or not names.isdisjoint([job.stage, *job.outputs])


def log_of(stage, name="{name}"):
    return layout.LOG.format(stage=stage, name=name)


def lift_default_rate_limit():
    """Under a limit on jobs per second, each job that ends leaves a timer that wakes the scheduler
    every second, and a few hundred of them keep a core busy. No option removes the limit.
    """
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


onstart:
    pipeline.start(workflow.local_exec)
    lift_default_rate_limit()


onsuccess:
    pipeline.finish()


onerror:
    pipeline.fail()
