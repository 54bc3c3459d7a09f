"""regretlab compare"""

from pathlib import Path
from typing import Annotated

import typer


def compare(
    first: Annotated[Path, typer.Argument(metavar="DIR", help="The --out of one run.")],
    second: Annotated[Path, typer.Argument(metavar="DIR", help="The --out of another.")],
    tolerance: Annotated[
        float,
        typer.Option(
            min=0, metavar="X", help="The largest difference, relative to a metric's size."
        ),
    ] = 1e-9,
) -> None:
    """Say whether two runs agree, and what differs in how they were made.

    Every run and verdict that both folders hold is compared. Exit status: 0 they agree; 1 they do
    not; 2 bad input.
    """
    from regretlab.core.arrays import as_number
    from regretlab.pipeline.store.comparison import compare_runs

    result = compare_runs(first, second, as_number("--tolerance", tolerance))
    counts = f"{result.values:,} values and {result.verdicts:,} verdicts"
    if result.agrees:
        how = "identical" if result.is_identical else f"equal within {tolerance:g}"
        print(f"The runs agree: the {counts} that they share are {how}.")
    elif result.disagreements:
        print(f"The runs disagree. Of the {counts} that they share:")
        print(*(f"  {line}" for line in result.disagreements), sep="\n")
    else:
        print("The runs share no experiment, so nothing was compared.")
    if result.differences:
        print(
            "They were made differently:", *(f"  {line}" for line in result.differences), sep="\n"
        )
    raise typer.Exit(0 if result.agrees else 1)
