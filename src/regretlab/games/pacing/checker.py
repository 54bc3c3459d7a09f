"""The conditions of a pacing equilibrium, checked from their definition and by no solver's code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats
from regretlab.core.labels import labelled
from regretlab.games.rules import Rule, is_first_price


class PacingErrors(NamedTuple):
    """The relative error in each condition of a pacing equilibrium. `max(errors)` is the worst."""

    outbid: float
    """Only the highest bidders get shares: the lesser of a share and its bid's shortfall."""
    unsold: float
    """A good with a positive bid is sold exactly once, and no good more than that."""
    overspent: float
    """No bidder spends more than its budget."""
    overpaced: float
    """A multiplier is at most 1, and equals 1 unless the budget is spent."""


@labelled(
    values="bidders goods", budgets="bidders", multipliers="bidders", allocation="bidders goods"
)
def check_pacing(
    values: ArrayLike,
    budgets: ArrayLike,
    multipliers: ArrayLike,
    allocation: ArrayLike,
    rule: Rule = "first",
) -> PacingErrors:
    """Measure how far `multipliers` and an `allocation` are from a pacing equilibrium.

    `values` and the shares in `allocation` are bidders x goods. `budgets` and `multipliers` have an
    entry for each bidder. The prices follow from the bids and the `rule` of payment, "first" or
    "second" price.
    """
    values, budgets = as_market(values, budgets)
    multipliers = as_floats("multipliers", multipliers, budgets.shape, "non-negative")
    shares = as_floats("allocation", allocation, values.shape, "non-negative")
    bids = multipliers[:, None] * values
    top = bids.max(axis=0)
    shortfalls = (top - bids) / np.where(top > 0, top, 1)
    excess = shares.sum(axis=0) - 1
    spent = shares @ prices_of(bids, rule) / budgets
    return PacingErrors(
        outbid=float(np.minimum(shares, shortfalls).max()),
        unsold=float(np.where(top > 0, np.abs(excess), excess).max(initial=0)),
        overspent=float((spent - 1).max(initial=0)),
        overpaced=float(
            np.maximum(np.minimum(1 - multipliers, 1 - spent), multipliers - 1).max(initial=0)
        ),
    )


def prices_of(bids: Floats, rule: Rule) -> Floats:
    """The highest bid on each good, or the second highest, which is 0 for a lone bidder."""
    ranked = np.sort(np.vstack([np.zeros(bids.shape[1]), bids]), axis=0)
    prices: Floats = ranked[-1 if is_first_price(rule) else -2]
    return prices


@labelled(values="bidders goods", budgets="bidders")
def as_market(values: ArrayLike, budgets: ArrayLike) -> tuple[Floats, Floats]:
    """Check a table of bidders x goods, and their budgets."""
    values = as_floats("values", values, (None, None), "non-negative")
    return values, as_floats("budgets", budgets, (len(values),), "positive")
