"""The coefficient of log n in the adaptive seller's regret: predicted, and measured."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_each
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.fisher.instances import Market, hindsight
from regretlab.fisher.offline import settled_forest
from regretlab.fisher.protocol import (
    TYPE_AXES,
    Start,
    Types,
    as_types,
    supply_of,
)
from regretlab.fisher.simulate import (
    Sales,
    Score,
    play_and_score,
    trial,
)

_SHORTER = 16


@labelled(types=TYPE_AXES, supply="goods")
def log_coefficient(types: Types | None, supply: ArrayLike = 1.0) -> float:
    """The k in regret = k ln n + O(1) for adaptive expected-equilibrium pricing.

        k = 1/2 sum_C (sum_{i in C} q_i w_i^2 / B_C - B_C),  B_C = sum_{i in C} q_i w_i

    C runs over the connected groups of types in the graph of who buys what at the expected
    equilibrium. The formula is ours, from a second-order expansion. It needs that graph to stay the
    same when the supply changes a little.
    """
    utilities, budgets, probabilities = as_types(types)
    pooled = probabilities * budgets
    supply = as_each("supply", supply, utilities.shape[1], "positive")
    buyers, goods, _ = settled_forest(utilities, pooled, supply)
    groups = goods["root"][buyers["home"]]
    group_budgets = np.bincount(groups, pooled)[groups]
    return float((pooled * (budgets / group_budgets - 1)).sum() / 2)


@reports(*Score._fields, "slope", "predicted_slope")
def slope_trial(
    instance: Market, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Also sell to the last sixteenth of the buyers alone, for the slope of regret against ln n."""
    setting, supply = instance.setting, supply_of(instance.setting)
    if not (horizon := setting.horizon // _SHORTER):
        raise InputError(f"horizon must be at least {_SHORTER}, not {setting.horizon}")
    shorter = setting._replace(horizon=horizon, capacities=horizon * supply)
    arrivals = instance.arrivals(drawn)
    last = arrivals._replace(rows=arrivals.rows[-horizon:])
    sales = Sales(last, start(shorter, policy_rng))
    short_regret = play_and_score(sales, shorter, *hindsight(last, horizon * supply)).regret

    metrics = trial(instance, drawn, start, world_rng, policy_rng)
    slope = (np.asarray(metrics["regret"]) - short_regret) / math.log(setting.horizon / horizon)
    return {**metrics, "slope": slope, "predicted_slope": log_coefficient(setting.types, supply)}
