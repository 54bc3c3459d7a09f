"""How far a seller's rare runs lie above its usual ones."""

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.pricing.instances import Market
from regretlab.pricing.protocol import Start
from regretlab.pricing.simulate import trial

RUNS = 400


@reports("mean", "median", "high")
def tail_trial(
    instance: Market, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Of many runs in one market, which must keep no state: `high` is the 98th percentile."""
    runs = (trial(instance, drawn, start, world_rng, policy_rng) for _ in range(RUNS))
    regrets = np.array([run["regret"] for run in runs], np.float64)
    median, high = np.quantile(regrets, [0.5, 0.98])
    return {"mean": float(np.mean(regrets)), "median": median, "high": high}
