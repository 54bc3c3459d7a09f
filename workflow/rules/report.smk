rule report:
    """Gather all verdicts into the scoreboard."""
    localrule: True
    input:
        pipeline.inputs_of("report"),
    output:
        verdicts=layout.VERDICTS,
        csv=report(layout.VERDICTS_CSV, category="scoreboard"),
        tex=layout.VERDICTS_TEX,
        html=report(layout.REPORT, category="scoreboard"),
        page=layout.SCOREBOARD,
    log:
        log_of("report", "scoreboard"),
    params:
        run=pipeline.command,
    conda:
        "../envs/jobs.yaml"
    shell:
        "{params.run} report scoreboard > {log:q} 2>&1"
