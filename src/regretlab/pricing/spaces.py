"""The markets that a search chooses from."""

import math
from collections.abc import Sequence

import numpy as np

from regretlab.core.arrays import Floats, as_count
from regretlab.pricing.context_table import ContextTable
from regretlab.pricing.laws import Logistic
from regretlab.search.coordinates import Log, Range, Small
from regretlab.search.space import Parameters, Space, gathered, in_words, several


class ContextSpace(Space):
    """A search space of markets with two features, two contexts and logistic noise.

    The weights and both contexts are non-negative. The weights have a norm of at most 1, and the
    contexts a norm of 1. The scale of the noise lies in `noise_range`.

    The contexts' probabilities change once, after the share `change` of the rounds. Before that,
    the second context has the probability `chance_1`; after it, the first has `chance_2`. Either
    may be rare. Angles are given as shares of a right angle.
    """

    def __init__(self, horizon: int, noise_range: Sequence[float] = (0.1, 0.5)) -> None:
        self.horizon, share = as_count("horizon", horizon), Range((0, 1))
        super().__init__(
            horizon,
            {"weight_norm": share, "weight_angle": share, "noise_scale": Log(noise_range)}
            | several("context_angle", 2, share)
            | several("chance", 2, Small(horizon))
            | {"change": share},
        )

    def instance(self, parameters: Parameters) -> ContextTable:
        early, late = gathered(parameters, "chance")
        return ContextTable(
            self.horizon,
            parameters["weight_norm"] * _direction(parameters["weight_angle"]),
            [_direction(angle) for angle in gathered(parameters, "context_angle")],
            [1 - early, early],
            [late, 1 - late],
            parameters["change"],
            Logistic(parameters["noise_scale"]),
        )

    def describe(self, parameters: Parameters) -> str:
        market = self.instance(parameters)
        phases = (market.before, market.early), (market.after, market.horizon - market.early)
        chances = (f"{in_words(each)} for {rounds:,} rounds" for each, rounds in phases if rounds)
        return (
            f"weights ({in_words(market.weights)}); noise of scale "
            f"{in_words(parameters['noise_scale'])}; contexts {in_words(market.contexts)} with "
            f"chances {', then '.join(chances)}"
        )


def _direction(angle: float) -> Floats:
    """Two sines, since the cosine of a right angle is not exactly 0."""
    return np.array([math.sin(share * math.pi / 2) for share in (1 - angle, angle)])
