"""The curves and the experiment designs of the calibration suite."""

from typing import Literal, NamedTuple

import numpy as np

from regretlab.core.arrays import Floats

LADDER = (
    *("1/n", "n^(-1/2)", "n^(-1/4)", "1", "log(n)", "log(n)^2"),
    *("n^(1/4)", "sqrt(n)", "n^(2/3)", "n^(3/4)", "n"),
)
"""The rates that claims are drawn from, slowest first."""

TUNING = {rate: rate for rate in LADDER} | {
    # Offsets.
    "10 + log(n)": "log(n)",
    "log(n) - 3": "log(n)",
    "log(n)^2 + 40": "log(n)^2",
    "n^(1/4) + 5": "n^(1/4)",
    "sqrt(n) + 50": "sqrt(n)",
    "sqrt(n) - 20": "sqrt(n)",
    "n^(2/3) + 100": "n^(2/3)",
    # Terms of lower order.
    "1/n + 20/n^2": "1/n",
    "n^(-1/2) + 8/n": "n^(-1/2)",
    "5 - 12/sqrt(n)": "1",
    "log(n) + 20/sqrt(n)": "log(n)",
    "log(n)^2 + 5*log(n)": "log(n)^2",
    "sqrt(n) + 3*log(n)": "sqrt(n)",
    "n^(2/3) + 2*sqrt(n)": "n^(2/3)",
    "n^(3/4) - sqrt(n)": "n^(3/4)",
    "n + 10*sqrt(n)": "n",
    # A linear start.
    "min(n, sqrt(400*n))": "sqrt(n)",
    "min(n, 6*n^(2/3))": "n^(2/3)",
    "log(1 + n/200)": "log(n)",
    "n/(n + 200)": "1",
}
"""Each true mean and its rate. The method's constants were chosen on these."""

HELD_OUT = {
    # Steps and ripples, as from doubling tricks and rounded parameters.
    "floor(log(n)/log(3))": "log(n)",
    "sqrt(3^ceil(log(n)/log(3)))": "sqrt(n)",
    "n^(2/3) * (1 + 0.1*abs(log(n) - round(log(n))))": "n^(2/3)",
    "ceil(n^(1/4))": "n^(1/4)",
    # Shifted sizes and smooth changes of regime.
    "sqrt(n + 300)": "sqrt(n)",
    "1/(n + 100)": "1/n",
    "n/sqrt(n + 500)": "sqrt(n)",
    "log(n + 150)^2": "log(n)^2",
    "n^(3/4) * (1 - exp(-n/150))": "n^(3/4)",
    "n^(-1/4) * (1 + 2*exp(-n/100))": "n^(-1/4)",
    # Burn-in, overshoot and humps.
    "3*(1 - exp(-n/300))": "1",
    "2 + 6*exp(-n/200)": "1",
    "1 + 400*n/(n + 150)^2": "1",
    "5*log(n) + 30*(1 - exp(-n/100))": "log(n)",
    "max(40, sqrt(n))": "sqrt(n)",
    "n^(1/4) + 300/n": "n^(1/4)",
    # Several terms, and factors that converge slowly.
    "sqrt(n) * (1 + 3/log(n))": "sqrt(n)",
    "n^(-1/2) * (1 - 2/log(n))": "n^(-1/2)",
    "log(n) + 2*log(log(n))": "log(n)",
    "0.2*n + n^(2/3) - 5*log(n)": "n",
}
"""Other shapes. No weight was set on them, but they were known when the model was written."""

FRESH = {
    # Epochs, batches and rounding.
    "2^(ceil(log(n)/log(2.5)) * log(2.5)/log(2) * 2/3)": "n^(2/3)",
    "ceil(log(n))^2": "log(n)^2",
    "25*ceil(sqrt(n)/25) + sqrt(n)": "sqrt(n)",
    "1/floor(n^(1/4) + 1)": "n^(-1/4)",
    # Sums of unlike regimes, as from arms with several gaps.
    "log(1 + n/20) + 2*log(1 + n/600)": "log(n)",
    "min(n/10, 30) + n^(1/4)*4": "n^(1/4)",
    "sqrt(n + n^2/800)": "n",
    "(n^(3/2) + 400*n)^(1/2)": "n^(3/4)",
    "1/sqrt(n) + exp(-n/120)/4": "n^(-1/2)",
    "log(n)/n^(3/2) + 1/n": "1/n",
    # Plateaus, reached from either side.
    "1 - (1 + n/40)^(-3/4)": "1",
    "4 + 30*log(n)/n^(3/4)": "1",
    "min(log(n), 6.5)": "1",
    "sqrt(n)/(sqrt(n) + 9)": "1",
    # Late starts, bumps and slow factors.
    "(n - 50)^(2/3)": "n^(2/3)",
    "sqrt(n) * (1 + 0.4*exp(-(log(n) - 6)^2))": "sqrt(n)",
    "log(n) * log(n/12)": "log(n)^2",
    "log(n*log(n)^2/60)": "log(n)",
    "n^(3/4) * log(n)/log(8*n)": "n^(3/4)",
    "n/(1 + 12/n^(1/3))": "n",
}
"""Shapes that were fixed before any verdict on them was seen. Never tune on these."""


class Design(NamedTuple):
    """Sizes double from 64. Noise is lognormal and scales with the mean."""

    name: str
    seeds: int
    noise: float
    points: int
    sharing: Literal["checkpoints", "common", "none"]

    @property
    def sizes(self) -> Floats:
        return 64 * 2.0 ** np.arange(self.points)

    def draw(self, mean: Floats, rng: np.random.Generator) -> Floats:
        """Return seeds x sizes with the given true mean."""
        normal = rng.standard_normal((self.seeds, self.points))
        if self.sharing == "checkpoints":
            # One random walk for each seed, read at each size.
            steps = np.sqrt(np.diff(self.sizes, prepend=0))
            normal = np.cumsum(normal * steps, axis=1) / np.sqrt(self.sizes)
        elif self.sharing == "common":
            normal = np.sqrt(0.3) * normal + np.sqrt(0.7) * rng.standard_normal((self.seeds, 1))
        values: Floats = mean * np.exp(self.noise * normal - self.noise**2 / 2)
        return values


DESIGNS = (
    Design("deterministic", 1, 0, 11, "none"),
    Design("precise checkpoints", 1000, 0.1, 11, "checkpoints"),
    Design("checkpoints", 200, 0.3, 11, "checkpoints"),
    Design("common random numbers", 50, 0.4, 9, "common"),
    Design("independent, skewed", 100, 0.5, 11, "none"),
    Design("small", 20, 0.5, 7, "none"),
)
