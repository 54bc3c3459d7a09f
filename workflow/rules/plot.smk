rule plot:
    """Draw the figure of a claim, or a plain figure."""
    localrule: True
    input:
        inputs_of("plot"),
    output:
        curves=layout.CURVES,
        figure=report(layout.FIGURE, category=lambda wildcards: family_of(wildcards.name)),
    log:
        log_of("plot"),
    shell:
        "{STAGE} plot {wildcards.name:q} > {log:q} 2>&1"
