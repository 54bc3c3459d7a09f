"""regretlab search"""

from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli.options import Out


def search(
    family: Annotated[
        str, typer.Argument(metavar="FAMILY", help="fisher, olp, greedy, games, choice or pricing.")
    ],
    policy: Annotated[
        str,
        typer.Argument(
            metavar="module.Policy",
            help="Built in, as regretlab.olp.Subgradient, or from a module in this folder.",
        ),
    ],
    rate: Annotated[
        str,
        typer.Option("--rate", metavar="RATE", help='The rate in n or T, such as "O(sqrt(n))".'),
    ],
    value: Annotated[
        str | None,
        typer.Option(
            metavar="METRIC", help="The metric. Default: the one that the family's theorems bound."
        ),
    ] = None,
    parameters: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="KEY=VALUE", help="A parameter of the policy. Repeatable."),
    ] = None,
    space: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A bound of the space, as resources=2. Repeatable."),
    ] = None,
    largest: Annotated[
        int | None,
        typer.Option(
            min=256,
            max=2**20,
            metavar="N",
            help="The largest size searched. Default: 16384, or 2048 for plain Python.",
        ),
    ] = None,
    out: Out = Path(),
    seed: Annotated[int | None, typer.Option(metavar="N", help="The root seed.")] = None,
    cores: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The cores to use. Default: all.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show the space and estimate the cost.")
    ] = False,
) -> None:
    """Search a family's default space for instances on which a policy breaks a rate.

    It writes search.yaml under --out and runs it. If the rate is violated, it also writes
    counterexample.yaml, which needs no search. The exit status is that of reproduce.
    """
    from regretlab.cli.searching import run_search
    from regretlab.pipeline.stages.pilot import Request

    request = Request(family, policy, rate, value, parameters or [], space or [], largest)
    raise typer.Exit(run_search(request, out, seed, cores, dry_run))
