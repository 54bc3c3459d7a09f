"""The talk's reduction: a round's lost revenue is at most a constant times its excess loss."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_count
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.pricing.laws import Logistic


class EstimateGrid:
    """All pairs of different true and estimated mean valuations, from `points` in [-1, 1]."""

    def __init__(self, points: int) -> None:
        self.points = as_count("points", points, least=2, most=4097)

    def draw(self, rng: Generator) -> Drawn:
        return {"means": np.linspace(-1, 1, self.points)}


@reports("ratio", "clairvoyant_ratio")
def reduction_trial(
    instance: EstimateGrid, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The largest ratio of revenue regret to loss regret, with logistic noise.

    Loss regret is the divergence between the true and the estimated chance of a sale. The
    clairvoyant ratio measures regret against a seller who knows the valuation itself.
    """
    from scipy.special import expit, rel_entr

    law, means = Logistic(), drawn["means"]
    prices = np.asarray(law.optimal_price(means))
    # Rows are the true means, and columns the estimates.
    chances = expit((means[:, None] - prices) / law.scale)
    believed, revenue = np.diag(chances), prices * chances
    divergence = rel_entr(chances, believed) + rel_entr(1 - chances, 1 - believed)
    np.fill_diagonal(divergence, np.inf)
    benchmarks = {
        "ratio": np.diag(revenue),
        "clairvoyant_ratio": law.scale * np.logaddexp(0, means / law.scale),
    }
    return {
        name: ((best[:, None] - revenue) / divergence).max() for name, best in benchmarks.items()
    }
