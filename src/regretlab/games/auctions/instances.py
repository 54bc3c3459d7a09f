"""Repeated auctions, and single profiles of bids."""

from typing import Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_count, as_floats, as_number, as_option
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn
from regretlab.games.auctions.bidding import (
    MOST_SUBSET_ITEMS,
    FirstPrice,
    SecondPrice,
    Subsets,
    UniformPrice,
)
from regretlab.games.matchings.instances import MOST_PLAYERS, Population, Script
from regretlab.games.matchings.optimum import OptimalMatching
from regretlab.games.matchings.simulate import follow, welfare_certificate
from regretlab.games.rules import Rule, is_first_price


class Auction:
    """Repeated simultaneous auctions of items, to a `population` whose players each want only one.

    The `rule` of payment is "first" or "second" price. `bidding` is "single", for a bid on one
    item, or "subset". First-price bids lie on a grid with `levels` steps. If there are several
    `copies` of each item, they are sold at one price.

    With `stale`, a newcomer inherits what its slot has learnt. With `epsilon`,
    `welfare_certificate` is computed for `FixedShare` with the step ln(1 + epsilon) and a share
    equal to the turnover.
    """

    def __init__(
        self,
        population: Population,
        rule: Rule = "second",
        bidding: Literal["single", "subset"] = "single",
        levels: int = 20,
        copies: int = 1,
        stale: bool = False,
        epsilon: float | None = None,
    ) -> None:
        as_option("bidding", bidding, ("single", "subset"))
        self.is_first_price, self.is_subset = is_first_price(rule), bidding == "subset"
        if self.is_subset:
            as_count("items in subset bidding", population.items, most=MOST_SUBSET_ITEMS)
        if self.is_subset and self.is_first_price:
            raise InputError("subset bidding bids whole values, so it needs rule='second'")
        self.copies = as_count("copies", copies, most=MOST_PLAYERS // population.items)
        if (epsilon is not None or copies > 1) and (self.is_subset or self.is_first_price):
            raise InputError("epsilon and copies need single-item bidding at second price")
        if epsilon is not None and copies > 1:
            raise InputError("the certificate is for one copy of each item")
        self.population = population
        self.levels = as_count("levels", levels)
        self.stale = stale
        self.epsilon = None if epsilon is None else as_number("epsilon", epsilon, "positive")

    def draw(self, rng: Generator) -> Drawn:
        drawn = self.population.draw(rng)
        return {**drawn, **self.hindsight(self.population.script(drawn))}

    def hindsight(self, script: Script) -> Drawn:
        """The `optimum` and, with `epsilon`, the `certified` welfare."""
        by_copy = script._replace(
            values=script.values.repeat(self.copies, axis=1),
            newcomers=script.newcomers.repeat(self.copies, axis=1),
        )
        found = {"optimum": np.array(follow(by_copy, OptimalMatching(by_copy.values)).value)}
        if self.epsilon is not None:
            certificate = welfare_certificate(script, self.epsilon, self.population.turnover)
            found["certified"] = np.array(certificate.welfare)
        return found

    def game(self, script: Script) -> SecondPrice | UniformPrice | FirstPrice | Subsets:
        if self.copies > 1:
            return UniformPrice(script, self.copies)
        if self.is_first_price:
            return FirstPrice(script, self.levels)
        return Subsets(script) if self.is_subset else SecondPrice(script)


class Profile:
    """One round of simultaneous auctions with given bids, for `score_profile`.

    `values` and `bids` are both players x items. The `rule` of payment is "first" or "second"
    price.
    """

    @labelled(values="players items", bids="players items")
    def __init__(self, values: ArrayLike, bids: ArrayLike, rule: Rule = "second") -> None:
        self.values = as_floats("values", values, (None, None), "non-negative")
        self.bids = as_floats("bids", bids, self.values.shape, "non-negative")
        self.is_first_price = is_first_price(rule)

    def draw(self, rng: Generator) -> Drawn:
        return {}
