"""An interior-point method, for programs in which many resources run out.

A simplex pays several pivots for each such resource, where this takes about 20 steps in all, and
over 100 in some large markets of ads. It is Mehrotra's predictor and corrector. Three kinds of
amount each have a cost, and at the optimum one of each pair is zero:

    an option's share         its loss against the order's best option
    an order's refused share  its surplus
    a resource's leftover     its price
"""

from typing import Any

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import SolverError
from regretlab.jit.compiling import uncounted

MOST_KEPT = 5000
"""The most resources in one system of equations, which takes 200 MB."""

_MOST_STEPS = 200
_MOST_CENTRING = 0.2
_GAP = 1e-12
_TILT = 1e-3
_ROUNDING = 1e-14
_SPARE_RESOURCES, _FEWEST_KEPT = 32, 80


@np.errstate(all="ignore")  # Numbers that overflow end in an error here, or fail the certificate.
def solve_from_inside(rewards: Floats, rows: Any, stock: Floats) -> tuple[Floats, Floats]:
    """The prices and the shares. `rows` is the usage of each option, as a dense or a CSR array."""
    program = _Program(rows, stock, *rewards.shape)
    money = np.abs(rewards).mean() or 1.0
    # An option that only pads an order would tie with refusing it.
    is_idle = (rewards.ravel() == 0) & program.is_free
    amounts, costs = _follow_path(program, np.where(is_idle, -1, rewards.ravel() / money), _GAP)
    prices = program.parts(costs)[2] * money / program.units
    if program.splits(amounts) > len(stock):
        # Tied orders are all split. These rewards keep to the optima, and single out a corner.
        losses, surpluses, charges = program.parts(np.sign(costs))
        noise = np.random.default_rng(0).uniform(0, _TILT, rewards.size)
        tilted = program.charged(charges) + program.spread(surpluses) - losses + noise
        amounts, _ = _follow_path(program, tilted, _GAP * _TILT)
    if program.splits(amounts) > len(stock):
        raise SolverError("ties left too many orders split")
    shares, refused, _ = program.parts(amounts)
    totals = np.maximum(program.pooled(shares) + refused, _GAP)
    return prices, (shares / program.spread(totals)).reshape(rewards.shape)


class _Program:
    """The constraints, with each resource in units of a typical use."""

    def __init__(self, rows: Any, stock: Floats, orders: int, options: int) -> None:
        self.rows, self.columns, self.orders, self.options = rows, rows.T, orders, options
        sizes, ones = abs(rows), np.ones(orders * options)
        totals = ones @ sizes
        self.is_free = sizes @ np.ones(len(stock)) == 0
        sizes *= sizes
        self.units = np.divide(ones @ sizes, totals, np.ones(len(stock)), where=totals > 0)
        self.stock = stock / self.units
        self.demands = np.maximum(totals / self.units, 1) / options

    def parts(self, vector: Floats) -> tuple[Floats, Floats, Floats]:
        """Views of the entries of the options, the orders and the resources."""
        first, second = self.orders * self.options, self.orders * (self.options + 1)
        return vector[:first], vector[first:second], vector[second:]

    def splits(self, amounts: Floats) -> int:
        """How many shares are positive, beyond one for each order."""
        return int(np.count_nonzero(amounts[: -len(self.stock)])) - self.orders

    def used(self, shares: Floats) -> Floats:
        return np.asarray(self.columns @ shares / self.units)

    def charged(self, prices: Floats) -> Floats:
        return np.asarray(self.rows @ (prices / self.units))

    def pooled(self, by_option: Floats) -> Floats:
        """The sum over each order's options."""
        if self.options == 1:
            return by_option
        return by_option.reshape(-1, self.options) @ np.ones(self.options)

    def spread(self, by_order: Floats) -> Floats:
        return by_order if self.options == 1 else by_order.repeat(self.options)


def _start(program: _Program, rewards: Floats) -> tuple[Floats, Floats]:
    """Equal shares that most resources can supply, and prices that take most of the rewards."""
    demands = program.demands
    share = np.clip(0.8 * np.quantile(program.stock / demands, 0.25), 1e-3, 0.5)
    shares = np.full(len(rewards), share / program.options)
    leftovers = np.maximum(program.stock - program.used(shares), 0.2 * share * demands)
    prices = 1 / leftovers
    prices *= 0.7 * max(np.abs(rewards).mean(), 1) * program.orders / (demands @ prices)
    gains = rewards - program.charged(prices)
    surpluses = gains.reshape(program.orders, -1).max(axis=1, initial=0)
    surpluses += 0.3 * np.abs(gains).mean() + 1e-3
    amounts = np.concatenate([shares, np.full(program.orders, 1 - share), leftovers])
    return amounts, np.concatenate([program.spread(surpluses) - gains, surpluses, prices])


def _follow_path(program: _Program, rewards: Floats, tolerance: float) -> tuple[Floats, Floats]:
    """The amounts and the costs of an optimum. With ties, it lies amid the others."""
    amounts, costs = _start(program, rewards)
    _, surpluses, prices = program.parts(costs)
    shrinking = len(prices)
    for step in range(_MOST_STEPS):
        gap = amounts @ costs
        # At first most leftovers shrink, but few orders cannot exhaust that many resources.
        scarce = min(shrinking, int(0.3 * len(rewards) * 1.1**step)) + _SPARE_RESOURCES
        newton = _Newton(
            program, rewards, amounts, costs, min(max(scarce, _FEWEST_KEPT), MOST_KEPT)
        )
        more, dearer = newton.direction(-amounts)
        falls = more / amounts
        shrinking = max(int((program.parts(falls)[2] < -0.2).sum()), scarce // 2)
        left = (amounts + _reach(amounts, more) * more) @ (costs + _reach(costs, dearer) * dearer)
        # After a short predictor, Mehrotra's own target hardly falls, which costs ads many steps.
        target = np.minimum((left / gap) ** 3, _MOST_CENTRING) * gap / len(amounts)
        more, dearer = newton.direction((target - more * dearer) / costs - amounts)
        caution = 0.995 if left > gap / 10 else 0.9999
        amounts += _reach(caution * amounts, more) * more
        costs += _reach(caution * costs, dearer) * dearer
        if amounts @ costs < tolerance * (program.stock @ prices + surpluses.sum() + 1e-3):
            # Which of a pair vanishes shows in how fast it falls, whatever its units.
            return np.where(falls < -0.5, 0, amounts), np.where(falls < -0.5, costs, 0)
    raise SolverError("the interior-point method did not converge")


def _reach(values: Floats, change: Floats) -> float:
    """The largest share of `change`, up to all, that leaves no value negative."""
    return 1 / max(1.0, -float((change / values).min()))


class _Newton:
    """The linearised conditions of optimality, reduced to the prices of the `scarce` resources.

    The other prices are on their way to zero, and what one step gets wrong about them the next
    corrects.
    """

    def __init__(
        self, program: _Program, rewards: Floats, amounts: Floats, costs: Floats, scarce: int
    ) -> None:
        from scipy import sparse
        from scipy.linalg import lapack

        self.program, self.rewards, self.amounts, self.costs = program, rewards, amounts, costs
        self.ratios = amounts / costs
        by_option, by_order, by_resource = program.parts(self.ratios)
        self.pools = 1 / (program.pooled(by_option) + by_order)
        self.kept = kept = np.sort(np.argsort(by_resource / program.demands)[:scarce])
        is_plain = program.options == 1
        weights = by_option * by_order * self.pools if is_plain else by_option
        matrix = _gram(program.rows, weights, kept)
        diagonal = np.einsum("ii->i", matrix)
        diagonal += by_resource[kept] * program.units[kept] ** 2 + _ROUNDING * diagonal
        if not is_plain:
            options = np.arange(len(rewards) + 1)
            owners = sparse.csr_array((by_option, options[:-1], options[:: program.options]))
            matrix -= _gram(owners @ program.rows, self.pools, kept)
        self.factor, failure = lapack.dpotrf(matrix, lower=True, overwrite_a=True, clean=False)
        if failure:
            raise SolverError("the interior-point method lost its accuracy")

    def direction(self, wanted: Floats) -> tuple[Floats, Floats]:
        """Changes that make all feasible, and add `wanted` times its cost to each product."""
        from scipy.linalg import lapack

        program, kept = self.program, self.kept
        shares, refused, leftovers = program.parts(self.amounts)
        losses, surpluses, prices = program.parts(self.costs)
        by_option, by_order, by_resource = program.parts(self.ratios)
        more = wanted.copy()
        more_shares, more_refused, more_left = program.parts(more)

        def respond(gains: Floats, excess: Floats | float) -> None:
            """Let shares follow their gains, and each order's surplus keep their sum in place."""
            pulls = by_option * gains
            rises = (program.pooled(pulls) + excess) * self.pools
            more_shares[:] += pulls - by_option * program.spread(rises)
            more_refused[:] -= by_order * rises

        expected = prices + more_left / by_resource
        expected[kept] = prices[kept]
        respond(
            self.rewards - program.charged(expected) - program.spread(surpluses) + losses,
            program.pooled(shares + more_shares) + refused + more_refused - 1,
        )
        overdrawn = program.used(shares + more_shares) + leftovers + more_left - program.stock
        rises, units = np.zeros(len(prices)), program.units[kept]
        rises[kept] = lapack.dpotrs(self.factor, overdrawn[kept] * units, lower=True)[0] * units
        respond(-program.charged(rises), 0.0)
        exact = (more_left - by_resource * rises)[kept]
        more_left[:] = program.stock - leftovers - program.used(shares + more_shares)
        more_left[kept] = exact
        return more, (wanted - more) / self.ratios


def _gram(rows: Any, weights: Floats, kept: Integers) -> Floats:
    """The lower triangle of rows' diag(weights) rows, for the `kept` columns."""
    from scipy.linalg import blas

    if isinstance(rows, np.ndarray):
        scaled = rows.take(kept, axis=1)
        scaled *= np.sqrt(weights)[:, None]
        return np.asarray(blas.dsyrk(1.0, scaled.T, lower=True))
    places = np.full(rows.shape[1], -1)
    places[kept] = np.arange(len(kept))
    matrix, room = np.zeros((len(kept), len(kept))), len(kept) + 1
    rows.sort_indices()
    entries = rows.indptr, rows.indices, rows.data
    _add_products(matrix, *entries, weights, places, np.empty(room, np.uint64), np.empty(room))
    return matrix.T


@uncounted
def _add_products(
    matrix: Floats, starts: Integers, resources: Integers, uses: Floats, weights: Floats,
    places: Integers, found: Any, values: Floats,
) -> None:  # fmt: skip
    """Unsigned indices spare compiled code the test for a negative one."""
    for row in range(len(weights)):
        count = 0
        for entry in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            place = places[np.uint64(resources[entry])]
            found[count], values[count] = place, uses[entry]
            count += place >= 0
        for first in range(count):
            weight, target = weights[row] * values[first], matrix[found[first]]
            for second in range(np.uint64(first), np.uint64(count)):
                target[found[second]] += weight * values[second]
