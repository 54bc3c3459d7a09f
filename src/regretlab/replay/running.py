"""Run policies over a problem's arrivals, and write their decisions, a summary and the curves."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regretlab.core.arrays import Floats, as_option
from regretlab.core.errors import InputError
from regretlab.core.files import replacing
from regretlab.formulas.expressions import parse_expression
from regretlab.replay.problem import Problem
from regretlab.report.marks import is_marked
from regretlab.report.pages import spreadsheet_cell
from regretlab.report.panels import Panel, draw_panels
from regretlab.report.pens import Algorithm, Look
from regretlab.report.style import Style, save_figure
from regretlab.verdicts.judging import summarise

FIGURE = "curves.png"
SUMMARY = "summary.csv"
_CURVE_POINTS = 200
# CSV has no comments, so these first columns are how the files are known to be ours.
_HEADERS = (b'"arrival","row",', b'"policy","measure","mean",')


class Outcome(NamedTuple):
    """One policy over all orders."""

    totals: Floats
    shortfalls: Floats
    """Orders x checkpoints: what the hindsight solution has gained so far, less the policy."""
    remarks: dict[str, float]
    is_oversold: bool
    """In any order."""


def choose_policies(problem: Problem, names: Sequence[str]) -> list[str]:
    """Those named, or all that fit, and the baseline. A user's own meets the default too."""
    for name in set(names) & problem.unfit.keys() - problem.policies.keys():
        raise InputError(f"{name} cannot run on this table: {problem.unfit[name]}")
    built_in = [
        as_option("policy", name, problem.policies) for name in names if name not in problem.own
    ]
    fitting = [name for name in problem.policies if name not in problem.unfit]
    rivals = built_in or ([problem.default] if problem.own else fitting)
    return list(dict.fromkeys([*problem.own, *rivals, problem.baseline]))


def note_on(problem: Problem, policy: str, outcome: Outcome) -> str:
    notes = {
        "default": policy == problem.default,
        "baseline": policy == problem.baseline,
        "oversold": outcome.is_oversold,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def replay(
    problem: Problem,
    policies: Sequence[str],
    shuffles: int,
    seed: int,
    folder: Path,
    title: str,
    on_progress: Callable[[int, int], None],
    looks: Mapping[str, Look] | None = None,
) -> dict[str, Outcome]:
    """The outcomes from best to worst, with those that oversold last.

    With no `shuffles` the file's order is kept. Decisions are written for the first order.
    """
    for name in (FIGURE, SUMMARY, *(f"{policy}.csv" for policy in policies)):
        _require_replaceable(folder / name)
    count, orders = len(problem.rows), max(shuffles, 1)
    checkpoints = np.unique(np.linspace(1, count, _CURVE_POINTS).round().astype(int))
    outcomes = {}
    for done, policy in enumerate(policies):
        totals, shortfalls, remarks, is_oversold = [], [], [], False
        for index in range(orders):
            order, played = problem.run(policy, seed, index, shuffle=shuffles > 0)
            is_oversold |= played.is_oversold
            totals.append(played.gains.sum())
            shortfalls.append((problem.best_gains[order] - played.gains).cumsum()[checkpoints - 1])
            remarks.append(played.remarks)
            if index == 0:
                places = {"arrival": np.arange(1, count + 1), "row": problem.rows[order]}
                columns = {**places, **played.decisions, problem.measure: played.gains}
                _write_csv(folder / f"{policy}.csv", columns)
            on_progress(done * orders + index + 1, len(policies) * orders)
        means = {key: float(np.mean([each[key] for each in remarks])) for key in remarks[0]}
        outcomes[policy] = Outcome(np.array(totals), np.array(shortfalls), means, is_oversold)
    outcomes = dict(
        sorted(outcomes.items(), key=lambda item: (item[1].is_oversold, -item[1].totals.mean()))
    )
    _write_summary(problem, outcomes, folder / SUMMARY)
    _draw(problem, outcomes, checkpoints, folder / FIGURE, title, shuffles, looks or {})
    return outcomes


def _require_replaceable(path: Path) -> None:
    is_ours = is_marked if path.name == FIGURE else _has_our_header
    if path.exists() and not is_ours(path):
        raise InputError(f"{path} was not written by regretlab; move it, or choose another --out")


def _has_our_header(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(100).startswith(_HEADERS)


def _write_csv(path: Path, columns: Mapping[str, Any]) -> None:
    arrays = {}
    for name, column in columns.items():
        arrays[name] = pa.array(column)
        if pa.types.is_string(arrays[name].type):
            coded = arrays[name].dictionary_encode()
            words = pa.array(map(spreadsheet_cell, coded.dictionary.to_pylist()), pa.string())
            arrays[name] = words.take(coded.indices)
    with replacing(path) as scratch:
        pyarrow.csv.write_csv(pa.table(arrays), scratch)


def _write_summary(problem: Problem, outcomes: Mapping[str, Outcome], path: Path) -> None:
    results = outcomes.values()
    columns: dict[str, list[Any]] = {
        "policy": [f"hindsight {problem.benchmark}", *outcomes],
        "measure": [problem.measure] * (len(outcomes) + 1),
        "mean": [problem.best_gains.sum(), *(each.totals.mean() for each in results)],
        "least": [None, *(each.totals.min() for each in results)],
        "most": [None, *(each.totals.max() for each in results)],
    }
    for key in next(iter(results)).remarks:
        columns[key] = [None, *(each.remarks[key] for each in results)]
    columns["note"] = ["", *(note_on(problem, name, each) for name, each in outcomes.items())]
    _write_csv(path, columns)


def _draw(
    problem: Problem,
    outcomes: Mapping[str, Outcome],
    checkpoints: Any,
    path: Path,
    title: str,
    shuffles: int,
    looks: Mapping[str, Look],
) -> None:
    known = {name: Algorithm(looks[name], name) for name in outcomes if name in looks}
    arrivals = parse_expression("arrivals")
    curves = {name: summarise(checkpoints, each.shortfalls) for name, each in outcomes.items()}
    rates = {
        name: summarise(checkpoints, each.shortfalls / checkpoints)
        for name, each in outcomes.items()
    }
    panels = [
        Panel(
            f"{problem.measure} lost so far", arrivals, curves, "linear", "linear", algorithms=known
        ),
        Panel(
            f"{problem.measure} lost for each arrival",
            arrivals,
            rates,
            "linear",
            "linear",
            algorithms=known,
        ),
    ]
    how = f"Means of {shuffles:,} random orders, with 95% bands." if shuffles > 1 else "One order."
    caption = f"Losses are against the hindsight {problem.benchmark}, on the same arrivals. {how}"
    save_figure(draw_panels(panels, title, caption, Style()), path)
