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
    """Start a repository of your own: a working policy, a study, and what a reader needs."""
    import shlex

    from regretlab.pipeline.study.starters import write_starter

    written, kept = write_starter(family, folder)
    for path in written:
        print(f"Wrote {path}")
    for path, lines in kept.items():
        print(f"Kept your {path}" + f"; it should list: {lines}" * bool(lines))
    options = ["--study", str(folder / "study.yaml"), "--out", str(folder)]
    print(f"Run it with: regretlab reproduce {shlex.join(options)}")


def schema() -> None:
    """Print the JSON Schema of studies, for completion in editors."""
    from regretlab.pipeline.study.starters import json_schema

    print(json_schema(), end="")
