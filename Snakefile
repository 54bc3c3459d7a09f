"""Reproduce the claims: `snakemake --cores all`. config/README.md lists the settings."""


include: "workflow/rules/common.smk"


rule all:
    localrule: True
    input:
        pipeline.targets(),


# Earlier stages have priority, so that a run ends on short jobs and no core waits for a long one.
include: "workflow/rules/search.smk"
include: "workflow/rules/generate.smk"
include: "workflow/rules/tune.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/judge.smk"
include: "workflow/rules/plot.smk"
include: "workflow/rules/report.smk"
