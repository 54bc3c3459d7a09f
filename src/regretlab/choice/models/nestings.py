"""The talk's five special cases of the generalized nested logit."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.choice.models.base import MOST_ALTERNATIVES, normalised
from regretlab.choice.models.nested import GeneralizedNestedLogit, Memberships, as_nest_scales
from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number, require

_MOST_PAIRED = 3000
_MOST_MEMBERSHIPS = 20_000_000


def multinomial_logit(alternatives: int, scale: float = 1.0) -> GeneralizedNestedLogit:
    """The multinomial logit on `alternatives` alternatives: independent Gumbel shocks of `scale`.

    The choice probabilities are the softmax, and the conjugate is `scale` times negative entropy.
    """
    nests = np.zeros((1, _as_size(alternatives)), dtype=int)
    return _layered(nests, np.ones(1), np.array([as_number("scale", scale, "positive")]), scale)


def nested_logit(nests: ArrayLike, nest_scales: ArrayLike) -> GeneralizedNestedLogit:
    """The nested logit, whose nests are disjoint.

    `nests` has the number of each alternative's nest, counted from 0. `nest_scales` is a number, or
    one for each nest, in (0, 1].
    """
    numbers = _as_nest_numbers("nests", nests, (None,))
    return _layered(numbers[None], np.ones(1), as_nest_scales(nest_scales, (numbers.max() + 1,)))


def ordered_gev(
    alternatives: int, width: int, nest_scales: ArrayLike, weights: ArrayLike | None = None
) -> GeneralizedNestedLogit:
    """The ordered generalized extreme value model of Small (1987), on `alternatives` alternatives.

    Alternative i lies in nests i to i + `width`, with the shares `weights`, which are equal by
    default. As in the talk, the shares stand inside the power 1 / mu_l. `nest_scales`, mu_l, is a
    number, or one for each nest, in (0, 1].
    """
    size = _as_size(alternatives)
    layers = as_count("width", width, least=0, most=_MOST_MEMBERSHIPS // size - 1) + 1
    shares = np.full(layers, 1 / layers) if weights is None else _as_weights(weights, layers)
    nests = np.add.outer(np.arange(layers), np.arange(size))
    return _layered(nests, shares, as_nest_scales(nest_scales, (size + layers - 1,)))


def paired_combinatorial_logit(alternatives: int, nest_scales: ArrayLike) -> GeneralizedNestedLogit:
    """The paired combinatorial logit of Koppelman and Wen (2000), on `alternatives` alternatives.

    There is a nest for each ordered pair, with equal shares. `nest_scales` is a number, or a square
    table whose diagonal has no effect.
    """
    size = as_count("alternatives", alternatives, least=2, most=_MOST_PAIRED)
    scales = as_nest_scales(nest_scales, (size, size))
    is_pair = ~np.eye(size, dtype=bool)
    # Two nests with the same members and scale act as one with twice the shares.
    first, second = np.nonzero(np.triu(is_pair) if (scales == scales.T).all() else is_pair)
    members, nests = np.append(first, second), np.tile(np.arange(len(first)), 2)
    shares = np.full(len(members), size / len(members))
    table = Memberships(members, nests, shares, (size, len(first)))
    return GeneralizedNestedLogit(table, scales[first, second])


def differentiation_gev(
    partitions: ArrayLike, weights: ArrayLike, nest_scales: ArrayLike
) -> GeneralizedNestedLogit:
    """Principles of differentiation (Bresnahan, Stern and Trajtenberg, 1997).

    Each row of `partitions` numbers the alternatives' nests along one dimension, such as brand.
    Each dimension has one of the `weights` and one of the `nest_scales`.
    """
    numbers = _as_nest_numbers("partitions", partitions, (None, None))
    counts = numbers.max(axis=1) + 1
    scales = np.repeat(as_nest_scales(nest_scales, (len(numbers),)), counts)
    nests = numbers + (np.cumsum(counts) - counts)[:, None]
    return _layered(nests, _as_weights(weights, len(numbers)), scales)


def _layered(
    nests: Integers, weights: Floats, nest_scales: Floats, scale: float = 1.0
) -> GeneralizedNestedLogit:
    """Alternative i lies in nest `nests[d, i]` with share `weights[d]`, for each layer d."""
    layers, size = nests.shape
    members, shares = np.tile(np.arange(size), layers), np.repeat(weights, size)
    table = Memberships(members, nests.ravel(), shares, (size, len(nest_scales)))
    return GeneralizedNestedLogit(table, nest_scales, scale)


def _as_size(alternatives: int) -> int:
    return as_count("alternatives", alternatives, least=2, most=MOST_ALTERNATIVES)


def _as_weights(weights: ArrayLike, layers: int) -> Floats:
    return normalised("weights", as_floats("weights", weights, (layers,), "positive"))


def _as_nest_numbers(name: str, values: ArrayLike, shape: tuple[None, ...]) -> Integers:
    numbers = as_floats(name, values, shape, "non-negative")
    is_valid = (numbers % 1 == 0) & (numbers < MOST_ALTERNATIVES)
    require(name, numbers, is_valid, f"a whole number below {MOST_ALTERNATIVES:,}")
    return numbers.astype(int)
