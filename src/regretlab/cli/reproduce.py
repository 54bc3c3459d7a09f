"""regretlab reproduce"""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from regretlab.cli.options import Names, Out, Study


class PassingOn(TyperCommand):
    """A command that keeps what follows `--` for Snakemake."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        ctx.meta["snakemake"] = args[split + 1 :]
        return super().parse_args(ctx, args[:split])


def reproduce(
    context: typer.Context,
    names: Names = None,
    scale: Annotated[
        Literal["smoke", "default", "paper"] | None,
        typer.Option(help="smoke only tests the workflow; paper has ten times the seeds."),
    ] = None,
    study: Study = None,
    out: Out = Path(),
    cores: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The cores to use. Default: all.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The root seed.")] = None,
    seeds: Annotated[
        int | None, typer.Option(metavar="N", help="Use this many seeds. Finished runs are reused.")
    ] = None,
    variant: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="KEY=VALUE",
            help="Run a variant beside the original, as in instance.resources=16. Repeatable.",
        ),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME_OR_DIR", help="A Snakemake profile, such as slurm.")
    ] = None,
    account: Annotated[str | None, typer.Option(metavar="NAME", help="The SLURM account.")] = None,
    partition: Annotated[
        str | None, typer.Option(metavar="NAME", help="The SLURM partition.")
    ] = None,
    block_seconds: Annotated[
        float | None,
        typer.Option(
            metavar="S", help="How long a simulation job should take. It changes no result."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would run, why, and at what cost.")
    ] = False,
) -> None:
    """Run the experiments, judge the claims and draw the figures.

    Only what is missing or out of date runs. Arguments after -- go to Snakemake.

    Exit status: 0 all as expected; 1 a claim is violated or a control passed; 2 bad input or a
    failed job; 3 only inconclusive claims stand in the way.
    """
    from regretlab.cli.running import run
    from regretlab.pipeline.study.settings import read_settings

    changes: list[dict[str, Any]] = [
        {"select": names, "scale": scale, "study": study, "seed": seed},
        {"seeds": seeds, "set": variant},
        {"account": account, "partition": partition, "block_seconds": block_seconds},
    ]
    if arguments := context.meta["snakemake"]:
        from regretlab.pipeline.engine.launch import settings_in

        changes += settings_in(arguments)
    raise typer.Exit(run(read_settings(*changes), out, cores, profile, dry_run, arguments))
