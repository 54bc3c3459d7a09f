"""The welfare that is lost when goods come only in whole units. The talk leaves this open."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats, require
from regretlab.core.errors import FailedRunError
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.fisher.instances import Market
from regretlab.fisher.offline import optimum
from regretlab.fisher.protocol import as_buyers

# A quantity this close below a whole number is that number, rounded.
_SLIVER = 1e-9


@labelled(utilities="buyers goods", budgets="buyers", capacities="goods")
def whole_unit_allocation(
    utilities: ArrayLike, budgets: ArrayLike, capacities: ArrayLike
) -> Floats:
    """Round the equilibrium to whole units within the capacities, which must be whole numbers.

    Every quantity is rounded down. Then each good's spare units go, one each, to those of its
    buyers whose w ln(utility) gains most. This is a heuristic: it need not be the best such
    allocation, and a buyer who could afford less than one unit may get nothing.
    """
    utilities, budgets = as_buyers(utilities, budgets)
    capacities = as_floats("capacities", capacities, utilities.shape[1:], "positive")
    require("capacities", capacities, capacities % 1 == 0, "a whole number")
    return _round_to_fit(utilities, budgets, optimum(utilities, budgets, capacities).allocation)


def _round_down(allocation: Floats) -> Floats:
    return np.floor(allocation + _SLIVER)


def _round_to_fit(utilities: Floats, budgets: Floats, allocation: Floats) -> Floats:
    units = _round_down(allocation)
    enjoyed = (utilities * units).sum(axis=1)
    for good, remainders in enumerate((allocation - units).T):
        short = np.flatnonzero(remainders > 0)
        with np.errstate(divide="ignore"):
            gains = budgets[short] * np.log1p(utilities[short, good] / enjoyed[short])
        lucky = short[np.argsort(-gains, kind="stable")[: int(remainders.sum() + 1e-6)]]
        units[lucky, good] += 1
        enjoyed[lucky] += utilities[lucky, good]
    return units


@reports("rounded_down", "rounded_to_fit")
def whole_unit_trial(
    instance: Market, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The welfare lost against the divisible optimum, without and with the spare units."""
    arrivals = instance.arrivals(drawn)
    utilities, budgets = arrivals.utilities[arrivals.rows], arrivals.budgets[arrivals.rows]
    divisible = optimum(utilities, budgets, np.asarray(instance.setting.capacities))

    def loss(units: Floats) -> float:
        if not (enjoyed := (utilities * units).sum(axis=1)).all():
            raise FailedRunError("a buyer got no whole unit, so the loss is infinite")
        return divisible.welfare - float((budgets * np.log(enjoyed)).sum())

    return {
        "rounded_down": loss(_round_down(divisible.allocation)),
        "rounded_to_fit": loss(_round_to_fit(utilities, budgets, divisible.allocation)),
    }
