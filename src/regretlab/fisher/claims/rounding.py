"""The welfare that is lost when goods come only in whole units."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.errors import FailedRunError
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.fisher.instances import Market
from regretlab.fisher.offline import optimum
from regretlab.fisher.whole_units import round_down, round_to_fit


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
        "rounded_down": loss(round_down(divisible.allocation)),
        "rounded_to_fit": loss(round_to_fit(utilities, budgets, divisible.allocation)),
    }
