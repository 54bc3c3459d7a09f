"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME]...",
        help="Claims (fisher.adaptive-regret), families (fisher) or tags (headline). "
        "Default: every built-in claim or, with --study, everything in that file.",
        show_default=False,
    ),
]
Study = Annotated[Path | None, typer.Option(metavar="FILE", help="A study of your own.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder of results/ and figures/.")]
