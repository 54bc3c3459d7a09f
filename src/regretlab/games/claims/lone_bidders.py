"""One bidder against a fixed rival, and one who is now and then replaced."""

from typing import Literal

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_count, as_number
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.auctions.instances import Auction
from regretlab.games.matchings.instances import Given
from regretlab.games.protocol import Start
from regretlab.games.sequences.instances import Stream, Switch, Utilities
from regretlab.games.sequences.simulate import Solo
from regretlab.jit.rounds import play


class FixedRival(Stream):
    """One bidder values all items at 1. A rival always bids 0.9 on all but the first."""

    def __init__(
        self, horizon: int, items: int, bidding: Literal["single", "subset"] = "subset"
    ) -> None:
        super().__init__(horizon)
        self.auction = Auction(Given(np.ones((1, as_count("items", items)))), bidding=bidding)

    def utilities(self, rng: Generator) -> Utilities:
        """Scaled to [0, 1], as Hedge's bound needs."""
        population = self.auction.population
        game = self.auction.game(population.script(population.draw(rng)))
        for item in range(1, population.items):
            game.book.place(1, item, 0.9)
        table = np.zeros((1, game.actions))
        game.write_utilities(table[0], 0)
        scaled = (table - table.min()) / (np.ptp(table) or 1.0)
        return Utilities(scaled, np.zeros(self.horizon, dtype=np.int64))


class Needle(Switch):
    """A lone bidder, who values one item at 1, and is replaced with probability `turnover`."""

    def __init__(self, items: int, turnover: float, horizon: int = 200) -> None:
        super().__init__(horizon, changes=0, actions=items)
        self.turnover = as_number("turnover", turnover, "positive", below=1)


@reports("efficiency", "lifetime")
def needle_trial(
    instance: Needle, drawn: Drawn, start: Start, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The long-run efficiency of a lone slot, from one life of its learner.

    A share p (1 - p)^t of all rounds finds a player of age t. Beyond the horizon its chance to win
    is taken as constant. `lifetime` is the 1/p at which efficiency is 1/2, if there is one.
    """
    from scipy.optimize import brentq

    solo = Solo(instance.utilities(world_rng), start, policy_rng, kept=1)
    play(solo, instance.horizon)
    rises = np.diff(solo.past_strategies[:, 0], prepend=0)

    def efficiency(turnover: float) -> float:
        return float(rises @ (1 - turnover) ** np.arange(len(rises)))

    metrics = {"efficiency": efficiency(instance.turnover)}
    if efficiency(1) < 0.5 < efficiency(0):
        metrics["lifetime"] = 1 / brentq(lambda turnover: efficiency(turnover) - 0.5, 0, 1)
    return metrics
