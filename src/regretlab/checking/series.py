"""Telling the runs of one experiment from several experiments, by their names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from regretlab.core.errors import InputError
from regretlab.core.wording import some
from regretlab.tables import Table
from regretlab.tables.folders import FILE
from regretlab.tables.options import option

SERIES = "series"
"""Stands in `by` for a wide table's groups of columns, and for groups of files."""


def with_series_of_files(table: Table) -> Table:
    """Add the column `series` if files such as ucb_1 and greedy_1 are of several experiments."""
    stems = {name: re.sub(r"(\.gz)?$", "", name) for _, name in table.files}
    stems = {name: str(PurePosixPath(stem).with_suffix("")) for name, stem in stems.items()}
    groups = group_runs(list(stems.values()))
    if sum(len(members) > 1 for members in groups.values()) < 2 or table.find(SERIES):
        return table
    group_of = {stem: name for name, members in groups.items() for stem in members}
    series = table.frame[table.column(FILE)].map({name: group_of[stems[name]] for name in stems})
    return replace(table, frame=table.frame.assign(**{SERIES: series}))


def require_one_series_of_files(table: Table) -> None:
    if table.files and SERIES in table.frame and len(names := table.frame[SERIES].unique()) > 1:
        raise InputError(
            f"{table.name}: the files do not look like runs of one experiment ({some(names)}); "
            f"judge each with {option('by', SERIES)}, or pool them with {option('seed', FILE)}"
        )


def group_runs(columns: Sequence[str]) -> dict[str, list[str]]:
    """Group the names that differ only in the number of the run."""
    groups = defaultdict(list)
    for column in columns:
        run, dash, metric = column.partition(" - ")
        # Trackers make up names such as brisk-sun-12.
        is_made_up = dash and re.fullmatch(r"[a-z]+-(?!seed|run|trial|rep)[a-z]+-\d+", run)
        name, numbered = re.subn(r"(?i)(seed|run|trial|rep)(\W*|_)\d+", r"\1\2*", run)
        if not numbered:
            name = re.sub(r"(?<![\d.=])\d+(?=(/\D*)?$)", "*", run)
        groups[f"{'*' if is_made_up else name}{dash}{metric}"].append(column)
    for name, members in list(groups.items()):
        prefixes = defaultdict(list)
        for column in members:
            prefixes[re.sub(r"\d+ - ", "* - ", column, count=1)].append(column)
        # Made-up names seldom repeat. These do, so they name algorithms.
        if name.startswith("* - ") and 1 < len(prefixes) <= len(members) / 2:
            del groups[name]
            groups.update(prefixes)
    return groups
