"""Runs that stand for a summary: they have exactly its mean and standard error at each size."""

import numpy as np

from regretlab.checking.columns import Columns
from regretlab.checking.grids import Grid, survivors_advice
from regretlab.checking.rates import Options
from regretlab.checking.records import Records
from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError
from regretlab.tables import Table
from regretlab.tables.options import option
from regretlab.verdicts.gate import thin

MOST_RUNS = 1000


def with_pseudo_runs(
    grid: Grid, table: Table, columns: Columns, records: Records, options: Options
) -> tuple[Grid, int]:
    """Turn a grid of means into one of runs. Also return the fewest runs behind any mean."""
    assert columns.summary
    if options.kind == "per-round":
        raise InputError(
            f"{option('kind', 'per-round')} needs the runs, since spreads cannot be summed"
        )
    errors, counts = columns.summary.read(table, records.rows[grid.places])
    if options.kind == "average":
        errors = errors * records.axes[columns.axes[0]][grid.places]
    end = len(counts) if options.uneven else np.flatnonzero(counts == counts.max())[-1] + 1
    if end < len(counts):
        message = f"Set aside sizes above {grid.sizes[end - 1]:g}, which have fewer runs"
        grid.warnings.append(f"{message}: {survivors_advice()}.")
    kept = thin(grid.sizes[:end])
    seeds = int(counts[kept].min())
    values = grid.values[0, kept] + errors[kept] * _noise(min(seeds, MOST_RUNS), len(kept))
    return grid._replace(sizes=grid.sizes[kept], values=values, places=grid.places[kept]), seeds


def _noise(runs: int, sizes: int) -> Floats:
    """Columns whose means are 0 with a standard error of 1, as uncorrelated as `runs` allows."""
    if runs == 1:
        return np.zeros((1, sizes))
    draws = np.random.default_rng(0).standard_normal((runs, sizes))
    left, _, right = np.linalg.svd(draws - draws.mean(axis=0), full_matrices=False)
    rank = min(runs - 1, sizes)
    columns = left[:, :rank] @ right[:rank]
    noise: Floats = columns / columns.std(axis=0, ddof=1) * np.sqrt(runs)
    return noise
