rule simulate:
    """Run one algorithm on one block of seeds, at every size."""
    input:
        pipeline.inputs_of("simulate"),
    output:
        layout.RUN,
    log:
        log_of("simulate"),
    priority: 1
    group:
        pipeline.group
    resources:
        **pipeline.resources("simulate"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} simulate {wildcards.name:q} > {log:q} 2>&1"
