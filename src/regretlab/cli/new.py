"""regretlab new and regretlab schema"""

from pathlib import Path
from typing import Annotated

import typer


def new(
    family: Annotated[
        str,
        typer.Argument(
            metavar="FAMILY",
            help="fisher, olp, greedy, games, choice or pricing; or problem, for one of your own.",
        ),
    ],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write.")],
) -> None:
    """Write a working policy and a study, as a start for your own algorithm or problem."""
    import shlex

    from regretlab.pipeline.study.starters import write_starter

    for path in write_starter(family, folder):
        print(f"Wrote {path}")
    options = ["--study", str(folder / "study.yaml"), "--out", str(folder)]
    print(f"Run it with: regretlab reproduce {shlex.join(options)}")


def schema() -> None:
    """Print the JSON Schema of studies, for completion in editors."""
    from regretlab.pipeline.study.starters import json_schema

    print(json_schema(), end="")
