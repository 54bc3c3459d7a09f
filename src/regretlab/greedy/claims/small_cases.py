"""Random objectives of every application, small enough for brute force."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.greedy.certificates import least_certificate_slack
from regretlab.greedy.claims.counterexample import Equality, Matching
from regretlab.greedy.objectives import (
    Auctions,
    Browsing,
    Coverage,
    FacilityLocation,
    LogitShare,
    Objective,
    Quadratic,
)
from regretlab.greedy.problems import Assortment, Cube, Problem, Ranking, Reserves, Subsets


class SmallCases:
    """A problem and a random objective of `rounds` cases for each application."""

    def __init__(self, rounds: int) -> None:
        self.rounds = as_count("rounds", rounds, most=1000)

    def draw(self, rng: Generator) -> Drawn:
        shape = (self.rounds, 4)
        return {
            "utilities": rng.random(shape) * (rng.random(shape) < 0.6),
            "patience": rng.dirichlet(np.full(3, 0.5), self.rounds),
            # Half of these lie on the grid, where a bid can equal its reserve.
            "bids": rng.integers(7, size=(self.rounds, 3)) / 6,
            "slopes": rng.uniform(-1, 1, (self.rounds, 3)),
            "curvature": rng.exponential(size=(self.rounds, 3, 3)) ** 2,
        }

    def applications(self, drawn: Drawn) -> dict[str, tuple[Problem, Objective]]:
        utilities, slopes, curvature = drawn["utilities"], drawn["slopes"], drawn["curvature"]
        convex = np.where(np.eye(3, dtype=bool), -curvature, curvature)
        return {
            "coverage": (Assortment(4, 2), Coverage(utilities > 0.4)),
            "facility_location": (Assortment(4, 3), FacilityLocation(utilities)),
            "logit_share": (Assortment(4, 2), LogitShare(5 * utilities)),
            "ranking": (Ranking(3), Browsing(utilities[:, :3], drawn["patience"])),
            "reserves": (Reserves(3, levels=3), Auctions(drawn["bids"])),
            "subsets": (Subsets(3), _scaled_quadratic(slopes, curvature)),
            "strong_dr": (Cube(3, levels=2), _scaled_quadratic(slopes, curvature)),
            "weak_dr": (Cube(3, levels=2), _scaled_quadratic(slopes, convex)),
        }


@reports("least_slack", "matching_slack")
def certificate_trial(
    instance: SmallCases, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The least slack found in any application's certificate, and in that of `Matching`."""
    applications = instance.applications(drawn).values()
    return {
        "least_slack": min(least_certificate_slack(*pair, policy_rng) for pair in applications),
        "matching_slack": least_certificate_slack(
            Matching(), Equality(instance.rounds), policy_rng
        ),
    }


def _scaled_quadratic(slopes: Floats, curvature: Floats) -> Quadratic:
    """A cut function plus a linear one, scaled so that it spans [0, 1] on the grid of halves."""
    linear = slopes + curvature.sum(axis=2)
    grid = np.indices((3, 3, 3)).reshape(3, -1) / 2
    values = linear @ grid - np.einsum("ip,cij,jp->cp", grid, curvature, grid)
    spread = np.ptp(values, axis=1)
    return Quadratic(
        -values.min(axis=1) / spread, linear / spread[:, None], curvature / spread[:, None, None]
    )
