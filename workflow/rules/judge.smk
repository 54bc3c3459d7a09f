rule judge:
    """Give a claim and its controls their verdicts."""
    localrule: True
    input:
        pipeline.inputs_of("judge"),
    output:
        layout.CLAIM,
    log:
        log_of("judge"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} judge {wildcards.name:q} > {log:q} 2>&1"
