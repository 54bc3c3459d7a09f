"""regretlab show"""

from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli.options import Out, Study


def show(
    claim: Annotated[str, typer.Argument(metavar="CLAIM", help="A claim or a figure.")],
    study: Study = None,
    out: Out = Path(),
) -> None:
    """Show a claim's instances, algorithms and settings, and its verdicts if they are stored."""
    from regretlab.core.wording import printable
    from regretlab.pipeline.showing import lines_about

    for line in lines_about(claim, study, out):
        print(printable(line))
