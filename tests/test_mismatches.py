"""Machine code checks no index, so nothing that does not fit may reach it."""

from functools import partial

import numpy as np
import pytest

from regretlab import InputError, choice, fisher, games, greedy, olp, pricing
from regretlab.olp import bandits

# With NUMBA_BOUNDSCHECK, this is what would otherwise be a stray read or write.
STRAY = "index is out of bounds"
TABLE = np.arange(1.0, 13).reshape(4, 3) / 12


def rng():
    return np.random.default_rng(0)


def seller(market, policy, run):
    return lambda: (run, made := market(), policy(made.setting, rng()), rng())


def pricing_trial(market, policy, rng):
    return pricing.trial(market, market.draw(rng), lambda *_: policy, rng, rng)


CALLS = {
    "fisher-types": seller(
        lambda: fisher.FiniteTypes(20, "tied"), fisher.RevealedPreference, fisher.sell
    ),
    "fisher-recorded": seller(
        lambda: fisher.Recorded(TABLE, np.ones(4), np.ones(3)), fisher.StaticPrices, fisher.sell
    ),
    "olp-recorded": seller(
        lambda: olp.Recorded(np.ones(4), TABLE, np.ones(3)), olp.ActionHistory, olp.sell
    ),
    "olp-packing": seller(lambda: olp.Packing(20), olp.Subgradient, olp.sell),
    "olp-bandits": seller(lambda: bandits.Bernoulli(20), bandits.TwoPhase, bandits.run),
    "greedy": seller(
        lambda: greedy.Arrivals(greedy.Assortment(3, 2), greedy.Coverage(TABLE > 0.5)),
        greedy.OnlineGreedy,
        greedy.replay,
    ),
    "pricing": seller(
        lambda: pricing.Sphere(20, 3), partial(pricing.PrivateLeader, epsilon=1), pricing_trial
    ),
    "choice": lambda: (
        lambda policy: choice.consume(TABLE, policy=policy, steps=9),
        choice.DualAveraging(choice.Setting(4)),
    ),
    "games-learn": lambda: (games.learn, games.Recorded(TABLE), games.Hedge, rng()),
    "games-route": lambda: (games.route, games.Pigou(3, 9, 0.3), games.Hedge, rng()),
    "games-bid": lambda: (
        games.bid,
        games.Auction(games.Given(TABLE, 9, 0.3)),
        games.Hedge,
        rng(),
    ),
    "games-layered": lambda: (lambda own: own.replace(3, TABLE[0]), games.LayeredMatching(TABLE)),
    "games-private": lambda: (
        lambda own: (own.replace(3, TABLE[0]), own.items),
        games.PrivateAllocation(TABLE, 2, 1, rng(), 3),
    ),
}


def misfits(value):
    if isinstance(value, np.ndarray):
        for axis in range(value.ndim):
            yield np.delete(value, 0, axis) if value.shape[axis] else value
            yield np.concatenate([value] * 3, axis)
        if value.dtype.kind == "i":
            yield value + 50
    elif isinstance(value, tuple) and hasattr(value, "_replace"):
        for name in value._fields:
            for other in misfits(getattr(value, name)):
                yield value._replace(**{name: other})
    elif type(value) is int:
        yield from (value + 50, value - 1)


def holders(value):
    if type(value).__module__.startswith("regretlab") and hasattr(value, "__dict__"):
        yield value
        for held in list(vars(value).values()):
            yield from holders(held)


@pytest.mark.parametrize("name", CALLS)
def test_no_replaced_attribute_reaches_past_an_array(name):
    def fresh():
        call, *arguments = CALLS[name]()
        return call, arguments, [each for argument in arguments for each in holders(argument)]

    call, arguments, originals = fresh()
    call(*arguments)
    strays = []
    for place, original in enumerate(fresh()[2]):
        for attribute, value in vars(original).items():
            for other in () if attribute.startswith("_") else misfits(value):
                call, arguments, objects = fresh()
                setattr(objects[place], attribute, other)
                try:
                    call(*arguments)
                except Exception as error:
                    strays += [(type(original).__name__, attribute)] * (str(error) == STRAY)
    assert originals and not strays


@pytest.mark.parametrize(
    ("one", "other"), [("fisher-types", "fisher-recorded"), ("olp-recorded", "olp-packing")]
)
def test_a_policy_made_for_another_market_is_refused(one, other):
    for first, second in ((one, other), (other, one)):
        (call, market, *_), policy = CALLS[first](), CALLS[second]()[2]
        with pytest.raises(Exception, match=r"shape|each"):
            call(market, policy, rng())


def test_a_longer_horizon_in_the_setting_is_refused_by_fisher_sell():
    call, market, policy, _ = CALLS["fisher-recorded"]()
    market.setting = market.setting._replace(horizon=10**8)
    with pytest.raises(InputError, match="100,000,000 arrivals for the horizon, not 4"):
        call(market, policy)
