"""Bad equilibria of auctions. Learners seldom find one, so they are scripted."""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import as_count, as_number
from regretlab.core.trials import Drawn, Metrics, reports
from regretlab.games.auctions.instances import Profile
from regretlab.games.auctions.simulate import Welfare, score_profile
from regretlab.games.matchings.instances import MOST_PLAYERS
from regretlab.games.rules import Rule


def bluff(top_value: float = 100, rule: Rule = "second") -> Profile:
    """The talk's example: the bidder who values the item at 5 bids more than anyone's value."""
    values = [as_number("top_value", top_value), 5, 4, 3, 2, 1]
    bids = [0, top_value + 1, 4, 3, 2, 1]
    return Profile(np.array(values)[:, None], np.array(bids)[:, None], rule)


def hog(items: int) -> Profile:
    """One player bids its value on every item, and keeps out all who want only one of them."""
    items = as_count("items", items, most=MOST_PLAYERS - 1)
    values = np.vstack([np.ones(items), 0.9 * np.eye(items)])
    return Profile(values, np.vstack([values[0], np.zeros((items, items))]))


def crossed(margin: float) -> Profile:
    """An equilibrium without overbidding that has 1 / (2 - margin) of the optimal welfare."""
    return Profile(np.array([[1, 1], [1 - as_number("margin", margin), 0]]), [[1, 0], [0, 0]])


@reports(*Welfare._fields)
def profile_trial(
    instance: Profile, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Report the `Welfare` of a profile."""
    return score_profile(instance)._asdict()
