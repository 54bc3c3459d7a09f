"""`regretlab.check`: from a table and a rate to a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from regretlab.checking import columns as naming
from regretlab.checking.columns import SERIES, Columns
from regretlab.checking.grids import arrange
from regretlab.checking.rates import Options, guard_kind, judge_grid, survey_rates
from regretlab.checking.records import Records, ValueKind, read_records, set_aside
from regretlab.checking.results import Check, Sweep
from regretlab.checking.selection import select_rows, split, with_sizes
from regretlab.checking.sweeps import find_paths
from regretlab.core.arrays import Floats, as_option
from regretlab.core.errors import InputError
from regretlab.tables import Table, read_table
from regretlab.tables.numbers import Decimal
from regretlab.verdicts.rates import Rate, parse_rate
from regretlab.verdicts.wording import some

_GRAVEST_FIRST = ("violated", "inconclusive", "vacuous", "slack", "holds", "tight")


def check(
    table: Any,
    rate: str | None = None,
    *,
    size: str | None = None,
    seed: str | None = None,
    value: str | None = None,
    by: str | Sequence[str] | None = None,
    where: str | Sequence[str] = (),
    kind: ValueKind | None = None,
    deterministic: bool = False,
    uneven: bool = False,
    doubled_margins: bool = False,
    short_range: bool = False,
    sheet: str | None = None,
    decimal: Decimal | None = None,
) -> Any:
    """Judge whether the values in a file or a DataFrame grow at the claimed rate.

    The columns are `n`, `seed` and `value` unless named. Return a `Check` or, with `by`, a dict
    of them by group. With no rate, say which of the usual rates fit. See docs/check.md.

    >>> sizes = [2**power for power in range(6, 15)]
    >>> check({"n": sizes, "value": [50 + size**0.5 for size in sizes]}, "O(sqrt(n))").verdict
    'tight'
    """
    if kind is not None:
        as_option("kind", kind, get_args(ValueKind))
    if rate is not None:
        parse_rate(rate)  # A slip in the rate should not cost the reading of a large file.
    data = read_table(table, sheet=sheet, decimal=decimal)
    for condition in _listed(where):
        data = select_rows(data, condition)

    claim = None if rate is None else parse_rate(rate, naming.spellings(data))
    size = data.column(size) if size else None
    variables = naming.bind_variables(data, claim.formula.names if claim else (), size)
    named = [size] if size else sorted(variables.values(), key=naming.usualness)
    axes = list(dict.fromkeys([*named, *variables.values()])) or [naming.find_size(data)]

    options = Options(kind, deterministic, doubled_margins, short_range, uneven)
    checks = {
        name: _check_group(rows, columns, claim, variables, options)
        for name, rows, columns in _groups(data, axes, seed, value, _listed(by or ()))
    }
    return checks if by else checks[""]


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _groups(
    table: Table, axes: list[str], seed: str | None, value: str | None, by: list[str]
) -> Iterator[tuple[str, Table, Columns]]:
    is_by_series = SERIES in by and not table.find(SERIES)
    labels = [table.column(name) for name in by if not (is_by_series and name == SERIES)]
    series = naming.find_columns(table, axes, seed, value, labels)
    if len(series) > 1 and not is_by_series:
        raise InputError(
            f"{table.name}: no column {value or 'value'!r}, and the others do not look like seeds "
            f"of one experiment ({some(series)}); choose one with --value, "
            "judge each with --by series, or take them all as seeds with --value '*'"
        )
    for group, rows in split(with_sizes(table, axes[0]), labels) if labels else [("", table)]:
        for columns in series.values():
            parts = [group, columns.label if is_by_series else ""]
            notes = [*rows.notes, columns.describe()]
            yield ", ".join(filter(None, parts)), replace(rows, notes=notes), columns


def _check_group(
    table: Table, columns: Columns, rate: Rate | None, variables: dict[str, str], options: Options
) -> Check:
    records = _usable(table, read_records(table, columns, options.kind), rate, variables)
    has_seeds = bool(records.seed_names)
    paths, warnings = find_paths(records)
    sweeps, survey = [], None
    for path in paths:
        grid = arrange(path.records, path.sizes, options.uneven)
        if rate is None:
            survey, claim, judgement = survey_rates(grid, path.axis, options, has_seeds)
        else:
            claim, claimed = rate, _evaluate(rate, variables, path.records.keep(grid.places))
            judgement = judge_grid(grid, claimed, rate.kind, options, has_seeds, path.log_factor)
            if path is paths[0]:
                judgement = guard_kind(judgement, grid.values, options.kind)
        sweeps.append(Sweep(path.axis, path.fixed, claim, judgement))
        place = f"Along {path.axis}: " if len(paths) > 1 else ""
        table.notes.extend(place + note for note in grid.notes)
        warnings.extend(place + warning for warning in (*grid.warnings, *judgement.warnings))

    decider = min(sweeps, key=lambda sweep: _GRAVEST_FIRST.index(sweep.judgement.verdict))
    judgement, reason = decider.judgement, decider.judgement.reason
    if len(sweeps) > 1:
        reason = f"In the sweep {decider.title}, {reason[0].lower()}{reason[1:]}"
        if judgement.verdict == "tight":
            reason = f"The data follow the rate in all {len(sweeps)} sweeps."
    is_total = options.kind in (None, "total")
    return Check(
        verdict=judgement.verdict,
        reason=reason,
        claim=decider.rate.text,
        quantity=judgement.quantity,
        estimate=judgement.estimate,
        interval=judgement.interval,
        order=judgement.order,
        seeds=judgement.seeds,
        value=columns.label if is_total else f"total of {columns.label}",
        warnings=tuple(warnings),
        notes=tuple(table.notes),
        sweeps=tuple(sweeps),
        survey=survey,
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
