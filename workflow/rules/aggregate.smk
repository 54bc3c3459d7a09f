rule aggregate:
    """Join an experiment's runs into one tidy table."""
    input:
        pipeline.inputs_of("aggregate"),
    output:
        seconds=layout.SECONDS,
        table=layout.TABLE,
    log:
        log_of("aggregate"),
    group:
        pipeline.group
    resources:
        **pipeline.resources("aggregate"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} aggregate {wildcards.name:q} > {log:q} 2>&1"
