"""A market with finitely many contexts."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_distribution, as_floats, as_number
from regretlab.pricing.instances import Sampled
from regretlab.pricing.laws import Law


class ContextTable(Sampled):
    """A market whose contexts are independent draws from the rows of `contexts`.

    The rows have the probabilities `before` for the first share `change` of the rounds, and `after`
    for the rest. `weights` are the true weights. The noise in valuations has the `law`, by default
    logistic.
    """

    def __init__(
        self,
        horizon: int,
        weights: ArrayLike,
        contexts: ArrayLike,
        before: ArrayLike,
        after: ArrayLike,
        change: float = 0.5,
        law: Law | None = None,
    ) -> None:
        super().__init__(horizon, weights, law)
        self.contexts = as_floats("contexts", contexts, (None, self.dimension))
        self.before = as_distribution("before", before, (len(self.contexts),))
        self.after = as_distribution("after", after, (len(self.contexts),))
        self.early = round(self.horizon * as_number("change", change, "non-negative", most=1))

    def sample(self, rng: Generator) -> Floats:
        uniforms = np.split(rng.random(self.horizon), [self.early])
        rows = [
            np.searchsorted(chances.cumsum()[:-1], each, side="right")
            for chances, each in zip((self.before, self.after), uniforms, strict=True)
        ]
        return self.contexts.take(np.concatenate(rows), axis=0)
