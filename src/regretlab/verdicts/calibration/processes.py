"""Real random processes whose rate is a theorem."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts.calibration import classics, learners

NEIGHBOURS = {
    "1/n": ("n^(-3/2)", "n^(-3/4)"),
    "n^(-4/5)": ("1/n", "n^(-2/3)"),
    "n^(-1/2)": ("n^(-2/3)", "n^(-1/4)"),
    "1": ("n^(-1/4)", "log(n)"),
    "log(log(n))": ("1", "log(n)"),
    "sqrt(log(n))": ("1", "log(n)"),
    "log(n)/log(log(n))": ("1", "log(n)"),
    "log(n)": ("1", "log(n)^2"),
    "sqrt(n)": ("n^(1/4)", "n^(2/3)"),
    "n^(2/3)": ("sqrt(n)", "n^(3/4)"),
    "n": ("n^(3/4)", "n*log(n)"),
    "n*log(n)": ("n", "n^(3/2)"),
}
"""For each true rate, the next slower and the next faster one, which make its false claims."""


@dataclass(frozen=True)
class Process:
    """Call it as `process(size, seed)`. Its usual sizes double from `smallest`."""

    run: Callable[[int, np.random.Generator], float]
    rate: str
    smallest: int
    points: int

    def __call__(self, size: int, seed: int) -> float:
        return float(self.run(int(size), np.random.default_rng(seed)))

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def sizes(self) -> Floats:
        return self.smallest * 2.0 ** np.arange(self.points)

    def simulate(self, seeds: range) -> Floats:
        """Seeds x sizes. A row shares its random numbers, as the checkpoints of one run do."""
        return np.array([[self(size, seed) for size in self.sizes] for seed in seeds])

    def pool(self, folder: Path | None) -> Floats:
        """The runs that are judged, kept in `folder`. Lower seeds are for trying out changes."""
        path = folder and folder / f"{self.name}-20000-22000.npy"
        if path and path.exists():
            return np.asarray(np.load(path))
        pool = self.simulate(range(20_000, 22_000))
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            np.save(path, pool)
        return pool


PROCESSES = (
    Process(classics.assignment, "1", 1, 8),
    Process(classics.queue, "1", 32, 10),
    Process(learners.secretaries, "1", 32, 10),
    Process(learners.leader_with_a_gap, "1", 16, 10),
    Process(learners.ucb_two_arms, "log(n)", 64, 10),
    Process(learners.ucb_ten_arms, "log(n)", 64, 10),
    Process(learners.kl_ucb, "log(n)", 32, 9),
    Process(learners.thompson_sampling, "log(n)", 32, 9),
    Process(learners.leader_on_squared_loss, "log(n)", 16, 11),
    Process(classics.records, "log(n)", 16, 11),
    Process(classics.longest_run, "log(n)", 16, 11),
    Process(learners.hedge, "sqrt(n)", 32, 10),
    Process(learners.exp3, "sqrt(n)", 32, 10),
    Process(learners.gradient_descent, "sqrt(n)", 32, 10),
    Process(classics.walk_maximum, "sqrt(n)", 16, 11),
    Process(classics.increasing_subsequence, "sqrt(n)", 16, 10),
    Process(classics.birthdays, "sqrt(n)", 16, 12),
    Process(learners.explore_then_commit, "n^(2/3)", 64, 12),
    Process(learners.falling_epsilon_greedy, "n^(2/3)", 32, 11),
    Process(learners.greedy_bandit, "n", 32, 10),
    Process(classics.quicksort, "n*log(n)", 16, 11),
    Process(classics.coupons, "n*log(n)", 16, 10),
    Process(classics.monte_carlo, "n^(-1/2)", 16, 11),
    Process(classics.empirical_distribution, "n^(-1/2)", 16, 10),
    Process(classics.averaged_gradients, "1/n", 16, 11),
    Process(classics.kernel_density, "n^(-4/5)", 16, 9),
    Process(classics.gaussian_maximum, "sqrt(log(n))", 16, 11),
    Process(classics.one_choice, "log(n)/log(log(n))", 16, 11),
    Process(classics.two_choices, "log(log(n))", 16, 11),
)
NOT_REACHED = frozenset(
    ["ucb_ten_arms", "kl_ucb", "thompson_sampling", "kernel_density", "one_choice", "two_choices"]
)
"""On the top half of their sizes, the order of the mean of seeds 10,000 to 11,999 is over 0.04
from the theorem's. benchmarks/verdicts.py prints that distance for the seeds that it judges."""
INSIDE_THE_MARGIN = frozenset([("gaussian_maximum", "Omega(log(n))")])
"""A false claim whose order is within 0.08 of the truth."""
