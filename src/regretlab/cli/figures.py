"""regretlab figures"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from regretlab.cli.options import Names, Out, Study


def figures(
    names: Names = None,
    study: Study = None,
    out: Out = Path(),
    file_format: Annotated[
        Literal["png", "pdf", "svg"], typer.Option("--format", help="The type of file.")
    ] = "png",
    width: Annotated[
        float | None, typer.Option(metavar="INCHES", help="The width of a figure.")
    ] = None,
    font: Annotated[str | None, typer.Option(metavar="NAME", help="An installed font.")] = None,
    font_size: Annotated[
        float | None, typer.Option(metavar="POINTS", help="The size of its text.")
    ] = None,
    bare: Annotated[bool, typer.Option("--bare", help="Leave out title and caption.")] = False,
) -> None:
    """Draw figures again from stored results, without simulating."""
    from regretlab.pipeline.stages.redraw import redraw_figures
    from regretlab.pipeline.study.settings import read_settings

    style = {"width": width, "font": font, "font_size": font_size, "bare": bare or None}
    settings = read_settings({"select": names, "study": study, "figure": style})
    for path in redraw_figures(settings, out, file_format):
        print(path, flush=True)
