rule report:
    """Gather all verdicts into the scoreboard."""
    localrule: True
    input:
        inputs_of("report"),
    output:
        verdicts=layout.VERDICTS,
        csv=report(layout.VERDICTS_CSV, category="scoreboard"),
        tex=layout.VERDICTS_TEX,
        html=report(layout.REPORT, category="scoreboard"),
        page=layout.SCOREBOARD,
    log:
        log_of("report", "scoreboard"),
    shell:
        "{STAGE} report scoreboard > {log:q} 2>&1"
