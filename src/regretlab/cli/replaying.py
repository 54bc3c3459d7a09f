"""A replay as the terminal shows it."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from regretlab.cli.progress import showing_progress
from regretlab.cli.terminal import plain_console, plain_table
from regretlab.core.errors import InputError
from regretlab.core.wording import printable, readable
from regretlab.jit.notices import on_compiling
from regretlab.pipeline.study.looks import built_in_looks
from regretlab.pipeline.study.plugins import importing_beside, resolve, starter
from regretlab.replay.ahead import compiling_ahead
from regretlab.replay.buyers import read_buyers
from regretlab.replay.columns import Columns
from regretlab.replay.greedy_tables import read_bids, read_likes
from regretlab.replay.orders import read_orders
from regretlab.replay.pairs import Names
from regretlab.replay.problem import Problem
from regretlab.replay.row_order import compare_with_shuffles
from regretlab.replay.running import FIGURE, SUMMARY, Outcome, choose_policies, note_on, replay
from regretlab.replay.valuations import read_valuations
from regretlab.tables import read_table
from regretlab.tables.options import on_command_line

_READERS: dict[str, Callable[..., Problem]] = {
    "buyers": read_buyers,
    "orders": read_orders,
    "bids": read_bids,
    "likes": read_likes,
    "valuations": read_valuations,
}
_FAMILIES = {
    "buyers": "fisher",
    "orders": "olp",
    "bids": "greedy",
    "likes": "greedy",
    "valuations": "pricing",
}
# Each problem's options, with their defaults. `...` marks one that must be given.
_OPTIONS: dict[str, dict[str, Any]] = {
    "buyers": {"stock": ...},
    "orders": {"stock": ...},
    "bids": {"levels": None},
    "likes": {"slots": ...},
    "valuations": {"epsilon": 1.0},
}


class Request(NamedTuple):
    kind: str
    path: Path
    options: Mapping[str, Any]
    """None where an option was not given."""
    names: Names
    ignore: Sequence[str]
    keep: Sequence[str]
    skip_rows: Sequence[int]
    keep_rows: Sequence[int]
    sheet: str | None
    decimal: Literal[".", ","] | None
    header: bool | None


def run_replay(request: Request, names: Sequence[str], shuffles: int, seed: int, out: Path) -> None:
    with importing_beside(Path.cwd() / "policies"), on_compiling(_say_compiling):
        _replay(request, names, shuffles, seed, out)


def _say_compiling() -> None:
    print("Compiling. Built-in policies need this only on first use.", file=sys.stderr, flush=True)


def _replay(request: Request, names: Sequence[str], shuffles: int, seed: int, out: Path) -> None:
    own = {name: _own_policy(name, request.kind) for name in names if "." in name}
    problem, notes = _read(request)
    problem = replace(problem, own={name: starter(policy) for name, policy in own.items()})
    policies = choose_policies(problem, names)
    title = f"{request.path.name}: {len(problem.rows):,} arrivals"
    looks = built_in_looks({**problem.policies, **own})
    runs = len(policies) * max(shuffles, 1)
    with compiling_ahead(problem, policies), showing_progress(runs, "runs") as on_progress:
        outcomes = replay(problem, policies, shuffles, seed, out, title, on_progress, looks)
    _show(problem, outcomes)
    if not shuffles:
        _show_row_order(problem, policies[0], float(outcomes[policies[0]].totals[0]), seed)
    for why in dict.fromkeys([] if names else problem.unfit.values()):
        skipped = [name for name, reason in problem.unfit.items() if reason == why]
        how = f" To run {'one' if skipped[1:] else 'it'}, add --policy {skipped[0]}"
        print(f"Skipped {', '.join(skipped)}: {why}.{how * (skipped[0] in problem.policies)}")
    print("\nHow the table was read:", *(f"  {printable(note)}" for note in notes), sep="\n")
    print(f"\nDecisions: {', '.join(str(out / f'{name}.csv') for name in policies)}")
    others = [out / f"{name}.csv" for name in problem.policies if name not in policies]
    if earlier := [str(path) for path in others if path.exists()]:
        print(f"Not from this run: {', '.join(earlier)}")
    print(f"Summary:   {out / SUMMARY}\nFigure:    {out / FIGURE}")


def _own_policy(path: str, kind: str) -> Callable[..., Any]:
    if not all(map(str.isidentifier, path.split("."))) or path.endswith(".py"):
        raise InputError(f"--policy takes a name or module.Policy, not {path!r}")
    family = f"regretlab.{_FAMILIES[kind]}"
    if path.startswith("regretlab.") and not path.startswith(f"{family}."):
        raise InputError(f"{path} is of another family; {kind} take the policies of {family}")
    policy = resolve(path)
    try:
        inspect.signature(policy).bind("setting", "rng")
    except TypeError as error:
        raise InputError(f"{path} cannot be started as Policy(setting, rng): {error}") from None
    return policy


def _read(request: Request) -> tuple[Problem, list[str]]:
    given = {name: value for name, value in request.options.items() if value is not None}
    options = _OPTIONS[request.kind] | given
    for name, value in options.items():
        if name not in _OPTIONS[request.kind]:
            raise InputError(f"--{name} does not apply to {request.kind}")
        if value is ...:
            raise InputError(f"{request.kind} needs --{name}; see regretlab replay --help")
    if request.path.is_dir():
        raise InputError(f"{request.path} is a folder; name the file of arrivals")
    with on_command_line():
        table = read_table(
            request.path, sheet=request.sheet, decimal=request.decimal, header=request.header
        )
        columns = Columns(table, request.ignore, request.keep, request.skip_rows, request.keep_rows)
        return _READERS[request.kind](columns, request.names, **options), table.notes


def _show(problem: Problem, outcomes: Mapping[str, Outcome]) -> None:
    best = float(problem.best_gains.sum())
    shown = partial(readable, digits=5)
    first = next(iter(outcomes.values()))
    has_share, has_spread = problem.total_weight > 0 or best > 0, len(first.totals) > 1
    headings = ["policy", problem.measure, *["deviation"] * has_spread, "regret"]
    table = plain_table(*headings, *["share"] * has_share, *first.remarks, "")
    for column in table.columns[1:-1]:
        column.justify = "right"
    table.add_row("hindsight", shown(best))
    for name, outcome in outcomes.items():
        mean = outcome.totals.mean()
        table.add_row(
            name,
            shown(mean),
            *([shown(outcome.totals.std(ddof=1))] if has_spread else []),
            shown(best - mean),
            *([f"{problem.share(mean):.1%}"] if has_share else []),
            *map(shown, outcome.remarks.values()),
            note_on(problem, name, outcome),
        )
    plain_console().print(table)
    print(f"\nHindsight is the {problem.benchmark}.")
    feasible = [each.totals.mean() for each in outcomes.values() if not each.is_oversold]
    if has_share and max(feasible, default=best) > best + 1e-6 * problem.scale:
        print("A policy can beat it, since a policy's decisions are not confined to that class.")
    if len(feasible) < len(outcomes):
        print("An oversold result counts goods that do not exist, so it ranks last.")


def _show_row_order(problem: Problem, policy: str, in_order: float, seed: int) -> None:
    shuffled = compare_with_shuffles(problem, policy, in_order, seed)
    if shuffled.is_different:
        print(
            f"The order of the rows matters: {policy} has {problem.measure} "
            f"{readable(in_order, digits=5)} in this order, and "
            f"{readable(shuffled.mean, digits=5)} when shuffled.\n"
            "The arrivals drift, or the table is sorted. If it is sorted, add --shuffle 20."
        )
    else:
        print(f"Shuffling the rows makes no clear difference to {policy}.")
