"""The rounds of online linear programming, and their regret and violation."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, Integers, require_rows
from regretlab.core.errors import PolicyError, SolverError
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.jit.actions import handed, require_index, require_number, require_vector
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.jit.vectors import norm
from regretlab.olp.certificate import TOLERANCE
from regretlab.olp.instances import Arrivals, Market
from regretlab.olp.offline import optimum
from regretlab.olp.protocol import Policy, Setting, Start, Usage, fits, picked, require_shapes
from regretlab.olp.seller import take
from regretlab.olp.solver.program import REFUSE
from regretlab.olp.sparse_orders import listed, spread


@compiled
class Sales:
    """One seller and a line of orders."""

    def __init__(
        self, setting: Setting, arrivals: Arrivals, policy: Policy, record: bool = False
    ) -> None:
        self.rewards, usage, self.rows = arrivals
        self.policy = policy
        self.may_oversell = bool(getattr(policy, "may_oversell", False))
        self.quotes = _Quotes() if hasattr(policy, "prices") else _NoQuotes()
        self.stock = np.array(setting.stock, np.float64)
        require_shapes(self.rewards, usage, self.stock)
        is_dense = isinstance(usage, np.ndarray)
        self.table = _DenseTable(usage) if is_dense else _SparseTable(self.rewards, usage)
        require_rows("orders for the horizon", self.rows, setting.horizon, len(self.rewards))
        self.revenue = 0.0
        kept = len(self.rows) if record else 0
        self.past_choices, self.past_revenue = np.zeros(kept, np.int64), np.zeros(kept)
        self.past_prices = np.full((kept, len(self.stock)), np.nan)

    def play_round(self, round_index: int) -> None:
        row, is_kept = self.rows[round_index], round_index < len(self.past_choices)
        if is_kept:
            self.quotes.write(self.past_prices[round_index], self.policy)
        rewards, usage = self.rewards[row], self.table.usage_of(row)
        choice = self.policy.choose(handed(self.policy, rewards), handed(self.policy, usage))
        require_number(choice)
        if isinstance(choice, (bool, np.bool_)):  # False would otherwise take option 0
            raise PolicyError("it must return an option's index or REFUSE, not True or False")
        option = int(choice)
        if choice != REFUSE:
            require_index(choice, len(rewards))
            if not (self.may_oversell or fits(usage, option, self.stock)):
                raise PolicyError("it took an option that does not fit the stock")
            take(self.stock, usage, option)
            self.revenue += self.rewards[row, option]
        if is_kept:
            self.past_choices[round_index], self.past_revenue[round_index] = option, self.revenue


@compiled
class _DenseTable:
    def __init__(self, usage: Floats) -> None:
        self.usage = usage

    def usage_of(self, row: int) -> Floats:
        order: Floats = self.usage[row]
        return order


@compiled
class _SparseTable:
    """It spreads one order at a time, so a policy need not know how orders are held."""

    def __init__(self, rewards: Floats, usage: Usage) -> None:
        self.orders = listed(rewards, usage)
        self.order = np.zeros((rewards.shape[1], usage.shape[1]))

    def usage_of(self, row: int) -> Floats:
        spread(self.order, self.orders, row)
        return self.order


# Compiled code cannot ask whether a policy has prices, so these parts carry the answer.
@compiled
class _Quotes:
    def write(self, prices: Floats, policy: Any) -> None:
        require_vector(policy.prices, len(prices))
        for resource in range(len(prices)):
            prices[resource] = policy.prices[resource]


@compiled
class _NoQuotes:
    def write(self, prices: Floats, policy: Any) -> None:
        pass


class Score(NamedTuple):
    """The result of a run, measured against the fractional optimum of the same orders."""

    regret: float
    """The optimum less the run's revenue. Overselling can make it negative."""
    regret_ratio: float
    """Regret as a share of the optimum, or 0 if that is 0."""
    violation: float
    """The Euclidean norm of the amounts oversold."""


class History(NamedTuple):
    """One run, with a row for each order in order of arrival."""

    rows: Integers
    """Which of the market's orders it was."""
    choices: Integers
    """The option taken, or `REFUSE`."""
    prices: Floats
    """The prices when the order arrived. They are NaN for a policy without prices."""
    revenue: Floats
    """The running total of revenue."""
    stock_left: Floats
    optimum: float
    score: Score


def sell(market: Market, policy: Policy, rng: Generator | None = None) -> History:
    """Run a newly started `policy` on one draw of `market`, and keep every price and choice."""
    drawn = market.draw(rng or np.random.default_rng())
    sales = Sales(market.setting, market.arrivals(drawn), policy, record=True)
    play(sales, len(sales.rows))
    score = _score(sales, float(drawn["optimum"]), sales.stock)
    records = sales.rows.copy(), sales.past_choices, sales.past_prices, sales.past_revenue
    return History(*records, sales.stock, float(drawn["optimum"]), score)


@reports(*Score._fields)
def trial(
    instance: Market,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Decide every order, and report the `Score`.

    At a checkpoint t, the first t orders are scored as a market with t / n of the stock.
    """
    setting = instance.setting
    arrivals = instance.arrivals(drawn)
    sales = Sales(setting, arrivals, start(setting, policy_rng))
    stock = sales.stock.copy()

    def measure(orders: int) -> Metrics:
        if orders == setting.horizon:
            return _score(sales, float(drawn["optimum"]), sales.stock)._asdict()
        first, share = sales.rows[:orders], stock * (orders / setting.horizon)
        best = optimum(*picked(arrivals.rewards, arrivals.usage, first), share).value
        return _score(sales, best, share - (stock - sales.stock))._asdict()

    return measure_along(checkpoints, setting.horizon, partial(play, sales), measure)


def _score(sales: Sales, best: float, left: Floats) -> Score:
    regret, violation = best - float(sales.revenue), norm(np.maximum(-left, 0))
    if not violation and regret < -10 * TOLERANCE * np.abs(sales.rewards).sum():
        raise SolverError(f"the hindsight optimum is too low by at least {-regret:.3g}")
    return Score(regret, regret / best if best > 0 else 0.0, violation)
