import shlex
import sys

from regretlab.pipeline import layout
from regretlab.pipeline.workflow import Pipeline

# This reads config/config.yaml, applies --config and --configfile, and checks the studies.
pipeline = Pipeline(config, workflow.is_main_process)

# -P keeps the output folder off the import path.
STAGE = f"{shlex.quote(sys.executable)} -P -m regretlab.pipeline.stages"


def inputs_of(stage):
    """A job's inputs. A result records the settings and the code that made it, and that alone says
    whether it is current. So a stale job is forced, and a current one ignores file times.
    """

    def inputs(wildcards):
        paths = pipeline.inputs(stage, wildcards)
        stale = pipeline.stale_outputs(stage, wildcards)
        workflow.dag.forcefiles.update(stale)
        return paths if stale else [ancient(path) for path in paths]

    return inputs


def log_of(stage, name="{name}"):
    return layout.LOG.format(stage=stage, name=name)


onstart:
    pipeline.start(workflow.local_exec)


onsuccess:
    pipeline.finish()


onerror:
    pipeline.fail()
