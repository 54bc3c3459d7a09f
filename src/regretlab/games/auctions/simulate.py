"""The welfare of learners in repeated auctions, and of single profiles of bids."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from regretlab.core.trials import Checkpoints, Drawn, Metrics, measure_along, reports
from regretlab.games.auctions.bidding import Book
from regretlab.games.auctions.instances import Auction, Profile
from regretlab.games.crowd import Crowd
from regretlab.games.matchings.instances import Script
from regretlab.games.matchings.optimum import OptimalMatching
from regretlab.games.protocol import Setting, Start
from regretlab.jit.rounds import play


class Welfare(NamedTuple):
    """The result of an auction, as totals over all rounds.

    At second price and without overbidding, smoothness gives 2 welfare >= optimum - regret on every
    path of a fixed population.
    """

    welfare: float
    optimum: float
    efficiency: float
    """Welfare over the optimum. Its reciprocal is the price of anarchy."""
    regret: float
    """The players' summed regrets, each against its best fixed action during its stay."""

    @property
    def score(self) -> "Welfare":
        """This record itself, so that it can be read like other runs' results."""
        return self


def bid(auction: Auction, policy: Start, rng: Generator | None = None) -> Welfare:
    """Start the learner `policy` for each player, and run one draw of the `auction`."""
    rng = rng or np.random.default_rng()
    drawn = auction.draw(rng)
    script = auction.population.script(drawn)
    crowd = _crowd(auction, script, policy, rng)
    play(crowd, script.horizon)
    return _score(crowd, drawn)


@reports(*Welfare._fields, "certified")
def auction_trial(
    instance: Auction,
    drawn: Drawn,
    start: Start,
    world_rng: Generator,
    policy_rng: Generator,
    checkpoints: Checkpoints = None,
) -> Metrics:
    """Play the auction, and report the `Welfare`.

    If the instance has an `epsilon`, `certified` is the efficiency that `welfare_certificate`
    guarantees.
    """
    script = instance.population.script(drawn)
    crowd = _crowd(instance, script, start, policy_rng)

    def measure(rounds: int) -> Metrics:
        best = drawn if rounds == script.horizon else instance.hindsight(script.until(rounds))
        metrics = _score(crowd, best)._asdict()
        if "certified" in best:
            metrics["certified"] = best["certified"] / best["optimum"]
        return metrics

    return measure_along(checkpoints, script.horizon, partial(play, crowd), measure)


def score_profile(profile: Profile) -> Welfare:
    """The `Welfare` of one round with the values, bids and rule of payment in `profile`.

    Its regret is against all possible bids, so it is 0 exactly at a Nash equilibrium.
    """
    players, items = profile.values.shape
    book = Book(items)
    for player, item in np.argwhere(profile.bids > 0).tolist():
        book.place(player, item, profile.bids[player, item])
    has_won = book.winners == np.arange(players)[:, None]
    worth = (profile.values * has_won).max(axis=1)
    utilities = worth - has_won @ (book.top if profile.is_first_price else book.second)
    # A best response wins one item at most, for the highest rival bid or a hair more.
    best = (profile.values - np.where(has_won, book.second, book.top)).max(axis=1, initial=0)
    optimum = OptimalMatching(profile.values).value
    return _welfare(float(worth.sum()), optimum, float((best - utilities).sum()))


def _crowd(auction: Auction, script: Script, start: Start, rng: Generator) -> Crowd:
    game = auction.game(script)
    settings = [
        Setting(script.horizon, game.actions, game.lowest, game.highest, player)
        for player in range(len(script.values))
    ]
    return Crowd(game, settings, start, script.replacements, rng, auction.stale)


def _score(crowd: Crowd, best: Drawn) -> Welfare:
    return _welfare(float(crowd.total), float(best["optimum"]), crowd.regret())


def _welfare(welfare: float, optimum: float, regret: float) -> Welfare:
    return Welfare(welfare, optimum, welfare / optimum if optimum else 1.0, regret)
