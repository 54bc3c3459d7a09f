from regretlab.pipeline.engine.workflow import Pipeline
from regretlab.pipeline.store import layout
from regretlab.pipeline.study.plan import family_of

# This reads config/config.yaml, applies the config that Snakemake was given, and checks the studies.
pipeline = Pipeline(config, workflow)


def log_of(stage, name="{name}"):
    return layout.LOG.format(stage=stage, name=name)
