"""Following a population with a matching, and the welfare that this certifies for learners."""

import math
from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import as_number
from regretlab.games.matchings.instances import Script
from regretlab.games.matchings.layered import LayeredMatching, least_positive
from regretlab.games.matchings.optimum import OptimalMatching


class Upkeep(NamedTuple):
    """What it took to keep a matching up to date."""

    value: float
    """Summed over the rounds."""
    changes: int
    """How often a player who stayed had another item than in the round before, K."""
    moves: int
    most_moves: int
    """In one replacement."""


def follow(script: Script, matching: OptimalMatching | LayeredMatching) -> Upkeep:
    """Apply every replacement in `script` to a `matching` of its first values.

    The result has the matching's `value`, summed over the rounds, and `changes`, how often a player
    who stayed got another item. It also has all the `moves`, and the `most_moves` in one
    replacement.
    """
    rounds, slots = script.replacements
    firsts = np.flatnonzero(np.diff(rounds, prepend=-1)).tolist()
    value, changes, moves, since = 0.0, 0, [0], 0
    items = matching.items.copy()
    for first, stop in zip(firsts, [*firsts[1:], len(rounds)], strict=False):
        value += (rounds[first] - since) * matching.value
        for index in range(first, stop):
            moves.append(matching.replace(int(slots[index]), script.newcomers[index]))
        before, items, since = items, matching.items.copy(), rounds[first]
        before[slots[first:stop]] = items[slots[first:stop]]
        changes += int(np.count_nonzero(items != before))
    value += (script.horizon - since) * matching.value
    return Upkeep(float(value), changes, sum(moves), max(moves))


def layered_matching(script: Script, base: float = 2.0) -> LayeredMatching:
    """The first layered matching, with layers that fit all who will ever arrive."""
    lowest = least_positive(np.vstack([script.values, script.newcomers]))
    return LayeredMatching(script.values, base, lowest)


class Certificate(NamedTuple):
    """A floor under the expected welfare of learners, from the layered matchings of a script.

    It is for second-price auctions in which each player bids on one item by fixed share, with step
    ln(1 + eps). A learner could have bid on its item in the matching, so its utility is at least
    c (that item's value - the price) less its part of the penalty. Prices sum to at most welfare.
    """

    matched_value: float
    penalty: float
    """What learning costs: ((n + D) ln m + K ln(m / share) - n T ln(1 - share)) / eps.

    There are n players, m items and D replacements, and the matching changes a staying player's
    item K times. The formula is multiplied by the largest value.
    """
    welfare: float
    """The floor, (c matched_value - penalty) / (1 + c), with c = ln(1 + eps) / eps."""

    @property
    def is_vacuous(self) -> bool:
        return self.welfare <= 0


def welfare_certificate(script: Script, epsilon: float, share: float) -> Certificate:
    """A floor under the expected welfare of learners in a changing population's auctions.

    It follows the talk's argument, with our constants. `script` has the population's values and
    replacements. The learners are `FixedShare`, with the step ln(1 + `epsilon`) and this `share`.
    For `Hedge`, the share is 0.
    """
    share = as_number("share", share, "non-negative", below=1)
    factor = math.log1p(as_number("epsilon", epsilon, "positive")) / epsilon
    upkeep = follow(script, layered_matching(script))
    players, items = script.values.shape
    penalty = (players + len(script.newcomers)) * math.log(items)
    penalty -= players * script.horizon * math.log1p(-share)
    if upkeep.changes:
        penalty += upkeep.changes * math.log(items / share) if share else math.inf
    penalty *= max(script.values.max(), script.newcomers.max(initial=0)) / epsilon
    return Certificate(upkeep.value, penalty, (factor * upkeep.value - penalty) / (1 + factor))
