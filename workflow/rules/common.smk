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
    whether it is current: a stale job is forced, and ancient() keeps file times out of it.
    """

    def inputs(wildcards):
        workflow.dag.forcefiles.update(pipeline.stale_outputs(stage, wildcards))
        return [ancient(path) for path in pipeline.inputs(stage, wildcards)]

    return inputs


def log_of(stage, name="{name}"):
    return layout.LOG.format(stage=stage, name=name)


onstart:
    pipeline.start()


onerror:
    pipeline.fail()
