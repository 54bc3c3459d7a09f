"""regretlab list"""

from typing import Annotated

import typer

from regretlab.cli.options import Names, Study


def list_claims(
    names: Names = None,
    study: Study = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the claims, with their rates and sources."""
    import json

    from regretlab.cli.terminal import plain_console, plain_table
    from regretlab.pipeline.study.catalogue import Catalogue
    from regretlab.pipeline.study.plan import family_of
    from regretlab.pipeline.study.planning import resolve_entry
    from regretlab.report.scoreboard import assertion

    catalogue = Catalogue(study)
    listed = []
    for name in catalogue.select(names or []):
        entry = resolve_entry(catalogue, name)
        rate = assertion(entry.checks[0]) if entry.checks else None
        listed.append(
            {
                "claim": name,
                "family": family_of(name),
                "rate": rate,
                "origin": entry.origin,
                "statement": entry.statement,
                "source": entry.source,
                "tags": entry.tags,
            }
        )
    if as_json:
        print(json.dumps(listed, indent=2))
        return
    table = plain_table("claim", "asserts", "origin", "source")
    for item in listed:
        item["rate"] = item["rate"] or "(figure only)"
        table.add_row(*(str(item[key]) for key in ("claim", "rate", "origin", "source")))
    plain_console().print(table)
