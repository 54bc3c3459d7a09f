"""The command line. Commands import what they need when they run, so that --help is quick."""

import atexit
import gc
import io
import sys
import traceback
from typing import Annotated

import typer

from regretlab.cli.check import check
from regretlab.cli.compare import compare
from regretlab.cli.design import design
from regretlab.cli.figures import figures
from regretlab.cli.listing import list_claims
from regretlab.cli.new import new, schema
from regretlab.cli.replay import replay
from regretlab.cli.reproduce import PassingOn, reproduce
from regretlab.cli.search import search
from regretlab.cli.show import show
from regretlab.cli.table import table
from regretlab.core.errors import RegretlabError
from regretlab.core.interpreter import with_roomy_stack
from regretlab.core.version import __version__

app = typer.Typer(
    name="regretlab",
    help="Check whether online algorithms achieve the rates that are claimed for them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"regretlab {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


app.command(cls=PassingOn)(reproduce)
app.command()(figures)
app.command("list")(list_claims)
app.command()(show)
app.command()(table)
app.command()(design)
app.command()(check)
app.command()(search)
app.command()(replay)
app.command()(compare)
app.command()(new)
app.command()(schema)


@with_roomy_stack
def main() -> None:
    """Run the command line. Status 1 means a violated claim, so every error gives 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Most objects come from imports and last to the end, so searching them for garbage is wasted.
    gc.set_threshold(50_000, 20)
    atexit.register(gc.freeze)
    try:
        app()
    except (RegretlabError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        sys.exit(2)
    except SystemExit as ending:
        # Typer gives 1 for a closed pipe and for an abort too.
        if ending.code == 1 and not isinstance(ending.__context__, typer.Exit):
            sys.exit(2)
        raise
