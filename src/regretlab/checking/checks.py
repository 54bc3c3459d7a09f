"""`regretlab.check`: from a table and a rate to a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from regretlab.checking import columns as naming
from regretlab.checking.columns import Columns
from regretlab.checking.grids import arrange
from regretlab.checking.matrices import with_rounds
from regretlab.checking.pseudo_runs import with_pseudo_runs
from regretlab.checking.rates import Options, guard_kind, judge_grid, survey_rates
from regretlab.checking.records import (
    Records,
    ValueKind,
    as_totals,
    find_diverged,
    gather,
    set_aside,
)
from regretlab.checking.results import Check, Sweep, gravest
from regretlab.checking.selection import require_one_group, select_rows, split, with_sizes
from regretlab.checking.series import SERIES, require_one_series_of_files, with_series_of_files
from regretlab.checking.sweeps import find_paths
from regretlab.core.arrays import Floats, as_count, as_number, as_option
from regretlab.core.errors import InputError
from regretlab.core.wording import some
from regretlab.formulas.rates import Rate, parse_rate
from regretlab.formulas.untested import untested
from regretlab.tables import Table, read_table
from regretlab.tables.numbers import Decimal
from regretlab.tables.options import option
from regretlab.tables.totals import without_totals


def check(
    table: Any,
    rate: str | None = None,
    *,
    size: str | None = None,
    sizes: ArrayLike | None = None,
    seed: str | None = None,
    value: str | None = None,
    count: int | None = None,
    by: str | Sequence[str] | None = None,
    where: str | Sequence[str] = (),
    kind: ValueKind | None = None,
    minus: float | Literal["min"] | None = None,
    deterministic: bool = False,
    uneven: bool = False,
    doubled_margins: bool = False,
    short_range: bool = False,
    sheet: str | None = None,
    decimal: Decimal | None = None,
    header: bool | None = None,
    skip_row: int | Sequence[int] = (),
    keep_row: int | Sequence[int] = (),
) -> Any:
    """Judge whether the values in files, a DataFrame or an array grow at the claimed rate.

    It returns a `Check`, which has the `verdict` and its `reason`, a `table` of the values and a
    method `plot`. With `by`, it returns a dict of them by group. See docs/check.md.

    - `table`: a path, a list of paths, a DataFrame, a dict of columns or an array of runs x rounds.
    - `rate`: such as "O(sqrt(n))". With none, it says which of the usual rates fit.
    - `size`, `seed`, `value`: the columns, if they are not found by their usual names.
    - `sizes`: the size at each column of an array, if these are not 1, 2, 3 and so on.
    - `count`: the number of runs behind each mean, if a table of means has no column for it.
    - `by`: the columns whose groups are judged apart.
    - `where`: tests that a row must pass, such as "metric=regret" or "n>=100".
    - `kind`: whether the values are a "total", an "average" or "per-round". Totals are judged.
    - `minus`: an optimum, or "min" for the least value. The gap to it is judged.
    - `deterministic`: nothing is random, so one seed is enough.
    - `uneven`: larger sizes were planned to have fewer seeds, so keep them.
    - `doubled_margins`: use rivals that are twice as far from the rate, and ignore logarithms.
    - `short_range`: accept 5 sizes that span 8x, in place of 6 that span 30x.
    - `sheet`, `decimal`, `header`, `skip_row`, `keep_row`: how to read an ambiguous file. An error
      says when one of them is needed.

    For example:

        >>> sizes = [2**power for power in range(6, 15)]
        >>> check({"n": sizes, "value": [50 + size**0.5 for size in sizes]}, "O(sqrt(n))").verdict
        'tight'
    """
    if kind is not None:
        as_option("kind", kind, get_args(ValueKind))
    if minus is not None and minus != "min":
        minus = as_number("minus", minus)
    if count is not None:
        count = as_count("count", count)
    if rate is not None:
        parse_rate(rate)  # A slip in the rate should not cost the reading of a large file.
    data = read_table(table, sheet=sheet, decimal=decimal, header=header)
    data = with_series_of_files(with_rounds(data, size, sizes, value, header))
    if skip_row or keep_row or (not size and naming.sizes_in_header(data)):
        data = without_totals(data, data.columns, _listed(skip_row), _listed(keep_row))
    for condition in _listed(where):
        data = select_rows(data, condition)

    claim = None if rate is None else parse_rate(rate, naming.spellings(data))
    size = data.column(size) if size else None
    variables = naming.bind_variables(data, claim.formula.names if claim else (), size)
    named = [size] if size else sorted(variables.values(), key=_unusualness)
    axes = list(dict.fromkeys([*named, *variables.values()])) or [naming.find_size(data)]

    groups = list(_groups(data, axes, seed, value, count, _listed(by or ())))
    optimum = _least(groups) if minus == "min" else minus
    options = Options(kind, deterministic, doubled_margins, short_range, uneven, optimum)
    checks = {
        name: _check_group(rows, columns, claim, variables, options)
        for name, rows, columns in groups
    }
    if minus == "min":
        checks = {name: _against_least(each) for name, each in checks.items()}
    return checks if by else checks[""]


def _listed(items: Any) -> list[Any]:
    return [items] if np.isscalar(items) else list(items)


def _unusualness(column: str) -> bool:
    """A sort key that puts a column with a size's usual name, such as T, before one such as d."""
    return not naming.is_size_name(column)


def _groups(
    table: Table,
    axes: list[str],
    seed: str | None,
    value: str | None,
    count: int | None,
    by: list[str],
) -> Iterator[tuple[str, Table, Columns]]:
    is_by_series = SERIES in by and not table.find(SERIES)
    labels = [table.column(name) for name in by if not (is_by_series and name == SERIES)]
    series = naming.find_columns(table, axes, seed, value, count, labels)
    if len(series) > 1 and not is_by_series:
        raise InputError(
            f"{table.name}: no column {value or 'value'!r}, and the others do not look like seeds "
            f"of one experiment ({some(series)}); choose one with {option('value')}, judge each "
            f"with {option('by', SERIES)}, or take them all as seeds with {option('value', '*')}"
        )
    for group, rows in split(with_sizes(table, axes[0]), labels) if labels else [("", table)]:
        if not seed:
            require_one_series_of_files(rows)
        for columns in series.values():
            if columns.is_by_size and not seed:
                require_one_group(rows, {*columns.values, *axes, columns.seed})
            parts = [group, columns.label if is_by_series else ""]
            notes = [*rows.notes, columns.describe()]
            yield ", ".join(filter(None, parts)), replace(rows, notes=notes), columns


def _least(groups: Sequence[tuple[str, Table, Columns]]) -> float:
    """The least value in any group, since the best solver comes nearest to the optimum."""
    values = (rows.numbers(name) for _, rows, columns in groups for name in columns.values)
    return float(np.fmin.reduce([np.fmin.reduce(column) for column in values]))


def _against_least(result: Check) -> Check:
    warning = (
        "The least value stands for the optimum, which makes a run that ends near it seem to "
        f"converge faster; if you know the optimum, pass it to {option('minus')}."
    )
    is_upper_bound = not result.claim.startswith("Omega")
    # The plunge to the least value can outweigh all that came before it.
    if result.verdict in ("holds", "slack") and result.estimate > 0 and is_upper_bound:
        reason = "The gap keeps up with the rate only in its last fall, towards the least value."
        result = replace(result, verdict="inconclusive", reason=reason, decided_by="data")
    return replace(result, warnings=(*result.warnings, warning))


def _check_group(
    table: Table, columns: Columns, rate: Rate | None, variables: dict[str, str], options: Options
) -> Check:
    records = gather(table, columns)
    if diverged := find_diverged(records):
        reason = f"{diverged}, and runs that did not diverge are a biased sample; find the cause."
        undecided = Check.undecided(reason, rate, columns.label)
        return replace(undecided, notes=tuple(table.notes), tabulate=records.as_frame)
    records = as_totals(table, columns, records, options.kind, options.minus)
    records = _usable(table, records, rate, variables)
    has_seeds = bool(records.seed_names or columns.summary)
    paths, warnings = find_paths(records)
    sweeps, survey = [], None
    for path in paths:
        grid = arrange(path.records, path.sizes, options.uneven)
        seeds = len(grid.values)
        if columns.summary:
            grid, seeds = with_pseudo_runs(grid, table, columns, path.records, options)
        if rate is None:
            survey, claim, judgement = survey_rates(grid, path.axis, options, has_seeds)
        else:
            claim, claimed = rate, _evaluate(rate, variables, path.records.keep(grid.places))
            judgement = judge_grid(grid, claimed, rate.kind, options, has_seeds, path.log_factor)
            if path is paths[0]:
                judgement = guard_kind(judgement, grid.values, options.kind)
        if seeds > len(grid.values):
            judgement = replace(judgement, seeds=seeds)
        sweeps.append(Sweep(path.axis, path.fixed, claim, judgement))
        place = f"Along {path.axis}: " if len(paths) > 1 else ""
        table.notes.extend(place + note for note in grid.notes)
        warnings.extend(place + warning for warning in (*grid.warnings, *judgement.warnings))

    decider = gravest(sweeps)
    judgement, reason = decider.judgement, decider.judgement.reason
    if len(sweeps) > 1:
        reason = f"In the sweep {decider.title}, {reason[0].lower()}{reason[1:]}"
        if judgement.verdict == "tight":
            reason = f"The data follow the rate in all {len(sweeps)} sweeps."
    label = columns.label if options.minus is None else f"gap of {columns.label}"
    axes = {name: records.axes[column] for name, column in variables.items()}
    extremes = {name: [axis.min(), axis.max()] for name, axis in axes.items()}
    return replace(
        Check.of(decider, label if options.kind in (None, "total") else f"total of {label}"),
        reason=reason,
        warnings=tuple(warnings),
        notes=tuple(table.notes),
        sweeps=tuple(sweeps),
        survey=survey,
        untested=untested(rate, extremes) if rate else "",
        tabulate=records.as_frame,
    )


def _usable(
    table: Table, records: Records, rate: Rate | None, variables: dict[str, str]
) -> Records:
    """Set aside step 0, and the first few sizes at which a formula such as log log n fails."""
    for name in list(records.axes):
        records = set_aside(table, records, records.axes[name] <= 0, f"{name} at or below 0")
    if rate is None:
        return records
    varying = [name for name, axis in records.axes.items() if np.ptp(axis) > 0]
    if variables and varying and not set(varying) & set(variables.values()):
        raise InputError(
            f"{table.name}: the rate is in {', '.join(variables.values())}, "
            f"but only {varying[0]} varies; write the rate in {varying[0]}"
        )
    claimed = _evaluate(rate, variables, records)
    is_undefined = ~(claimed >= 0) | np.isinf(claimed)
    return set_aside(table, records, is_undefined, "a rate that is negative or undefined")


def _evaluate(rate: Rate, variables: dict[str, str], records: Records) -> Floats:
    axes = {name: records.axes[column] for name, column in variables.items()}
    return np.broadcast_to(rate.formula.evaluate(axes), records.values.shape)
