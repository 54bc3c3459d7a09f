"""The rounds of online pacing."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, require_rows
from regretlab.core.errors import InputError, PolicyError
from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.games.pacing.instances import Arrivals, PacedMarket, recorded_arrivals
from regretlab.games.pacing.offline import liquid_optimum
from regretlab.games.pacing.protocol import PacingPolicy, PacingSetting, PacingStart
from regretlab.games.rules import Rule, is_first_price
from regretlab.jit.actions import require_number
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play


@compiled
class Sales:
    """One auction in each round. Budgets are the bidders' own affair, and are not enforced."""

    def __init__(
        self, arrivals: Arrivals, start: PacingStart, rule: Rule, rng: Generator, record: bool
    ) -> None:
        self.values, self.rows, self.budgets = arrivals
        if self.values.shape[1:] != self.budgets.shape:
            raise InputError("the market must have one budget for each bidder")
        require_rows("arrivals", self.rows, len(self.rows), len(self.values))
        self.is_first_price = is_first_price(rule)
        self.highest_value = float(self.values.max())
        self.policies = [
            start(PacingSetting(len(self.rows), budget, self.highest_value, bidder), rng)
            for bidder, budget in enumerate(self.budgets.tolist())
        ]
        self.spent, self.received, self.sums, self.squares = np.zeros((4, len(self.budgets)))
        self.rounds_short = 0
        kept = len(self.rows) if record else 0
        self.past_multipliers, self.past_bids = np.zeros((2, kept, len(self.budgets)))
        self.past_winners, self.past_prices = np.full(kept, -1), np.zeros(kept)

    @property
    def policy(self) -> PacingPolicy:
        """Whom an error names. All bidders run the same class."""
        return self.policies[0]

    def play_round(self, round_index: int) -> None:
        row, is_kept = self.rows[round_index], round_index < len(self.past_prices)
        winner, top, second, is_short = -1, 0.0, 0.0, False
        for bidder in range(len(self.policies)):
            multiplier = self.policies[bidder].multiplier
            bid = self.policies[bidder].bid(self.values[row, bidder])
            require_number(multiplier)
            require_number(bid)
            if bid < 0:
                raise PolicyError("it made a negative bid")
            second = max(second, min(bid, top))
            winner, top = (bidder if bid > top else winner), max(bid, top)
            is_short |= self.budgets[bidder] - self.spent[bidder] < self.highest_value
            self.sums[bidder] += multiplier
            self.squares[bidder] += multiplier * multiplier
            if is_kept:
                self.past_multipliers[round_index, bidder] = multiplier
                self.past_bids[round_index, bidder] = bid

        price = top if self.is_first_price else second
        self.rounds_short += int(is_short)
        if winner >= 0:
            self.spent[winner] += price
            self.received[winner] += self.values[row, winner]
        if is_kept:
            self.past_winners[round_index], self.past_prices[round_index] = winner, price
        for bidder in range(len(self.policies)):
            won = bidder == winner
            self.policies[bidder].learn(self.values[row, bidder], won, price if won else 0.0)

    def liquid_welfare(self, budgets: Floats) -> float:
        return float(np.minimum(self.received, budgets).sum())


class PacingScore(NamedTuple):
    liquid_welfare: float
    revenue: float
    """The seller's."""


class PacingHistory(NamedTuple):
    """What `pace` returns: one run, with a row for each auction."""

    multipliers: Floats
    bids: Floats
    winners: Integers
    """The winner of each auction, or -1 where nobody bid."""
    prices: Floats
    spent: Floats
    """What each bidder spent in all."""
    received: Floats
    """The value that each bidder won."""
    liquid_welfare: float
    """The sum of min(budget, received). Its optimum is `liquid_optimum(values.T, budgets)`."""

    @property
    def score(self) -> PacingScore:
        return PacingScore(self.liquid_welfare, float(self.spent.sum()))


def pace(
    values: ArrayLike,
    budgets: ArrayLike,
    policy: PacingStart,
    rule: Rule,
    rng: Generator | None = None,
) -> PacingHistory:
    """Start `policy` for each bidder, and run the auctions in the order of the rows of `values`.

    `values` is auctions x bidders, and `budgets` has each bidder's total. The `rule` of payment is
    "first" or "second" price.
    """
    arrivals = recorded_arrivals(values, budgets)
    sales = Sales(arrivals, policy, rule, rng or np.random.default_rng(), record=True)
    play(sales, len(arrivals.rows))
    past = sales.past_multipliers, sales.past_bids, sales.past_winners, sales.past_prices
    return PacingHistory(*past, sales.spent, sales.received, sales.liquid_welfare(sales.budgets))


@reports("error", "late_error", "late_variance", "short", "overspent", "liquid_ratio")
def pacing_trial(
    instance: PacedMarket,
    drawn: Drawn,
    start: PacingStart,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Sell every item to pacing bidders, and report on their multipliers and their welfare.

    `error` is the mean squared distance of the last multipliers from the equilibrium, if that is
    known. `late_error` averages it over the second half, in which the multipliers have the variance
    `late_variance`. `short` is the share of rounds in which some bidder has less than the highest
    value left, and `overspent` the largest relative excess over a budget. `liquid_ratio` compares
    liquid welfare with its optimum, if the items come from a table of types. At a checkpoint t,
    liquid welfare and its optimum count t / T of each budget.
    """
    arrivals = instance.arrivals(drawn, world_rng)
    sales = Sales(arrivals, start, instance.rule, policy_rng, record=False)
    horizon = len(arrivals.rows)
    moments_from: dict[int, Floats] = {}

    def play_stretch(stop: int, first: int) -> None:
        sales.sums[:] = sales.squares[:] = 0.0
        play(sales, stop, first)
        moments_from[first] = np.array([sales.sums, sales.squares])

    def measure(rounds: int) -> Metrics:
        late = [moments for first, moments in moments_from.items() if first >= rounds // 2]
        means, squares = np.sum(late, axis=0) / (rounds - rounds // 2)
        variance = np.maximum(squares - means**2, 0).mean()
        metrics = {
            "late_variance": variance,
            "short": sales.rounds_short / rounds,
            "overspent": (sales.spent / sales.budgets - 1).max(initial=0),
        }
        if "multipliers" in drawn:
            last = np.array([policy.multiplier for policy in sales.policies])
            metrics["error"] = np.mean((last - drawn["multipliers"]) ** 2)
            metrics["late_error"] = variance + np.mean((means - drawn["multipliers"]) ** 2)
        if "values" in drawn:
            counts = np.bincount(arrivals.rows[:rounds], minlength=len(arrivals.values))
            budgets = arrivals.budgets * (rounds / horizon)
            optimum = liquid_optimum(arrivals.values.T * counts, budgets)
            metrics["liquid_ratio"] = sales.liquid_welfare(budgets) / optimum if optimum else 1.0
        return metrics

    return measure_along(checkpoints, horizon, play_stretch, measure, halves=True)
