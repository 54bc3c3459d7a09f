"""Consumption problems, as matrices A of qualities x goods."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.choice.offline import optimum
from regretlab.core.arrays import Floats, as_checkpoints, as_count, as_floats
from regretlab.core.trials import Drawn

_MOST_QUALITIES = 10_000


class Sampled:
    """The base class for a consumption problem of your own. Subclass it and define `sample`.

    `steps` is the number of steps, or a list of the steps at which to measure.
    """

    def __init__(self, steps: ArrayLike) -> None:
        self.steps = as_checkpoints("steps", steps)
        self.is_along = np.ndim(steps) > 0

    def sample(self, rng: Generator) -> ArrayLike:
        """A matrix of qualities x goods."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(rng)")

    def draw(self, rng: Generator) -> Drawn:
        matrix = as_floats("sampled matrix", self.sample(rng), (None, None))
        value, point = optimum(matrix)
        return {"matrix": matrix, "value": np.array(value), "optimum": point}


class Goods(Sampled):
    """A consumption problem with a given `matrix` of qualities x goods.

    `steps` is the number of steps, or a list of the steps at which to measure.
    """

    def __init__(self, steps: ArrayLike, matrix: ArrayLike) -> None:
        super().__init__(steps)
        self.matrix = as_floats("matrix", matrix, (None, None))

    def sample(self, rng: Generator) -> Floats:
        return self.matrix


class Ladder(Goods):
    """A consumption problem with the matrix diag(1, ..., n) / n, for n = `qualities`.

    Its optimum lies inside the simplex, so dual averaging's rate is attained. `steps` is the number
    of steps, or a list of the steps at which to measure.
    """

    def __init__(self, steps: ArrayLike, qualities: int) -> None:
        size = as_size(qualities)
        super().__init__(steps, np.diag(np.arange(1, size + 1) / size))


class Uniform(Goods):
    """A consumption problem whose matrix has independent entries, uniform between 0 and 1.

    The matrix has `qualities` rows and `goods` columns. `steps` is the number of steps, or a list
    of the steps at which to measure.
    """

    def __init__(self, steps: ArrayLike, qualities: int, goods: int) -> None:
        shape = as_size(qualities), as_count("goods", goods, most=_MOST_QUALITIES)
        super().__init__(steps, np.zeros(shape))

    def sample(self, rng: Generator) -> Floats:
        return rng.random(self.matrix.shape)


def as_size(size: int) -> int:
    return as_count("the number of qualities", size, least=2, most=_MOST_QUALITIES)
