rule report:
    """Gather all verdicts into the scoreboard."""
    localrule: True
    input:
        inputs_of("report"),
    output:
        verdicts=layout.VERDICTS,
        csv=layout.VERDICTS_CSV,
        tex=layout.VERDICTS_TEX,
        html=layout.REPORT,
        page=layout.SCOREBOARD,
    log:
        log_of("report", "scoreboard"),
    shell:
        "{STAGE} report scoreboard > {log:q} 2>&1"
