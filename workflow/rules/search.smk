rule search:
    """Find the worst instance of a space at each size, on seeds of its own."""
    input:
        pipeline.inputs_of("search"),
    output:
        layout.WORST,
    log:
        log_of("search"),
    priority: 3
    group:
        pipeline.group
    resources:
        **pipeline.resources("search"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} search {wildcards.name:q} > {log:q} 2>&1"
