rule plot:
    """Draw the figure of a claim, or a plain figure."""
    localrule: True
    input:
        pipeline.inputs_of("plot"),
    output:
        curves=layout.CURVES,
        figure=report(layout.FIGURE, category=lambda wildcards: family_of(wildcards.name)),
    wildcard_constraints:
        name=pipeline.entry_pattern(),
    log:
        log_of("plot"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} plot {wildcards.name:q} > {log:q} 2>&1"
