import numpy as np
from benchmark_utils import Program
from benchopt import BaseDataset


class Dataset(BaseDataset):
    """The seed is a parameter, not a repetition, so that all solvers share one optimum."""

    name = "packing"
    parameters = {"n": [64], "seed": [0]}  # noqa: RUF012

    def get_data(self):
        uniforms = np.random.default_rng(self.seed).random((self.n, 5))
        rewards, usage, stock = uniforms[:, 0], uniforms[:, 1:], np.full(4, self.n / 8)
        program = Program(len(stock))
        program.add(rewards, usage)
        program.prices(stock)
        orders = {"rewards": rewards, "usage": usage, "stock": stock}
        return {"orders": orders, "optimum": program.value()}
