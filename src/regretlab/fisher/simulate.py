"""The rounds of an online Fisher market, and their regret and violation."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, require_rows
from regretlab.core.errors import InputError, PolicyError, SolverError
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.fisher.demand import ConcaveDemand, LinearDemand, buy_within
from regretlab.fisher.instances import Arrivals, Market, hindsight
from regretlab.fisher.protocol import Policy, Setting, Start, require_shapes
from regretlab.fisher.solver.certificate import ABSOLUTE_GAP
from regretlab.jit.actions import handed, require_vector
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.jit.vectors import add_scaled, dot, is_within, set_scaled

_ROUNDING = 1e-9
_LEAST_POSITIVE = math.ulp(0.0)


@compiled
class Sales:
    """One seller and a line of buyers. Welfare is the sum of w_t ln(utility of buyer t)."""

    def __init__(self, arrivals: Arrivals, policy: Policy, record: bool = False) -> None:
        self.utilities, self.budgets, self.rows, self.follow_advice, elasticity = arrivals
        self.demand = LinearDemand() if elasticity == math.inf else ConcaveDemand(elasticity)
        self.policy = policy
        self.counter = _Rationed(elasticity) if hasattr(policy, "ration") else _Unrationed()
        self.advice = _Advice() if hasattr(policy, "recommend") else _NoAdvice()
        self.disclosure = _Disclosure() if hasattr(policy, "observe") else _NoDisclosure()
        self.prices, self.bundle, self.sold = np.zeros((3, self.utilities.shape[1]))
        self.welfare = 0.0
        kept = len(self.rows) if record else 0
        self.past_prices, self.past_bundles = np.zeros((2, kept, len(self.sold)))
        self.past_welfare = np.zeros(kept)

    def play_round(self, round_index: int) -> None:
        posted = self.policy.price()
        require_vector(posted, len(self.prices))
        set_scaled(self.prices, 1.0, np.asarray(posted, np.float64))
        if not is_within(self.prices, _LEAST_POSITIVE, math.inf):
            raise PolicyError("it posted a price at or below zero")

        row = self.rows[round_index]
        utilities, budget = self.utilities[row], self.budgets[row]
        utility = self.counter.serve(
            self.policy, self.demand, self.bundle, utilities, budget, self.prices
        )
        if self.follow_advice and self.advice.write(self.bundle, self.policy, row):
            overspent = dot(self.prices, self.bundle) / budget - 1
            shortfall = 1 - dot(utilities, self.bundle) / utility
            if max(overspent, shortfall) > _ROUNDING:
                raise PolicyError("it recommended a bundle that is not among the buyer's best")
        self.welfare += budget * math.log(utility)
        add_scaled(self.sold, 1.0, self.bundle)
        if round_index < len(self.past_welfare):
            set_scaled(self.past_prices[round_index], 1.0, self.prices)
            set_scaled(self.past_bundles[round_index], 1.0, self.bundle)
            self.past_welfare[round_index] = self.welfare
        self.counter.report(self.policy, handed(self.policy, self.bundle), budget)
        self.disclosure.tell(self.policy, utilities, budget)


# Compiled code cannot ask whether a policy has a method, so these parts carry the answer.
@compiled
class _Rationed:
    def __init__(self, elasticity: float) -> None:
        if elasticity != math.inf:
            raise InputError("a seller that rations needs buyers with linear utilities")

    def serve(
        self, policy: Any, _: Any, bundle: Floats, utilities: Floats, budget: float, prices: Floats
    ) -> float:
        rations = policy.ration()
        require_vector(rations, len(bundle))
        utility = buy_within(bundle, utilities, budget, prices, np.asarray(rations))
        if utility <= 0:
            raise PolicyError("its rations left a buyer nothing that she values")
        return utility

    def report(self, policy: Any, bundle: Floats, budget: float) -> None:
        policy.learn(bundle, budget)


@compiled
class _Unrationed:
    def serve(
        self, _: Any, demand: Any, bundle: Floats, utilities: Floats, budget: float, prices: Floats
    ) -> float:
        utility: float = demand.buy(bundle, utilities, budget, prices)
        return utility

    def report(self, policy: Any, bundle: Floats, budget: float) -> None:
        policy.learn(bundle)


@compiled
class _Advice:
    def write(self, bundle: Floats, policy: Any, kind: int) -> bool:
        recommended = policy.recommend(kind)
        require_vector(recommended, len(bundle))
        set_scaled(bundle, 1.0, np.asarray(recommended, np.float64))
        if not is_within(bundle, 0.0, math.inf):
            raise PolicyError("it recommended a negative quantity")
        return True


@compiled
class _NoAdvice:
    def write(self, bundle: Floats, policy: Any, kind: int) -> bool:
        return False


@compiled
class _Disclosure:
    def tell(self, policy: Any, utilities: Floats, budget: float) -> None:
        policy.observe(handed(policy, utilities), budget)


@compiled
class _NoDisclosure:
    def tell(self, policy: Any, utilities: Floats, budget: float) -> None:
        pass


class Score(NamedTuple):
    """The result of a run, measured against the equilibrium of the same buyers."""

    regret: float
    """The optimal welfare less the run's. Overselling can make it negative."""
    violation: Floats
    """The quantity oversold of each good."""
    adjusted_regret: float
    """Regret plus the value of sales less capacities at the hindsight prices. Never negative."""


class History(NamedTuple):
    """One run, with a row for each buyer in order of arrival."""

    prices: Floats
    bundles: Floats
    welfare: Floats
    """The running total of welfare."""
    optimum: float
    """The welfare of the equilibrium of the same buyers."""
    score: Score


def sell(market: Market, policy: Policy, rng: Generator | None = None) -> History:
    """Run a newly started `policy` on one draw of `market`, and keep every price and purchase."""
    drawn = market.draw(rng or np.random.default_rng())
    sales = Sales(market.arrivals(drawn), policy, record=True)
    score = play_and_score(sales, market.setting, float(drawn["optimum"]), drawn["prices"])
    return History(
        sales.past_prices, sales.past_bundles, sales.past_welfare, float(drawn["optimum"]), score
    )


@reports(*Score._fields)
def trial(
    instance: Market,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Sell to every buyer, and report the `Score`.

    At a checkpoint t, the first t buyers are scored as a market with t / n of the capacities.
    """
    setting, arrivals = instance.setting, instance.arrivals(drawn)
    sales = Sales(arrivals, start(setting, policy_rng))
    capacities = _checked_capacities(sales, setting)

    def measure(buyers: int) -> Metrics:
        if buyers == setting.horizon:
            return _score(sales, capacities, float(drawn["optimum"]), drawn["prices"])._asdict()
        first = arrivals._replace(rows=arrivals.rows[:buyers])
        share = capacities * (buyers / setting.horizon)
        return _score(sales, share, *hindsight(first, share))._asdict()

    return measure_along(checkpoints, setting.horizon, partial(play, sales), measure)


def play_and_score(sales: Sales, setting: Setting, optimum: float, prices: Floats) -> Score:
    capacities = _checked_capacities(sales, setting)
    play(sales, setting.horizon)
    return _score(sales, capacities, optimum, prices)


def _checked_capacities(sales: Sales, setting: Setting) -> Floats:
    capacities = np.array(setting.capacities)  # A policy that was started by hand may alter them.
    require_shapes(sales.utilities, sales.budgets, capacities)
    require_rows("arrivals for the horizon", sales.rows, setting.horizon, len(sales.budgets))
    return capacities


def _score(sales: Sales, capacities: Floats, optimum: float, prices: Floats) -> Score:
    regret = float(optimum - sales.welfare)
    excess = sales.sold - capacities
    adjusted = regret + float((prices * excess).sum())
    if adjusted < -ABSOLUTE_GAP - _ROUNDING * (abs(optimum) + (prices * sales.sold).sum()):
        raise SolverError(f"the hindsight optimum is too low by at least {-adjusted:.3g}")
    return Score(regret, np.maximum(excess, 0), adjusted)
