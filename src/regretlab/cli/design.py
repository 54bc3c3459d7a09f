"""regretlab design"""

from typing import Annotated

import typer

from regretlab.cli.options import Study


def design(
    claim: Annotated[str, typer.Argument(metavar="CLAIM", help="A claim of a rate or a limit.")],
    study: Study = None,
    budget: Annotated[
        float, typer.Option(metavar="SECONDS", help="CPU seconds, for all instances together.")
    ] = 60,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The root seed.")] = None,
) -> None:
    """Find sizes and seeds that will decide a claim, and print them as YAML.

    Exit status: 0 found, 2 bad input, 3 an instance has no design within the budget.
    """
    from regretlab.core.status import status_line
    from regretlab.pipeline.designing import design_claim

    with status_line() as show:
        text, is_complete = design_claim(claim, study, budget, seed, show)
    print(text)
    raise typer.Exit(0 if is_complete else 3)
