"""The options that settle how a table is read, which `check` and `replay` share."""

from typing import Annotated, Literal

import typer

DecimalMark = Annotated[
    Literal[".", ","] | None,
    typer.Option(metavar="MARK", help="The decimal mark, where it is ambiguous."),
]
Header = Annotated[
    bool | None,
    typer.Option(
        "--header/--no-header",
        help="Whether a first row that could be data is a header.",
        show_default=False,
    ),
]
SkipRow = Annotated[
    list[int] | None, typer.Option(metavar="N", help="Leave a row out. Repeatable.")
]
KeepRow = Annotated[
    list[int] | None,
    typer.Option(metavar="N", help="Keep a row that looks like a total. Repeatable."),
]
