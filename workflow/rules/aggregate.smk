rule aggregate:
    """Join an experiment's runs into one tidy table."""
    input:
        inputs_of("aggregate"),
    output:
        seconds=layout.SECONDS,
        table=layout.TABLE,
    log:
        log_of("aggregate"),
    group:
        pipeline.group
    resources:
        **pipeline.resources("aggregate"),
    shell:
        "{STAGE} aggregate {wildcards.name:q} > {log:q} 2>&1"
