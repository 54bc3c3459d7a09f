rule judge:
    """Give a claim and its controls their verdicts."""
    localrule: True
    input:
        inputs_of("judge"),
    output:
        layout.CLAIM,
    log:
        log_of("judge"),
    shell:
        "{STAGE} judge {wildcards.name:q} > {log:q} 2>&1"
