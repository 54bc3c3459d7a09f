"""The best sequence of actions in hindsight."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, require_rows
from regretlab.games.sequences.instances import Utilities
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import leader_of

_MOST_CELLS = 200_000_000


class Switching(NamedTuple):
    """The best sequence of actions with a limited number of changes, from `best_switching`."""

    value: float
    """The sequence's total utility."""
    actions: Integers


def best_switching(utilities: ArrayLike, changes: int = 0) -> Switching:
    """The best actions for `utilities` as rounds x actions, with at most `changes` changes."""
    table = as_floats("utilities", utilities, (None, None))
    return hindsight(Utilities(table, np.arange(len(table))), changes)


def hindsight(utilities: Utilities, changes: int) -> Switching:
    """Changing within a stretch of equal rounds gains nothing, so each stretch is one step."""
    table, rows = utilities
    require_rows("rounds", rows, len(rows), len(table))
    firsts = np.flatnonzero(np.diff(rows, prepend=-1))
    lengths = np.diff(firsts, append=len(rows))
    layers = min(as_count("changes", changes, least=0) + 1, len(firsts))
    as_count("rounds times changes", len(firsts) * layers, most=_MOST_CELLS)
    endings = np.zeros((len(firsts), layers, 2), dtype=np.int32)
    totals = np.zeros((layers, table.shape[1]))
    starts = np.zeros(totals.shape, dtype=np.int64)
    best = np.zeros(layers)
    _fill_endings(endings, totals, starts, best, table, rows[firsts], lengths)

    actions = np.zeros(len(firsts), dtype=np.int64)
    stop, layer = len(firsts), layers - 1
    while stop:
        action, start = endings[stop - 1, layer]
        actions[start:stop] = action
        stop, layer = start, layer - 1
    return Switching(float(best[-1]), np.repeat(actions, lengths))


@compiled
def _fill_endings(
    endings: NDArray[np.int32],
    totals: Floats,
    starts: Integers,
    best: Floats,
    table: Floats,
    rows: Integers,
    lengths: Integers,
) -> None:
    """F[r, a] <- u[a] + max(F[r, a], max F[r - 1]), for r changes and a last action a.

    `endings` keeps, for each step and r, the best last action and the step at which it began.
    """
    for step in range(len(rows)):
        # Downwards, so that the layer below still describes the step before.
        for layer in range(len(best) - 1, -1, -1):
            entry, utilities = best[layer - 1] if layer else -np.inf, table[rows[step]]
            for action in range(totals.shape[1]):
                is_change = entry > totals[layer, action]
                starts[layer, action] = step if is_change else starts[layer, action]
                carried = entry if is_change else totals[layer, action]
                totals[layer, action] = carried + lengths[step] * utilities[action]
            leader = leader_of(totals[layer], endings[max(step - 1, 0), layer, 0])
            best[layer] = totals[layer, leader]
            endings[step, layer, 0], endings[step, layer, 1] = leader, starts[layer, leader]
