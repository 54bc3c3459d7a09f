"""An experiment's table as arrays, and the values of expressions over it."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

import numpy as np

from regretlab.core.arrays import Flags, Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.store.layout import FAILED
from regretlab.pipeline.store.parquet import open_table, read_provenance
from regretlab.pipeline.study.plan import Design


def columns_of(design: Design) -> dict[str, Floats]:
    """Each variable at each sweep point."""
    points = design["points"]
    return {name: np.array([point[name] for point in points], float) for name in points[0]}


def sizes_of(design: Design, against: str | None) -> Floats:
    """The size at each sweep point."""
    sizes = parse_expression(against or design["axis"]).evaluate(columns_of(design))
    sizes = np.broadcast_to(sizes, len(design["points"]))
    if not np.isfinite(sizes).all() or len(set(sizes.tolist())) < len(sizes):
        raise InputError(f"{against} must take a different finite value at each sweep point")
    return sizes


def locate_metric(name: str, design: Design) -> tuple[str, str]:
    """The algorithm and the metric that a name in an expression stands for."""
    algorithms = list(design["algorithms"])
    algorithm, _, metric = name.rpartition(".")
    if not algorithm and len(algorithms) > 1:
        known = [*design["points"][0], *(f"{each}.{name}" for each in algorithms)]
        raise InputError(unknown_name("variable", name, known))
    if algorithm and algorithm not in algorithms:
        raise InputError(unknown_name("algorithm", algorithm, algorithms))
    return algorithm or algorithms[0], metric


class Measurements:
    """One stored table. Only the metrics that are asked for are held in memory."""

    def __init__(self, path: Path) -> None:
        provenance = read_provenance(path)
        if provenance is None:
            raise InputError(f"{path} is missing or damaged; run regretlab reproduce first")
        self.path = path
        self.design = cast(Design, provenance.settings)
        self.columns = columns_of(self.design)
        self.failed_runs: dict[str, int] = {}
        """For each algorithm that has been read."""

    def measure(self, formula: str, is_vector: bool = False) -> Floats:
        """The value of an expression in metrics and variables, in every run.

        The result is seeds x sweep points, and x components for a vector. It is NaN where a run
        failed.
        """
        expression = parse_expression(formula)
        names = expression.names.difference(self.columns)
        places = {name: locate_metric(name, self.design) for name in names}
        metrics, has_failed = self._read(places.values())
        variables = {name: column[:, None] for name, column in self.columns.items()}
        values = expression.evaluate(variables | {name: metrics[places[name]] for name in names})
        shape = np.broadcast_shapes(values.shape, (*self._shape, 1))
        values = np.broadcast_to(values, shape)

        if not (is_usable := np.isfinite(values).all(axis=2) | has_failed).all():
            seed, point = np.argwhere(~is_usable)[0]
            axis = self.design["axis"]
            where = f"{axis} = {self.design['points'][point][axis]}, seed {seed}"
            raise InputError(f"{formula} has no finite value at {where}")
        if values.shape[2] > 1 and not is_vector:
            raise InputError(f"{formula} is a vector, so it needs 'over: norm'")
        return values if is_vector else values[..., 0]

    @property
    def _shape(self) -> tuple[int, int]:
        return self.design["seeds"] or 1, len(self.design["points"])

    def _read(
        self, places: Iterable[tuple[str, str]]
    ) -> tuple[dict[tuple[str, str], Floats], Flags]:
        """Each (algorithm, metric) as an array, and where any of their runs failed."""
        wanted = set(places)
        wanted |= {(algorithm, FAILED) for algorithm, _ in wanted}
        components: dict[tuple[str, str], dict[int, Floats]] = {place: {} for place in wanted}
        axis = self.columns[self.design["axis"]]
        order = np.argsort(axis)
        seen = set()

        table = open_table(self.path, read_dictionary=["algorithm", "metric"])
        names = ["algorithm", "metric", "seed", self.design["axis"], "value"]
        for group in range(table.num_row_groups):
            piece = table.read_row_group(group, names).combine_chunks()
            algorithms, metrics, *numbers = (column.chunk(0) for column in piece.columns)
            seeds, sizes, values = (column.to_numpy() for column in numbers)
            points = order[np.searchsorted(axis, sizes, sorter=order)]
            # The aggregate stage keeps each row group to one algorithm.
            algorithm, codes = algorithms[0].as_py(), metrics.indices.to_numpy()
            for code, label in enumerate(metrics.dictionary.to_pylist()):
                metric, _, index = label.rstrip("]").partition("[")
                seen.add(metric)
                if (found := components.get((algorithm, metric))) is not None:
                    rows = codes == code
                    if (component := int(index or 0)) not in found:
                        found[component] = np.full(self._shape, np.nan)
                    found[component][seeds[rows], points[rows]] = values[rows]

        arrays = {place: self._stack(found) for place, found in components.items()}
        for (algorithm, metric), found in components.items():
            if not found and metric != FAILED and not components[algorithm, FAILED]:
                raise InputError(f"{algorithm}: {unknown_name('metric', metric, seen)}")
        has_failed = np.zeros(self._shape, bool)
        for algorithm in {algorithm for algorithm, _ in wanted}:
            failures = arrays[algorithm, FAILED][..., 0] == 1
            self.failed_runs[algorithm] = int(failures.sum())
            has_failed |= failures
        return arrays, has_failed

    def _stack(self, components: dict[int, Floats]) -> Floats:
        """A vector that is shorter at some sweep points is padded with zeros."""
        first = components.get(0, np.full(self._shape, np.nan))
        rest = [np.nan_to_num(components[index]) for index in range(1, len(components))]
        return np.stack([first, *rest], axis=-1)
