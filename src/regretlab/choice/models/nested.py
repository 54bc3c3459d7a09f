"""The generalized nested logit, one engine for all nested models."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from regretlab.choice.models.base import Model, normalised, with_zero_row_sums
from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number, require
from regretlab.core.labels import labelled
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.exponential import exponentiate
from regretlab.jit.vectors import largest, set_softmax

# Unsigned indices spare compiled code the test for a negative one.
Indices = NDArray[np.uint64]
_GAMMA = float(np.euler_gamma)
_CHOSEN_AT_ONCE = 256
_SAMPLED_AT_ONCE = 2**18


class Memberships(NamedTuple):
    """The positive entries of a table of shares, for nests too many to tabulate."""

    members: Integers
    nests: Integers
    shares: Floats
    shape: tuple[int, int]


@compiled
class GeneralizedNestedLogit(Model):
    """The generalized nested logit, in which an alternative may lie in several nests.

        G(x) = sum_l (sum_i (s_il x_i)^(1/mu_l))^(mu_l/mu)

    G is the generating function of its shocks. `shares` (s) is alternatives x nests, and each row
    sums to 1. `nest_scales` (mu_l) is a number or one for each nest, and none exceeds `scale` (mu).
    A nest is chosen by a logit of scale mu on v_l = mu_l ln sum_i (s_il e^u_i)^(1/mu_l), and then a
    member by a logit of scale mu_l.
    """

    alternatives: int

    @labelled(shares="alternatives nests", nest_scales="nests")
    def __init__(
        self, shares: ArrayLike | Memberships, nest_scales: ArrayLike, scale: float = 1.0
    ) -> None:
        members, nests, portions, (alternatives, count) = _as_memberships(shares)
        self.alternatives = as_count("the number of alternatives", alternatives, least=2)
        self.scale = as_number("scale", scale, "positive")
        scales = as_nest_scales(nest_scales, (count,), self.scale)

        order = np.argsort(nests, kind="stable")
        used, sizes = np.unique(nests, return_counts=True)
        self.nest_scales = scales[used]
        self.starts = np.append(0, np.cumsum(sizes)).astype(np.uint64)
        self.members = members[order].astype(np.uint64)
        self.log_shares = np.log(portions[order])
        block = max(1, _CHOSEN_AT_ONCE // len(members))
        self.within = np.empty((block, len(members)))
        self.between = np.empty((block, len(used) + 1, 2))

    def write_probabilities(self, target: Floats, utilities: Floats) -> float:
        if len(self.nest_scales) == 1:
            return _choose_by_logit(target, utilities, self.nest_scales[0], self.scale)
        return _choose_once(
            target, utilities, self.starts, self.members, self.log_shares, self.nest_scales,
            self.scale, self.within, self.between,
        )  # fmt: skip

    def evaluate(self, rows: Floats) -> tuple[Floats, Floats]:
        surpluses, targets = np.empty(len(rows)), np.empty(rows.shape)
        if len(self.nest_scales) == 1:
            _choose_each_by_logit(surpluses, targets, rows, self.nest_scales[0], self.scale)
        else:
            _choose_in_blocks(surpluses, targets, rows, *self._tables(), self.within, self.between)
        return surpluses, targets

    def differentiate(self, utilities: Floats) -> Floats:
        """Off the diagonal, H = sum_l q_l (1/mu - 1/mu_l) p_l p_l' - P P' / mu."""
        chances = np.empty(self.alternatives)
        within, between = np.empty_like(self.within), np.empty_like(self.between)
        _choose_once(chances, utilities, *self._tables(), within, between)
        hessian = np.outer(chances, chances / -self.scale)
        weights = (1 / self.scale - 1 / self.nest_scales) * between[0, :-1, 0] / between[0, :-1, 1]
        _add_nests(hessian, self.starts, self.members, within[0], weights)
        return with_zero_row_sums(hessian)

    def invert(self, probabilities: Floats) -> Floats:
        if len(self.members) == self.alternatives:
            return self.guess_utilities(probabilities)
        return super().invert(probabilities)

    def guess_utilities(self, probabilities: Floats) -> Floats:
        """mu_l ln p_i + (mu - mu_l) ln (mass of nest l), which is exact for disjoint nests."""
        members, nests, shares = self._entries()
        masses = np.bincount(nests, shares * probabilities[members])
        scales = self.nest_scales[nests]
        own, shared = np.log(np.maximum([probabilities[members], masses[nests]], 5e-324))
        terms = scales * own + (self.scale - scales) * shared
        return np.where(probabilities > 0, np.bincount(members, shares * terms), -np.inf)

    def shock_means(self, alternatives: int | None = None) -> Floats:
        """The mean of each shock, mu ln sum_l s_il^(1/mu) + mu gamma.

        They may differ unless mu = 1 or the nests are disjoint.
        """
        logarithms = np.full(self.size(alternatives), -np.inf)
        np.logaddexp.at(logarithms, self.members, self.log_shares / self.scale)
        return np.asarray(self.scale * (logarithms + _GAMMA))

    def convexity(self, alternatives: int | None = None) -> float:
        """The modulus of strong convexity: the least mu_l of a nest with two members or more.

        This bound is ours. z'Hz is the variance of z within nests over mu_l, plus that between
        nests over mu, and for signs z the two variances total at most 1.
        """
        self.size(alternatives)
        return float(self.nest_scales[np.diff(self.starts) > 1].min(initial=self.scale))

    def talk_convexity(self, alternatives: int | None = None) -> float:
        """The modulus that the talk states, 1 / (2 / min mu_l - 1 / mu)."""
        self.size(alternatives)
        return float(1 / (2 / self.nest_scales.min() - 1 / self.scale))

    def sample_shocks(self, rng: Generator, draws: int) -> Floats:
        """Exact samples of the shocks, as `draws` x alternatives.

        Shock i is max_l [ln s_il + mu_l (g_il + ln S_l)], with standard Gumbel g_il and a positive
        stable S_l of index mu_l / mu.
        """
        members, nests, _ = self._entries()
        shocks = np.full((self.alternatives, as_count("draws", draws)), -np.inf)
        width = max(1, _SAMPLED_AT_ONCE // len(members))
        for start in range(0, shocks.shape[1], width):
            block = shocks[:, start : start + width]
            shared = _log_stable(rng, self.nest_scales[:, None] / self.scale, block.shape[1])
            own = -np.log(rng.standard_exponential((len(members), block.shape[1])))
            terms = self.log_shares[:, None] + self.nest_scales[nests, None] * (own + shared[nests])
            for member, term in zip(members, terms, strict=True):
                np.maximum(block[member], term, out=block[member])
        return shocks.T

    def _probabilities_of_rows(self, rows: Floats) -> Floats:
        if len(self.nest_scales) > 1:
            return self.evaluate(rows)[1]
        # In a short row, the surplus's logarithm would take up to half of the time.
        targets = np.empty(rows.shape)
        _set_each_softmax(targets, 1 / self.nest_scales[0], rows)
        return targets

    def _tables(self) -> tuple[Indices, Indices, Floats, Floats, float]:
        return self.starts, self.members, self.log_shares, self.nest_scales, self.scale

    def _entries(self) -> tuple[Integers, Integers, Floats]:
        nests = np.repeat(np.arange(len(self.nest_scales)), np.diff(self.starts).astype(int))
        return self.members.astype(int), nests, np.exp(self.log_shares)


def as_nest_scales(values: ArrayLike, shape: tuple[int, ...], scale: float = 1.0) -> Floats:
    """A number stands for all nests."""
    scales = as_floats("nest_scales", values, () if np.isscalar(values) else shape, "positive")
    require("nest_scales", scales, scales <= scale, f"at most the scale {scale:g}")
    return np.broadcast_to(scales, shape)


def _as_memberships(shares: ArrayLike | Memberships) -> Memberships:
    if isinstance(shares, Memberships):
        return shares
    table = normalised("shares", as_floats("shares", shares, (None, None), "non-negative"))
    members, nests = np.nonzero(table)
    return Memberships(members, nests, table[members, nests], (len(table), table.shape[1]))


def _log_stable(rng: Generator, index: Floats, draws: int) -> Floats:
    """ln S by Kanter's formula, where the mean of exp(-t S) is exp(-t^index)."""
    angle = np.pi * (1 - rng.random((len(index), draws)))
    waiting = rng.standard_exponential(angle.shape)
    rest = np.where(index < 1, np.sin((1 - index) * angle) / waiting, 1)
    head = np.log(np.sin(index * angle)) - np.log(np.sin(angle)) / index
    logarithms: Floats = head + (1 - index) / index * np.log(rest)
    return logarithms


@inlined
def _decay(exponent: float) -> float:
    """exp of a number <= 0, without the slow path of an underflow. NaN, of an empty nest, is 0."""
    return math.exp(exponent) if exponent > -746 else 0.0


@inlined
def _choose(
    surpluses: Floats, targets: Floats, rows: Floats, starts: Indices, members: Indices,
    log_shares: Floats, nest_scales: Floats, scale: float, within: Floats, between: Floats,
) -> None:  # fmt: skip
    """Set E and P of a few rows. Each stage takes all the rows, so that their exp and log overlap.

    A maximum is subtracted inside each nest and again across nests: with one shift for all, a
    whole nest could underflow. Afterwards `within[row]` holds the members' weights, and
    `between[row, nest]` the nest's probability over the sum of its weights, then that sum.
    """
    count, nests = len(rows), len(nest_scales)
    for row in range(count):
        top = -math.inf
        for index in range(rows.shape[1]):
            top = max(top, rows[row, index])
            targets[row, index] = 0.0
        surpluses[row] = top
    for nest in range(nests):
        first, last, sharpness = starts[nest], starts[nest + 1], 1 / nest_scales[nest]
        for row in range(count):
            highest, top = -math.inf, surpluses[row]
            for entry in range(first, last):
                within[row, entry] = value = rows[row, members[entry]] - top + log_shares[entry]
                highest = max(highest, value)
            between[row, nest, 0] = highest
            for entry in range(first, last):
                within[row, entry] = (within[row, entry] - highest) * sharpness
    exponentiate(within.ravel()[: count * len(members)])
    for nest in range(nests):
        for row in range(count):
            total = 0.0
            for entry in range(starts[nest], starts[nest + 1]):
                total += within[row, entry]
            between[row, nest, 1] = max(total, 1.0)
        for row in range(count):
            between[row, nest, 0] += nest_scales[nest] * math.log(between[row, nest, 1])

    for row in range(count):
        best, total = -math.inf, 0.0
        for nest in range(nests):
            best = max(best, between[row, nest, 0])
        for nest in range(nests):
            between[row, nest, 0] = weight = _decay((between[row, nest, 0] - best) / scale)
            total += weight
        surpluses[row] += best
        between[row, nests, 0] = total
    for row in range(count):
        total = between[row, nests, 0]
        for nest in range(nests):
            between[row, nest, 0] = weight = between[row, nest, 0] / (total * between[row, nest, 1])
            for entry in range(starts[nest], starts[nest + 1]):
                targets[row, members[entry]] += weight * within[row, entry]
        surpluses[row] += scale * (math.log(total) + _GAMMA)


@inlined
def _choose_by_logit(target: Floats, utilities: Floats, nest_scale: float, scale: float) -> float:
    """With one nest, P is the softmax. It returns E."""
    total = set_softmax(target, 1 / nest_scale, utilities)
    return largest(utilities) + (nest_scale * math.log(total) + scale * _GAMMA)


@compiled
def _choose_each_by_logit(
    surpluses: Floats, targets: Floats, rows: Floats, nest_scale: float, scale: float
) -> None:
    for row in range(len(rows)):
        surpluses[row] = _choose_by_logit(targets[row], rows[row], nest_scale, scale)


@compiled
def _set_each_softmax(targets: Floats, factor: float, rows: Floats) -> None:
    for row in range(len(rows)):
        set_softmax(targets[row], factor, rows[row])


@inlined
def _choose_once(
    target: Floats, utilities: Floats, starts: Indices, members: Indices, log_shares: Floats,
    nest_scales: Floats, scale: float, within: Floats, between: Floats,
) -> float:  # fmt: skip
    surpluses = between[0, -1, 1:]
    _choose(
        surpluses, target[None], utilities[None], starts, members, log_shares, nest_scales, scale,
        within, between,
    )  # fmt: skip
    surplus: float = surpluses[0]
    return surplus


@compiled
def _choose_in_blocks(
    surpluses: Floats, targets: Floats, rows: Floats, starts: Indices, members: Indices,
    log_shares: Floats, nest_scales: Floats, scale: float, within: Floats, between: Floats,
) -> None:  # fmt: skip
    for first in range(0, len(rows), len(within)):
        last = first + len(within)
        _choose(
            surpluses[first:last], targets[first:last], rows[first:last], starts, members,
            log_shares, nest_scales, scale, within, between,
        )  # fmt: skip


@compiled
def _add_nests(
    hessian: Floats, starts: Indices, members: Indices, within: Floats, weights: Floats
) -> None:
    for nest in range(len(weights)):
        for first in range(starts[nest], starts[nest + 1]):
            for second in range(starts[nest], starts[nest + 1]):
                product = within[first] * within[second]
                hessian[members[first], members[second]] += weights[nest] * product
