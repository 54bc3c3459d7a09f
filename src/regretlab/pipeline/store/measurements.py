"""An experiment's table as arrays, and the values of expressions over it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from regretlab.core.arrays import Flags, Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.parquet import Provenance, open_table, require_provenance
from regretlab.pipeline.study.cases import Reading, columns_of, metrics_in
from regretlab.pipeline.study.plan import FAILED, SECONDS, Case
from regretlab.verdicts.resampling import ragged

_CASES = TypeAdapter(list[Case])


def cases_in(table: Provenance) -> list[Case]:
    """What a stored table holds."""
    return _CASES.validate_python(table.settings.get("cases") or [_from_version_1(table.settings)])


def stored_cases(folder: Path, experiment: str) -> list[Case]:
    return cases_in(require_provenance(folder / layout.TABLE.format(name=experiment)))


def _from_version_1(settings: dict[str, Any]) -> dict[str, Any]:
    methods = {
        name: {"algorithm": name, "calls": calls} for name, calls in settings["algorithms"].items()
    }
    return settings | {"streams": settings["experiment"], "methods": methods}


class Measurements:
    """One case of a stored table. Only the metrics that are asked for are held in memory."""

    def __init__(self, folder: Path, case: Case, reading: Reading) -> None:
        self.folder, self.case, self.reading = folder, case, reading
        self.columns = columns_of(case)
        self.failed_runs: dict[str, int] = {}
        """For each algorithm that has been read."""
        self.is_timed = False
        """Whether run times have been read."""

    def measure(self, formula: str, is_vector: bool = False) -> Floats:
        """The value of an expression in metrics and variables, in every run.

        The result is seeds x sweep points, and x components for a vector. It is NaN where a run
        failed.
        """
        places = metrics_in(formula, self.case)
        metrics, has_failed = self._read(places.values())
        variables = {name: column[:, None] for name, column in self.columns.items()}
        named = {name: metrics[place] for name, place in places.items()}
        values = parse_expression(formula).evaluate(variables | named)
        values = np.broadcast_to(values, np.broadcast_shapes(values.shape, (*self._shape, 1)))

        if not (is_usable := np.isfinite(values).all(axis=2) | has_failed).all():
            seed, point = np.argwhere(~is_usable)[0]
            where = f"{self.case.axis} = {self.case.points[point][self.case.axis]}, seed {seed}"
            raise InputError(f"{formula} has no finite value at {where}")
        if values.shape[2] > 1 and not is_vector:
            raise InputError(f"{formula} is a vector, so it needs 'over: norm'")
        return values if is_vector else values[..., 0]

    def metrics(self) -> set[str]:
        """The metrics of the reading's one algorithm. Components are named as in the table."""
        (algorithm,) = self.reading
        return self._components(layout.TABLE, algorithm, set())[1]

    def runs(self, metric: str) -> Floats:
        """One of `metrics`, or the run time, as seeds x sweep points. A failed run gives NaN."""
        (algorithm,) = self.reading
        name, _, index = metric.rstrip("]").partition("[")
        arrays, has_failed = self._read([(algorithm, name)])
        values = arrays[algorithm, name]
        return np.where(has_failed, np.nan, values[..., min(int(index or 0), values.shape[2] - 1)])

    @property
    def _shape(self) -> tuple[int, int]:
        return self.case.seeds or 1, len(self.case.points)

    def _read(
        self, places: Iterable[tuple[str, str]]
    ) -> tuple[dict[tuple[str, str], Floats], Flags]:
        """Each (algorithm, metric) as an array, and where any of their runs failed."""
        wanted: dict[str, set[str]] = {}
        for algorithm, metric in places:
            wanted.setdefault(algorithm, {FAILED}).add(metric)
        arrays, has_failed = {}, np.zeros(self._shape, bool)
        for algorithm, metrics in wanted.items():
            found, seen = self._components(layout.TABLE, algorithm, metrics)
            seen = {label.partition("[")[0] for label in seen}
            if SECONDS in metrics - seen:
                found[SECONDS] = self._components(layout.SECONDS, algorithm, {SECONDS})[0][SECONDS]
                self.is_timed = True
            for metric, components in found.items():
                if not components and metric != FAILED and not found[FAILED]:
                    raise InputError(f"{algorithm}: {unknown_name('metric', metric, seen)}")
                arrays[algorithm, metric] = self._stack(components)
            failures = arrays[algorithm, FAILED][..., 0] == 1
            self.failed_runs[algorithm] = int(failures.sum())
            has_failed |= failures
        return arrays, has_failed

    def _components(
        self, pattern: str, algorithm: str, metrics: set[str]
    ) -> tuple[dict[str, dict[int, Floats]], set[str]]:
        """The components of these metrics in one file, and the names of all its metrics."""
        path = self.folder / pattern.format(name=self.case.experiment)
        owners = require_provenance(path).row_groups
        table = open_table(path, read_dictionary=["metric"])
        axis = self.columns[self.case.axis]
        order = np.argsort(axis)
        found: dict[str, dict[int, Floats]] = {metric: {} for metric in metrics}
        seen = set()
        for group in range(table.num_row_groups):
            # In format version 1 a row group has one algorithm too, but the record does not say.
            owner = owners[group] if owners else _first_algorithm(table, group, self.case)
            if owner != f"{self.case.name}/{self.reading[algorithm]}":
                continue
            piece = table.read_row_group(group, ["metric", "seed", self.case.axis, "value"])
            labels, *numbers = (column.chunk(0) for column in piece.combine_chunks().columns)
            seeds, sizes, values = (column.to_numpy() for column in numbers)
            points = order[np.searchsorted(axis, sizes, sorter=order)]
            codes = labels.indices.to_numpy()
            for code, label in enumerate(labels.dictionary.to_pylist()):
                metric, _, index = label.rstrip("]").partition("[")
                seen.add(label)
                if (components := found.get(metric)) is not None:
                    rows = codes == code
                    if (component := int(index or 0)) not in components:
                        components[component] = np.full(self._shape, np.nan)
                    components[component][seeds[rows], points[rows]] = values[rows]
        return found, seen

    def _stack(self, components: dict[int, Floats]) -> Floats:
        """A vector that is shorter at some sweep points is padded with zeros."""
        first = components.get(0, np.full(self._shape, np.nan))
        rest = [np.nan_to_num(components[index]) for index in range(1, len(components))]
        return np.stack([first, *rest], axis=-1)


class Continued(Measurements):
    """An envelope's table, followed by the further sizes of its continuation."""

    def __init__(self, folder: Path, envelope: Case, larger: Case, reading: Reading) -> None:
        joined = replace(envelope, points=envelope.points + larger.points[1:])
        super().__init__(folder, joined, reading)
        self._parts = [Measurements(folder, case, reading) for case in (envelope, larger)]

    def measure(self, formula: str, is_vector: bool = False) -> Floats:
        """A masked table, since the parts differ in their seeds."""
        envelope, larger = (part.measure(formula) for part in self._parts)
        return ragged([*envelope.T, *larger.T[1:]])


def _first_algorithm(table: Any, group: int, case: Case) -> str:
    return f"{case.name}/{table.read_row_group(group, ['algorithm'])[0][0]}"
