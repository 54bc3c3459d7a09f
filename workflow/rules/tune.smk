rule tune:
    """Choose the best value of an algorithm's grids at each size, on seeds of its own."""
    input:
        pipeline.inputs_of("tune"),
    output:
        layout.TUNING,
    log:
        log_of("tune"),
    priority: 2
    group:
        pipeline.group
    resources:
        **pipeline.resources("tune"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} tune {wildcards.name:q} > {log:q} 2>&1"
