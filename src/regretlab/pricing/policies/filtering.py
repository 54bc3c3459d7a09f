"""Private sellers that use randomised response, and then a Kalman filter."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.core.errors import InputError
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled, dot, set_mixture, set_scaled
from regretlab.pricing.noise import require_privacy
from regretlab.pricing.policies.matrices import MOST_DIMENSIONS, add_outer
from regretlab.pricing.policies.seller import Seller
from regretlab.pricing.protocol import Setting


@compiled
class PrivateFilter(Seller):
    """Flip each buyer's decision with chance r = 1 / (1 + e^`epsilon`), and filter the reports.

    Contexts are public, so a round holds one private bit. Flipping it is epsilon-differentially
    private, whatever is done with the report, and its noise does not grow with d or T. The report
    gives an unbiased y = (report - r) / (1 - 2r), which feeds an extended Kalman filter that starts
    from the covariance P = B^2 I:

        y = S(w) + f(w) x . (theta* - theta) + noise of variance R
        theta += P x f (y - S) / (f^2 x'Px + R),     P -= P x x' P f^2 / (f^2 x'Px + R)

    Here w is the price less x . theta. S and f are the survival function and the density of the
    law, widened by the filter's own variance x'Px, so that it bisects while it is unsure. This
    policy is ours. Its privacy is exact; its regret, near d log T / epsilon^2, is measured and not
    proved. A round takes O(d^2) time. Under narrow noise it can stall at prices that are too low,
    so deploy `WaryFilter`.
    """

    alarm = 1.0

    def __init__(self, setting: Setting, rng: Generator, epsilon: float) -> None:
        dimension = as_count("dimension", setting.dimension, most=MOST_DIMENSIONS)
        super().__init__(setting)
        require_privacy(epsilon)
        if self.radius * self.context_bound > self.law.corner:
            raise InputError(
                f"with {type(self.law).__name__} noise, the best price always sells once the mean "
                f"valuation passes {self.law.corner:g}, so an estimate that is too low would never "
                "be corrected; keep context_bound x weight_bound within that, or use another law"
            )
        self.rng = rng
        self.flip_chance = math.exp(-epsilon) / (1 + math.exp(-epsilon))
        self.contrast = math.tanh(epsilon / 2)
        self.largest_margin = self.law.price(0.0)
        self.covariance = self.radius**2 * np.eye(dimension)
        self.direction = np.zeros(dimension)
        self.rounds, self.next_review = 0, 1
        self.reviewed = np.zeros(dimension)
        self.evidence = np.zeros(dimension)

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        context = np.asarray(context, np.float64)
        margin = price - self.mean_value(context)
        # `<=` errs towards flipping, since the draws lie on a grid that starts at 0.
        report = sold != (self.rng.random() <= self.flip_chance)

        doubt = self.doubt(context)
        widening = math.sqrt(1 + doubt / self.law.variance)
        margin = self.law.mean + (margin - self.law.mean) / widening
        expected = self.flip_chance + self.contrast * self.law.survival(margin)
        # Far in the tail the true slope is nil, and an estimate that went there could not return.
        margin = min(margin, self.largest_margin)
        slope = self.contrast * self.law.density(margin) / widening
        sale_chance = self.law.survival(margin)
        chance = self.flip_chance + self.contrast * sale_chance
        variance = max(chance * (1 - chance), 1e-12)

        gain = slope / (slope * slope * doubt + variance)
        add_scaled(self.estimate, gain * (report - expected), self.direction)
        add_outer(
            self.covariance, -gain * slope * self.trust(sale_chance, variance), self.direction
        )
        add_scaled(self.evidence, slope * (report - expected) / variance, context)
        self.rounds += 1
        if self.rounds == self.next_review:
            self.review()

    def doubt(self, context: Floats) -> float:
        """x'Px. It leaves Px in `direction`."""
        set_mixture(self.direction, context, self.covariance)
        return max(dot(context, self.direction), 0.0)

    def trust(self, sale_chance: float, variance: float) -> float:
        """The share of the Kalman step by which P shrinks."""
        return 1.0

    def review(self) -> None:
        """Each time the rounds have grown by a quarter, see whether the filter is too sure.

        If it is right, move . evidence has a mean near d/5. Beyond `alarm` d, the estimate is
        being dragged in one direction, so P grows fourfold and can follow.
        """
        move = self.direction
        set_scaled(move, 1.0, self.estimate)
        add_scaled(move, -1.0, self.reviewed)
        if dot(move, self.evidence) > self.alarm * len(move):
            _quadruple(self.covariance, self.radius * self.radius)
        set_scaled(self.reviewed, 1.0, self.estimate)
        self.evidence[:] = 0.0
        self.next_review += self.rounds // 4 + 1


@compiled
class WaryFilter(PrivateFilter):
    """The default seller: `PrivateFilter`, slower to rule out valuations above its estimate.

    Under narrow noise nearly every best price sells, and the flips drown the few refusals. Prices
    that are far too low then look much like right ones, so a filter that a few early flips have
    misled takes thousands of rounds to return. Two rules guard against that. With u = x . theta,
    the law's mean E z and variance v, the flip's chance r and the report's variance R:

        p = J(u) + max(u + E z - J(u), 0) x'Px / (x'Px + v/2)
        P shrinks by the share (1 - 2r) sqrt(S (1 - S) / R) of the Kalman step

    While the filter is unsure, the first rule sets prices near the mean valuation, where a report
    says most. The second rule counts a report for less the more of its variance is due to the flip.
    Both use only contexts and reports, so prices are still `epsilon`-differentially private in each
    buyer's valuation. Its regret is measured and not proved.
    """

    # A larger P makes larger moves.
    alarm = 3.0

    def price(self, context: Floats) -> float:
        context = np.asarray(context, np.float64)
        mean_value = self.mean_value(context)
        best, doubt = self.law.price(mean_value), self.doubt(context)
        lift = max(mean_value + self.law.mean - best, 0.0)
        return best + lift * doubt / (doubt + self.law.variance / 2)

    def trust(self, sale_chance: float, variance: float) -> float:
        return self.contrast * math.sqrt(sale_chance * (1 - sale_chance) / variance)


@compiled
def _quadruple(covariance: Floats, ceiling: float) -> None:
    """Twice, P <- 2P - P^2 / ceiling. Directions that no context has probed stay at the ceiling."""
    for _ in range(2):
        before = covariance.copy()
        for row in range(len(before)):
            add_scaled(covariance[row], 1.0, before[row])
        for row in range(len(before)):
            add_outer(covariance, -1 / ceiling, before[row])
