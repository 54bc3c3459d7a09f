"""Markets: the true weights, the noise law, and how each round's context is chosen."""

import math
from typing import Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats, as_number, require
from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.jit.compiling import compiled
from regretlab.jit.entrywise import entrywise, positions
from regretlab.jit.vectors import norm, set_scaled
from regretlab.pricing.laws import Law, Logistic
from regretlab.pricing.protocol import Setting

_HALF_ROOT = math.sqrt(0.5)
_ROUNDING = 1e-13


class Market(Protocol):
    """An instance of this family. What it draws includes the true `weights`, theta*."""

    @property
    def setting(self) -> Setting: ...

    def draw(self, rng: Generator) -> Drawn: ...

    def write_context(self, context: Floats, estimate: Floats, rng: Generator) -> None: ...


class _InterceptMarket:
    """Contexts (1, e) / sqrt(2) for a unit vector e, and logistic noise unless another is given.

    theta* starts with `intercept`, and its other entries are equal, with norm `slope`.
    """

    def __init__(
        self, horizon: int, dimension: int, law: Law | None, intercept: float, slope: float
    ) -> None:
        self.horizon = as_count("horizon", horizon)
        self.dimension = as_count("dimension", dimension, least=2, most=100_000)
        self.law = law or Logistic()
        self.intercept, self.slope = as_number("intercept", intercept), as_number("slope", slope)
        if math.hypot(intercept, slope) > 1:
            raise InputError("intercept and slope must lie in the unit circle, as B = 1")
        self.feature_weight = self.slope / math.sqrt(self.dimension - 1)

    @property
    def setting(self) -> Setting:
        return Setting(self.horizon, self.dimension, self.law)

    def draw(self, rng: Generator) -> Drawn:
        weights = np.full(self.dimension, self.feature_weight)
        weights[0] = self.intercept
        return {"weights": weights}


@compiled
class Sphere(_InterceptMarket):
    """A market with independent contexts, whose features are uniform on a sphere.

    A context is (1, e) / sqrt(2) for a random unit vector e, and has `dimension` entries. The first
    true weight is the `intercept`, and the others are equal and have the norm `slope`. The noise in
    valuations has the `law`, by default logistic.
    """

    def __init__(
        self,
        horizon: int,
        dimension: int,
        law: Law | None = None,
        intercept: float = 0.6,
        slope: float = 0.3,
    ) -> None:
        super().__init__(horizon, dimension, law, intercept, slope)

    def write_context(self, context: Floats, estimate: Floats, rng: Generator) -> None:
        squared_length = 0.0
        for index in range(1, len(context)):
            context[index] = entry = rng.standard_normal()
            squared_length += entry * entry
        _finish(context, math.sqrt(0.5 / squared_length))


@entrywise
def _finish(context: Floats, factor: float) -> None:
    """Scale the features, and write the intercept before them."""
    context[:] = np.where(positions(context) > 0, factor * context, _HALF_ROOT)


@compiled
class Chaser(_InterceptMarket):
    """An adversary whose contexts point along the error in the seller's current estimate.

    A context is (1, e) / sqrt(2) for a unit vector e, and has `dimension` entries. A fair coin
    picks the sign of e. Without it the intercept would absorb the error, and regret would not grow
    with the dimension.

    The first true weight is 0.6, and the others are equal and have the norm `slope`. The noise in
    valuations has the `law`, by default logistic.
    """

    def __init__(
        self, horizon: int, dimension: int, law: Law | None = None, slope: float = 0.0
    ) -> None:
        super().__init__(horizon, dimension, law, intercept=0.6, slope=slope)

    def write_context(self, context: Floats, estimate: Floats, rng: Generator) -> None:
        signed_length = math.copysign(_HALF_ROOT, rng.random() - 0.5)
        error = math.sqrt(_write_errors(context, estimate, self.feature_weight))
        _finish(context, signed_length / error if error > 0 else 0.0)
        if error == 0:
            context[1] = signed_length


@entrywise
def _write_errors(errors: Floats, estimate: Floats, truth: float) -> float:
    """Those of the features, after a 0 for the intercept. It returns their squared norm."""
    errors[:] = np.where(positions(errors) > 0, estimate - truth, 0.0)
    return np.sum(errors * errors)


@compiled
class Uneven(_InterceptMarket):
    """Random weights, and independent contexts in which a few features are strong and many weak.

    A context is (1, e) / sqrt(2), and has `dimension` entries. Before e is scaled to length 1, its
    entry j is uniform on [-1/j, 1/j]. The first true weight is 0.6. The others fall off like e,
    with random signs and the norm `slope`. So features matter as much at any dimension, whereas in
    `Sphere` their effect on a valuation fades as 1 / sqrt(dimension).

    The noise in valuations has the `law`, by default logistic.
    """

    def __init__(
        self, horizon: int, dimension: int, law: Law | None = None, slope: float = 0.6
    ) -> None:
        super().__init__(horizon, dimension, law, intercept=0.6, slope=slope)

    def draw(self, rng: Generator) -> Drawn:
        raw = rng.uniform(-1, 1, self.dimension - 1)
        features = (raw + np.copysign(1, raw)) / np.arange(1, self.dimension)
        return {"weights": np.append(self.intercept, self.slope * features / norm(features))}

    def write_context(self, context: Floats, estimate: Floats, rng: Generator) -> None:
        squared_length = 0.0
        for index in range(1, len(context)):
            context[index] = entry = (rng.random() - 0.5) / index
            squared_length += entry * entry
        _finish(context, math.sqrt(0.5 / squared_length))


class Sampled:
    """The base class for a market of your own. Subclass it and define `sample`.

    `weights` are the true weights. The seller is told the `law` of the noise, logistic by default,
    and that contexts and weights have norms of at most `context_bound` and `weight_bound`.
    """

    def __init__(
        self,
        horizon: int,
        weights: ArrayLike,
        law: Law | None = None,
        context_bound: float = 1.0,
        weight_bound: float = 1.0,
    ) -> None:
        self.horizon = as_count("horizon", horizon)
        self.weights = as_floats("weights", weights, (None,))
        self.dimension = len(self.weights)
        context_bound = as_number("context_bound", context_bound, "positive")
        weight_bound = as_number("weight_bound", weight_bound, "positive")
        if (length := math.hypot(*self.weights)) > weight_bound * (1 + _ROUNDING):
            raise InputError(f"weights have norm {length:g}, above weight_bound {weight_bound:g}")
        self.setting = Setting(
            self.horizon, self.dimension, law or Logistic(), context_bound, weight_bound
        )

    def sample(self, rng: Generator) -> ArrayLike:
        """Contexts as `horizon` rounds x `dimension`, in order of arrival."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(rng)")

    def draw(self, rng: Generator) -> Drawn:
        return {"weights": self.weights}

    def market(self, rng: Generator) -> Market:
        """Draw the contexts of one run."""
        contexts = as_floats("sampled contexts", self.sample(rng), (self.horizon, self.dimension))
        lengths, bound = np.linalg.norm(contexts, axis=1), self.setting.context_bound
        is_short = lengths <= bound * (1 + _ROUNDING)
        require("the norm of contexts", lengths, is_short, f"at most context_bound {bound:g}")
        return _Listed(self.setting, self.weights, contexts)


@compiled
class _Listed:
    """Contexts that come once, in the order of their rows."""

    def __init__(self, setting: Setting, weights: Floats, contexts: Floats) -> None:
        # Machine code cannot hold a whole setting.
        self.horizon, self.dimension, self.law, self.context_bound, self.weight_bound = setting
        self.weights, self.contexts = weights, contexts
        self.arrived = 0

    @property
    def setting(self) -> Setting:
        bounds = self.context_bound, self.weight_bound
        return Setting(self.horizon, self.dimension, self.law, *bounds)

    def draw(self, rng: Generator) -> Drawn:
        return {"weights": self.weights}

    def write_context(self, context: Floats, estimate: Floats, rng: Generator) -> None:
        set_scaled(context, 1.0, self.contexts[self.arrived])
        self.arrived += 1
