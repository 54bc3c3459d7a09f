rule tune:
    """Choose the best value of an algorithm's grids at each size, on seeds of its own."""
    input:
        inputs_of("tune"),
    output:
        layout.TUNING,
    log:
        log_of("tune"),
    group:
        pipeline.group
    resources:
        **pipeline.resources("tune"),
    shell:
        "{STAGE} tune {wildcards.name:q} > {log:q} 2>&1"
