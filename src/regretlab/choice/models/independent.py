"""Independent shocks with one law, of density f and distribution function F.

P_i is the integral of f(t - u_i) / F(t - u_i) times the product of all F(t - u_j). A model gives a
quadrature rule for it, from which E, P and H all follow.
"""

import math
from typing import Any

import numpy as np

from regretlab.choice.models.base import Model, with_zero_row_sums
from regretlab.core.arrays import Floats, as_number
from regretlab.core.errors import InputError, SolverError
from regretlab.jit.compiling import compiled

_GAUSS_LEGENDRE = np.polynomial.legendre.leggauss(12)
_PANEL_TOLERANCE = 1e-12
_MOST_BISECTIONS = 60
_MOST_EVALUATIONS = 50_000_000


class _Integrated(Model):
    mean: float

    def rule(self, utilities: Floats) -> tuple[Floats, Floats, Floats]:
        """Nodes t, their weights times the product of F, and f / F as nodes x alternatives."""
        raise NotImplementedError

    def peak_density(self) -> float:
        raise NotImplementedError

    def write_probabilities(self, target: Floats, utilities: Floats) -> float:
        nodes, weights, hazards = self.rule(utilities)
        return _integrate(target, nodes, weights, hazards)

    def differentiate(self, utilities: Floats) -> Floats:
        _, weights, hazards = self.rule(utilities)
        hazards *= np.sqrt(weights)[:, None]
        return with_zero_row_sums(-(hazards.T @ hazards))

    def shock_means(self, alternatives: int | None = None) -> Floats:
        return np.full(self.size(alternatives), self.mean)

    def convexity(self, alternatives: int | None = None) -> float:
        """The modulus of strong convexity by the talk's general theorem: 1 / (2 n (n - 1) g).

        It is exact only for n = 2. Here g is the peak density of the difference of two shocks. It
        lies at 0, where it is H_11(0).
        """
        size = self.size(alternatives)
        return float(1 / (2 * size * (size - 1) * self.differentiate(np.zeros(2))[0, 0]))

    def talk_convexity(self, alternatives: int | None = None) -> float:
        """The talk's corollary for independent shocks: 1 / (2 n (n - 1) max f)."""
        size = self.size(alternatives)
        return 1 / (2 * size * (size - 1) * self.peak_density())


@compiled
class Probit(_Integrated):
    """Independent normal shocks of standard deviation `scale`, for any number of alternatives."""

    mean = 0.0

    def __init__(self, scale: float = 1.0) -> None:
        self.scale = as_number("scale", scale, "positive")

    def rule(self, utilities: Floats) -> tuple[Floats, Floats, Floats]:
        return _normal_rule(utilities, self.scale)

    def peak_density(self) -> float:
        return 1 / (self.scale * math.sqrt(2 * math.pi))


class IndependentShocks(_Integrated):
    """Independent shocks from a continuous SciPy `law` on the whole line, with a finite mean.

    Gauss-Legendre panels are bisected until each P_i has settled, which copes with kinks and heavy
    tails. That takes a few milliseconds for each vector.
    """

    def __init__(self, law: Any) -> None:
        quantile = getattr(law, "ppf", None) or getattr(law, "icdf", None)
        if quantile is None or not hasattr(law, "pdf"):
            raise InputError("law must be a continuous distribution, such as scipy.stats.t(3)")
        if getattr(law, "numargs", 0):
            raise InputError("law needs its parameters, as in scipy.stats.t(3)")
        low, high = law.support()
        if (low, high) != (-np.inf, np.inf):
            raise InputError(f"law must cover the whole line, not only {low} to {high}")
        self.law = law
        self.mean = as_number("the law's mean", float(law.mean()))
        self.quantiles = quantile(np.linspace(0, 1, 401)[1:-1])
        self.median = float(self.quantiles[199])
        self.width = float(self.quantiles[299] - self.quantiles[99])
        # Beyond the reach, the tails add nothing to the surplus.
        self.reach = self.width
        with np.errstate(all="ignore"):
            while self.reach**2 * self._tail_density() > 1e-17 * self.width:
                self.reach *= 2
                if self.reach > 1e100 * self.width:
                    raise InputError("the law's tails are too heavy to integrate")

    def rule(self, utilities: Floats) -> tuple[Floats, Floats, Floats]:
        top, is_open = utilities.max(), utilities > -np.inf
        shifts = utilities[is_open] - top
        doublings = math.ceil(math.log2((self.reach - shifts.min()) / self.width))
        ladder = self.width * 2.0 ** np.arange(-1, doublings + 1)
        edges = self.median + np.concatenate([-ladder[::-1], [0], ladder])
        with np.errstate(all="ignore"):
            nodes, weights, found = self._refine(edges[:-1], edges[1:], shifts)
        hazards = np.zeros((len(nodes), len(utilities)))
        hazards[:, is_open] = found
        return nodes + top, weights, hazards

    def peak_density(self) -> float:
        """The largest density: the highest at 399 quantiles, refined between its neighbours."""
        grid = self.quantiles
        for _ in range(8):
            with np.errstate(all="ignore"):
                densities = self.law.pdf(grid)
            best = int(np.argmax(densities))
            grid = np.linspace(grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)], 101)
        return float(densities[best])

    def _tail_density(self) -> float:
        return float(np.nansum(self.law.pdf(self.median + self.reach * np.array([-1, 1]))))

    def _refine(self, lows: Floats, highs: Floats, shifts: Floats) -> tuple[Floats, Floats, Floats]:
        kept: list[tuple[Floats, Floats, Floats]] = []
        settled = np.zeros_like(shifts)
        *_, coarse = self._panels(lows, highs, shifts)
        for _ in range(_MOST_BISECTIONS):
            # The exact mass of a panel reveals a spike that falls between its nodes.
            ends = self.law.cdf(np.array([lows, highs])[..., None] - shifts).prod(axis=-1)
            middles = (lows + highs) / 2
            lows, highs = np.append(lows, middles), np.append(middles, highs)
            nodes, weights, hazards, halves = self._panels(lows, highs, shifts)
            fine = halves[: len(middles)] + halves[len(middles) :]
            allowance = _PANEL_TOLERANCE * (settled + fine.sum(axis=0)) + 1e-290
            is_rough = (np.abs(fine - coarse) > allowance).any(axis=1)
            is_rough |= np.abs(ends[1] - ends[0] - fine.sum(axis=1)) > 100 * _PANEL_TOLERANCE
            settled += fine[~is_rough].sum(axis=0)
            is_rough = np.tile(is_rough, 2)
            kept.append((nodes[~is_rough], weights[~is_rough], hazards[~is_rough]))
            lows, highs, coarse = lows[is_rough], highs[is_rough], halves[is_rough]
            if not len(lows) and abs(settled.sum() - 1) < 1e-9:
                nodes, weights, hazards = map(np.concatenate, zip(*kept, strict=True))
                return nodes.ravel(), weights.ravel(), hazards.reshape(nodes.size, -1)
            if not 0 < 2 * hazards[is_rough].size < _MOST_EVALUATIONS:
                break
        raise SolverError("the choice probabilities of this law could not be integrated to 1e-9")

    def _panels(
        self, lows: Floats, highs: Floats, shifts: Floats
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """The rule on each panel, and the panel's part of each P_i."""
        points, sizes = _GAUSS_LEGENDRE
        radii = (highs - lows)[:, None] / 2
        nodes = lows[:, None] + radii * (1 + points)
        below = self.law.cdf(nodes[..., None] - shifts)
        weights = np.nan_to_num(radii * sizes * below.prod(axis=-1))
        hazards = np.nan_to_num(self.law.pdf(nodes[..., None] - shifts) / below, posinf=0)
        return nodes, weights, hazards, np.einsum("pn,pna->pa", weights, hazards)


@compiled
def _normal_rule(utilities: Floats, scale: float) -> tuple[Floats, Floats, Floats]:
    """The trapezoid rule with step 1/8, in standard deviations from the largest utility.

    A tiny P_i has its mass halfway between u_i and the top, so the window reaches 9 below that.
    """
    top, lowest = -math.inf, math.inf
    for utility in utilities:
        top = max(top, utility)
        lowest = min(lowest, utility if utility > -math.inf else math.inf)
    count = int(8 * min(18 + (top - lowest) / (2 * scale), 45.0)) + 1
    nodes, weights, hazards = np.empty(count), np.empty(count), np.empty((count, len(utilities)))
    for node in range(count):
        height = 9 - node / 8
        weight = scale / 8
        for index in range(len(utilities)):
            shock = height + (top - utilities[index]) / scale
            below = math.erfc(-shock / math.sqrt(2)) / 2 if shock < 9 else 1.0
            density = math.exp(-shock * shock / 2) if shock < 39 else 0.0
            hazards[node, index] = density / (below * scale * math.sqrt(2 * math.pi))
            weight *= below
        nodes[node], weights[node] = top + scale * height, weight
    return nodes, weights, hazards


@compiled
def _integrate(target: Floats, nodes: Floats, weights: Floats, hazards: Floats) -> float:
    total = moment = 0.0
    for index in range(len(target)):
        target[index] = 0.0
    for node in range(len(nodes)):
        mass = 0.0
        for index in range(len(target)):
            target[index] += weights[node] * hazards[node, index]
            mass += weights[node] * hazards[node, index]
        total += mass
        moment += mass * nodes[node]
    for index in range(len(target)):
        target[index] /= total
    return moment / total
