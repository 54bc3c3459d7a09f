"""regretlab check"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from regretlab.cli import reading
from regretlab.core.errors import InputError
from regretlab.core.wording import printable

if TYPE_CHECKING:
    from regretlab.checking import Check


def _option(metavar: str, text: str) -> typer.models.OptionInfo:
    info: typer.models.OptionInfo = typer.Option(metavar=metavar, help=text, show_default=False)
    return info


def check(
    tables: Annotated[
        list[Path],
        typer.Argument(
            metavar="TABLE...",
            help="Text, Parquet, JSON Lines, xlsx, npy or npz. Several files, or a folder, are "
            "read as the runs of one experiment.",
        ),
    ],
    rate: Annotated[
        str | None,
        _option("FORMULA", "Such as 'O(sqrt(n))'. Default: say which of the usual rates fit."),
    ] = None,
    size: Annotated[
        str | None, _option("COL", "The column of sizes. Default: the rate's variables, or n.")
    ] = None,
    sizes: Annotated[
        str | None,
        _option("N,N,...", "The size at each column of a matrix. Default: 1, 2, 3 and so on."),
    ] = None,
    seed: Annotated[str | None, _option("COL", "The column of seeds. Default: seed.")] = None,
    value: Annotated[
        str | None,
        _option("COL", "The column to judge. Default: value. A * matches a column per seed."),
    ] = None,
    count: Annotated[
        int | None, _option("N", "The number of runs behind each mean, if the table does not say.")
    ] = None,
    by: Annotated[
        list[str] | None, _option("COL", "Judge each group, such as each algorithm. Repeatable.")
    ] = None,
    where: Annotated[
        list[str] | None, _option("TEST", "Keep rows with metric=regret or n>=100. Repeatable.")
    ] = None,
    kind: Annotated[
        Literal["total", "average", "per-round"] | None,
        typer.Option(help="What the values are. Averages and per-round values become totals."),
    ] = None,
    minus: Annotated[
        str | None, _option("NUMBER|min", "Judge the gap to this optimum, or to the least value.")
    ] = None,
    deterministic: Annotated[
        bool, typer.Option("--deterministic", help="Nothing is random, so one seed is enough.")
    ] = False,
    uneven: Annotated[
        bool, typer.Option("--uneven", help="Larger sizes were planned to have fewer seeds.")
    ] = False,
    doubled_margins: Annotated[
        bool,
        typer.Option(
            "--doubled-margins",
            help="Use rivals twice as far from the rate, and ignore logarithms.",
        ),
    ] = False,
    short_range: Annotated[
        bool,
        typer.Option(
            "--short-range", help="Accept 5 sizes that span 8x, in place of 6 that span 30x."
        ),
    ] = False,
    sheet: Annotated[str | None, _option("NAME", "The sheet of a workbook.")] = None,
    decimal: reading.DecimalMark = None,
    header: reading.Header = None,
    skip_row: reading.SkipRow = None,
    keep_row: reading.KeepRow = None,
    plot: Annotated[Path | None, _option("FILE", "Draw a figure: .png, .pdf or .svg.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Judge a claimed rate on your own table of results.

    Exit status: 0 holds, 1 violated, 2 bad input, 3 inconclusive or vacuous.
    """
    from regretlab import checking
    from regretlab.tables.options import on_command_line

    if plot:
        from regretlab.checking.plots import plot_checks, require_writable

        require_writable(plot)
    with on_command_line():
        result = checking.check(
            tables,
            rate,
            size=size,
            sizes=[_number("--sizes", each) for each in sizes.split(",")] if sizes else None,
            seed=seed,
            value=value,
            count=count,
            by=by,
            where=where or (),
            kind=kind,
            minus="min" if minus == "min" else _number("--minus", minus) if minus else None,
            deterministic=deterministic,
            uneven=uneven,
            doubled_margins=doubled_margins,
            short_range=short_range,
            sheet=sheet,
            decimal=decimal,
            header=header,
            skip_row=skip_row or (),
            keep_row=keep_row or (),
        )
    checks: dict[str, Check] = result if by else {"": result}
    source = tables[0].name if len(tables) == 1 else f"{len(tables):,} files"
    figures = plot_checks(checks, plot, source) if plot else []
    if as_json:
        groups = [{"group": group, **each.as_dict()} for group, each in checks.items()]
        typer.echo(json.dumps(groups if by else result.as_dict(), indent=2))
    else:
        typer.echo("\n".join(_report(checks, figures)))
    verdicts = {each.verdict for each in checks.values()}
    is_open = bool(verdicts & {"inconclusive", "vacuous"})
    raise typer.Exit(1 if "violated" in verdicts else 3 if is_open else 0)


def _number(flag: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"{flag}: {text!r} is not a number") from None


def _report(checks: "dict[str, Check]", figures: list[Path]) -> list[str]:
    from regretlab.checking.display import summary

    first = next(iter(checks.values()))
    shared = [note for note in first.notes if all(note in each.notes for each in checks.values())]
    lines = []
    for group, each in checks.items():
        heading, *details = summary(each)
        lines += [f"{group}: {heading}" if group else heading, *details]
        lines += [f"  {note}" for note in each.notes if note not in shared]
        lines.append("")
    lines += ["How the table was read:", *(f"  {note}" for note in shared)]
    lines += [f"Figure: {path}" for path in figures]
    return list(map(printable, lines))
