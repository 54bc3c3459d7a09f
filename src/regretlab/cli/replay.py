"""regretlab replay"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli import reading


class Kind(StrEnum):
    """What a table holds."""

    BUYERS = "buyers"
    ORDERS = "orders"
    BIDS = "bids"
    LIKES = "likes"
    VALUATIONS = "valuations"


def replay(
    problem: Annotated[Kind, typer.Argument(metavar="PROBLEM", help="What the table holds.")],
    table: Annotated[
        Path, typer.Argument(metavar="TABLE", help="Text, Parquet, JSON Lines or xlsx.")
    ],
    stock: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME=]AMOUNT",
            help="The stock of one good or resource, or of each. Repeatable.",
        ),
    ] = None,
    slots: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="For likes: how many items are offered.")
    ] = None,
    levels: Annotated[
        int | None,
        typer.Option(
            min=1, max=10_000, metavar="M", help="For bids: the steps in the grid of reserves."
        ),
    ] = None,
    epsilon: Annotated[
        float | None,
        typer.Option(metavar="X", help="For valuations: the privacy parameter. Default: 1."),
    ] = None,
    value: Annotated[
        str | None,
        typer.Option(
            metavar="COL", help="The column of budgets, rewards, valuations, bids or likes."
        ),
    ] = None,
    arrival: Annotated[
        str | None,
        typer.Option(metavar="COL", help="Long table: the buyer, order, auction or customer."),
    ] = None,
    item: Annotated[
        str | None,
        typer.Option(metavar="COL", help="Long table: the good, option, bidder or item."),
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="COL", help="Leave a column out. Repeatable.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="Keep a column that looks like a label. Repeatable."),
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A built-in policy, or your module.Policy. Default: all that fit. Repeatable.",
        ),
    ] = None,
    shuffle: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="Use N random orders of the rows.")
    ] = 0,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The root seed.")] = 0,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")
    ] = None,
    decimal: reading.DecimalMark = None,
    header: reading.Header = None,
    skip_row: reading.SkipRow = None,
    keep_row: reading.KeepRow = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("replay"),
) -> None:
    """Run policies over your own arrivals, beside the best that hindsight could do.

    It writes each policy's decisions, a summary and a figure. A table has a row for each arrival.
    In a long table an arrival has several rows: name its columns with --arrival and --item.

    \b
    buyers: an online Fisher market. A budget, and a utility for each good. Needs --stock.
        budget,apples,pears
        12,3,1
        8,2,5

    \b
    orders: online LP. A reward, and the use of each resource. Needs --stock.
        reward,steel,hours
        100,2,1
        30,0,1

    \b
    An order may have several options. Here --stock is each advertiser's budget.
        impression,advertiser,bid
        1,north,3
        1,south,2

    \b
    bids: reserve prices. A column for each bidder, or the three columns auction,bidder,bid.
        north,south,west
        4.5,3,0
        2,6.5,1

    \b
    likes: assortment. A column for each item, or the two columns customer,item. Needs --slots.
        tea,coffee,juice
        1,0,1
        0,1,0

    \b
    valuations: private contextual pricing. What the buyer would pay, and any features.
        valuation,rooms,distance
        135,2,0.4
        90,1,3.5
    """
    from regretlab.cli.replaying import Request, run_replay
    from regretlab.replay.pairs import Names

    options = {"stock": stock, "slots": slots, "levels": levels, "epsilon": epsilon}
    names = Names(value, arrival, item)
    choices = ignore or [], keep or [], skip_row or [], keep_row or []
    request = Request(problem.value, table, options, names, *choices, sheet, decimal, header)
    run_replay(request, policy or [], shuffle, seed, out)
