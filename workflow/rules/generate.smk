rule generate:
    """Draw an experiment's instances, for every sweep point and seed."""
    input:
        pipeline.inputs_of("generate"),
    output:
        layout.INSTANCES,
    log:
        log_of("generate"),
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
