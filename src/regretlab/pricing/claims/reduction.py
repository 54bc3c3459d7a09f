"""The talk's reduction: a round's lost revenue is at most a constant times its excess loss."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.pricing.laws import Law, Logistic


class EstimateGrid:
    """All pairs of different true and estimated mean valuations, from `points` in [-1, 1]."""

    def __init__(self, points: int, law: Law | None = None) -> None:
        self.points = as_count("points", points, least=2, most=4097)
        self.law = law or Logistic()

    def draw(self, rng: Generator) -> Drawn:
        return {"means": np.linspace(-1, 1, self.points)}


@reports("ratio", "clairvoyant_ratio")
def reduction_trial(
    instance: EstimateGrid, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The largest ratio of revenue regret to loss regret. It is infinite past a law's corner.

    Loss regret is the divergence between the true and the estimated chance of a sale. The
    clairvoyant ratio measures regret against a seller who knows the valuation itself.
    """
    from scipy.integrate import quad
    from scipy.special import rel_entr

    law, means = instance.law, drawn["means"]
    prices = np.array([law.price(mean) for mean in means])
    # Rows are the true means, and columns the estimates.
    chances = np.vectorize(law.survival)(prices - means[:, None])
    believed, revenue = np.diag(chances), prices * chances
    divergence = rel_entr(chances, believed) + rel_entr(1 - chances, 1 - believed)
    np.fill_diagonal(divergence, np.inf)
    valuations = [quad(law.survival, -mean, np.inf, epsabs=1e-6, limit=200)[0] for mean in means]

    def largest_ratio(best: Floats) -> float:
        lost = best[:, None] - revenue
        with np.errstate(divide="ignore"):
            return float((lost[lost > 0] / divergence[lost > 0]).max(initial=0))

    return {
        "ratio": largest_ratio(np.diag(revenue)),
        "clairvoyant_ratio": largest_ratio(np.array(valuations)),
    }
