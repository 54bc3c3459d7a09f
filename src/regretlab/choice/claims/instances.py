"""Problems that attain one term of the bound, and the models that the claims use."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.choice.instances import Goods, as_size
from regretlab.choice.models import nestings
from regretlab.choice.models.nested import GeneralizedNestedLogit
from regretlab.core.arrays import Floats, as_number, as_option

NESTED_MODELS = ("logit", "nested", "ordered", "paired", "differentiation")


class Pennies(Goods):
    """Matching pennies for a `stake` M, where the term M^2 / beta is attained."""

    def __init__(self, steps: ArrayLike, stake: float) -> None:
        super().__init__(steps, as_number("stake", stake) * np.array([[1, -1], [-1, 1]]))


class Needle(Goods):
    """One good, with ln(n) / 30 of each quality but the first, where the term D is attained."""

    def __init__(self, steps: ArrayLike, qualities: int) -> None:
        size = as_size(qualities)
        super().__init__(steps, math.log(size) / 30 * (np.arange(size) > 0)[:, None])


def nested_example(
    name: str, alternatives: int, nest_scale: float | None = None
) -> GeneralizedNestedLogit:
    """A nested model of each kind, at any size. `nest_scale` replaces its least scale."""
    size = as_size(alternatives)
    if nest_scale is not None:
        as_number("nest_scale", nest_scale, "positive")
    parity, pairs = np.arange(size) % 2, np.arange(size) // 2
    builders: dict[str, Callable[[], GeneralizedNestedLogit]] = {
        "logit": lambda: nestings.multinomial_logit(size),
        "nested": lambda: nestings.nested_logit(parity, _with_larger(nest_scale or 0.3)),
        "ordered": lambda: nestings.ordered_gev(size, 1, nest_scale or 0.5),
        "paired": lambda: nestings.paired_combinatorial_logit(size, nest_scale or 0.5),
        "differentiation": lambda: nestings.differentiation_gev(
            [parity, pairs], [0.5, 0.5], _with_larger(nest_scale or 0.4)
        ),
    }
    return builders[as_option("model", name, builders)]()


def random_nests(rng: Generator, alternatives: int, nests: int) -> GeneralizedNestedLogit:
    """Alternative i lies in nest i mod L and in one other. The scale is 0.3, 1 or 3."""
    rows = np.arange(alternatives)
    shares = np.zeros((alternatives, nests))
    shares[rows, rows % nests] = own = rng.random(alternatives)
    shares[rows, (rows + rng.integers(1, nests, alternatives)) % nests] = 1 - own
    scale = float(rng.choice([0.3, 1, 3]))
    return GeneralizedNestedLogit(shares, scale * rng.uniform(0.2, 1, nests), scale)


def random_covariance(rng: Generator, alternatives: int) -> Floats:
    """B B' / n + I / 10, for a standard normal B."""
    factor = rng.standard_normal((alternatives, alternatives))
    return factor @ factor.T / alternatives + 0.1 * np.eye(alternatives)


def _with_larger(nest_scale: float) -> list[float]:
    return [nest_scale, max(nest_scale, 0.7)]
