"""regretlab table"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from regretlab.cli.options import Out


def table(
    experiment: Annotated[
        str, typer.Argument(metavar="EXPERIMENT", help="An experiment that has run.")
    ],
    out: Out = Path(),
    metric: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A metric, or seconds. Default: all but the vectors."),
    ] = None,
    minimise: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A metric for which less is better.")
    ] = None,
    maximise: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A metric for which more is better.")
    ] = None,
    size: Annotated[
        list[float] | None, typer.Option(metavar="N", help="A size to show. Default: all.")
    ] = None,
    text_format: Annotated[
        Literal["markdown", "latex", "csv"],
        typer.Option("--format", help="How to print the table."),
    ] = "markdown",
) -> None:
    """Print mean ± standard error by algorithm, instance and size, from stored results.

    The best is bold where a comparison of the same seeds supports that. Options may be repeated.
    """
    from regretlab.pipeline.tabling import tabulate
    from regretlab.report.means import FORMATS

    tables = tabulate(out, experiment, metric or [], minimise or [], maximise or [], size or [])
    print(FORMATS[text_format](tables), end="")
