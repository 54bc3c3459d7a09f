rule generate:
    """Draw an experiment's instances for one block of seeds, at every size."""
    input:
        pipeline.inputs_of("generate"),
    output:
        layout.DRAWS,
    log:
        log_of("generate"),
    priority: 2
    group:
        pipeline.group
    resources:
        **pipeline.resources("generate"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} generate {wildcards.name:q} > {log:q} 2>&1"
