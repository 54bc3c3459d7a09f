"""Bugs that were known while the claims were designed."""

from benchmarks.planted import Bug

BUGS = [
    Bug(
        "Algorithm 1: the remaining horizon off by one",
        "fisher/policies.py",
        "share = stock[good] / buyers",
        "share = stock[good] / (buyers + 1)",
    ),
    Bug(
        "Algorithm 1 ignores budgets",
        "fisher/policies.py",
        "self.probabilities * budgets, self.supply",
        "self.probabilities * 1.0, self.supply",
    ),
    Bug(
        "Algorithm 2: a step of n^(-2/3)",
        "fisher/policies.py",
        "self.steps /= math.sqrt(setting.horizon)",
        "self.steps /= setting.horizon ** (2 / 3)",
    ),
    Bug(
        "The benchmark of the expected market",
        "fisher/instances.py",
        "        welfare, prices = hindsight(self.arrivals(drawn), ",
        "        arrivals = self.arrivals(drawn)\n"
        "        if self.setting.types:\n"
        "            counts = self.setting.horizon * self.setting.types.probabilities\n"
        "            ends, buyers = counts.cumsum(), np.arange(self.setting.horizon) + 0.5\n"
        "            arrivals = arrivals._replace(rows=np.searchsorted(ends, buyers))\n"
        "        welfare, prices = hindsight(arrivals, ",
    ),
    Bug(
        "Violation as an absolute value",
        "fisher/simulate.py",
        "np.maximum(excess, 0)",
        "np.abs(excess)",
    ),
]
