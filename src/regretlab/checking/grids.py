"""The records of one sweep as seeds x sizes, with the gaps that real logs have."""

from typing import NamedTuple

import numpy as np

from regretlab.checking.records import Records
from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.core.wording import count_of, some
from regretlab.tables.options import option
from regretlab.verdicts.gate import FEWEST_SEEDS, thin

MOST_SIZES = 45
"""Every fourth of these is one of the 12 that a verdict on a rate uses."""
MOST_CELLS = 20_000_000
NEIGHBOURLY = 1.25
"""Two sizes within this ratio are close enough to interpolate between."""


class Grid(NamedTuple):
    sizes: Floats
    values: Floats
    places: Integers
    """A record at each size, from which to take the axes."""
    notes: list[str]
    warnings: list[str]


def arrange(records: Records, sizes: Floats, uneven: bool) -> Grid:
    """`sizes` has one entry for each record. No run is ever dropped, but sizes may be."""
    notes: list[str] = []
    warnings: list[str] = []
    starts = np.flatnonzero(np.diff(records.seeds, prepend=-1))
    if _is_unsorted(sizes, starts):
        order = np.lexsort((sizes, records.seeds))
        grid = arrange(records.keep(order), sizes[order], uneven)
        return grid._replace(places=order[grid.places])

    distinct, places = np.unique(sizes, return_index=True)
    ends = sizes[np.append(starts[1:], len(sizes)) - 1]
    wanted = np.ones(len(distinct), dtype=bool)
    if not uneven and ends.min() < distinct[-1]:
        wanted = distinct <= ends.min()
        name = records.seed_names[records.seeds[starts[ends.argmin()]]]
        message = f"Set aside sizes above {ends.min():g}, where seed {name!r} ends"
        if distinct[-1] > NEIGHBOURLY * ends.min():
            warnings.append(f"{message}: {survivors_advice()}.")
        else:
            notes.append(f"{message}.")
    distinct, places = distinct[wanted], places[wanted]
    most = int(np.clip(MOST_CELLS // len(starts), 12, MOST_SIZES))
    if len(distinct) > most:
        notes.append(f"Took {most} of the {len(distinct):,} sizes, evenly spread.")
        kept = thin(distinct if distinct[0] > 0 else distinct - distinct[0] + 1, most)
        distinct, places = distinct[kept], places[kept]

    values = _read_off(records, sizes, starts, distinct, notes)
    present = (~np.isnan(values)).sum(axis=0)
    is_covered = present >= min(FEWEST_SEEDS, present.max())
    if not is_covered.all():
        listed = some([f"{size:g}" for size in distinct[~is_covered]])
        notes.append(f"Set aside sizes that too few seeds have ({listed}).")
    values = _mask_gaps(values[:, is_covered], notes)
    return Grid(distinct[is_covered], values, places[is_covered], notes, warnings)


def survivors_advice() -> str:
    flag = option("uneven", True)
    return f"the other runs may be a biased sample; if that was planned, pass {flag}"


def _is_unsorted(sizes: Floats, starts: Integers) -> bool:
    falls: Flags = np.diff(sizes) < 0
    falls[starts[1:] - 1] = False
    return bool(falls.any())


def _read_off(
    records: Records, sizes: Floats, starts: Integers, targets: Floats, notes: list[str]
) -> Floats:
    """Each run's value at each target: as logged, between close neighbours, or else NaN."""
    runs, width = np.arange(len(starts))[:, None], len(targets) + 1
    stops = np.append(starts[1:], len(sizes))[:, None]
    keys = np.repeat(runs[:, 0] * width, stops[:, 0] - starts)
    keys += np.searchsorted(targets, sizes, side="right")
    first_not_below = np.searchsorted(keys, runs * width + np.arange(1, width))
    after = np.minimum(first_not_below, stops - 1)
    values = np.where(sizes[after] == targets, records.values[after], np.nan)

    run, target = np.nonzero(np.isnan(values) & (after > starts[:, None]))
    after = after[run, target]
    low, high = sizes[after - 1], sizes[after]
    is_close = (targets[target] < high) & (high <= NEIGHBOURLY * low)
    share = (targets[target] - low) / (high - low)
    between = records.values[after - 1] * (1 - share) + records.values[after] * share
    values[run[is_close], target[is_close]] = between[is_close]
    if is_close.any():
        notes.append(f"Interpolated {count_of(int(is_close.sum()), 'gap')} between nearby sizes.")
    return values


def _mask_gaps(values: Floats, notes: list[str]) -> Floats:
    """Mask the missing values, so that each size is judged on the seeds that it has."""
    is_gap = np.isnan(values)
    if not is_gap.any():
        return values
    gaps = count_of(int(is_gap.sum()), "missing value")
    notes.append(f"Averaged over the seeds present at each size, around {gaps}.")
    return np.ma.masked_array(values, is_gap)
