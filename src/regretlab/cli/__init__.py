"""The command line. Commands import what they need when they run, so that --help is quick."""

import sys

import typer

from regretlab.cli.check import check
from regretlab.cli.compare import compare
from regretlab.cli.figures import figures
from regretlab.cli.listing import list_claims
from regretlab.cli.new import new, schema
from regretlab.cli.replay import replay
from regretlab.cli.reproduce import PassingOn, reproduce
from regretlab.core.errors import RegretlabError

app = typer.Typer(
    name="regretlab",
    help="Check whether online algorithms achieve the rates that are claimed for them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command(cls=PassingOn)(reproduce)
app.command()(figures)
app.command("list")(list_claims)
app.command()(check)
app.command()(replay)
app.command()(compare)
app.command()(new)
app.command()(schema)


def main() -> None:
    try:
        app()
    except (RegretlabError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
