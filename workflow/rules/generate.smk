rule generate:
    """Draw an experiment's instances, for every sweep point and seed."""
    input:
        inputs_of("generate"),
    output:
        layout.INSTANCES,
    log:
        log_of("generate"),
    group:
        pipeline.group
    resources:
        **pipeline.resources("generate"),
    shell:
        "{STAGE} generate {wildcards.name:q} > {log:q} 2>&1"
