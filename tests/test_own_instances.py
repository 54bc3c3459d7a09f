"""Each family runs on a subclass of its `Sampled`, and each run by hand has a `score`."""

import numpy as np
import pytest
from numpy.random import default_rng

from regretlab import InputError, choice, fisher, games, greedy, olp, pricing
from regretlab.jit.rounds import runs_compiled

TABLE = default_rng(0).uniform(0.1, 0.7, (30, 2))
SHOP = greedy.Assortment(2, 1)
LIKES = greedy.FacilityLocation(TABLE)

# The policy, what `sample` returns, the other arguments, and the same arrivals in another form.
CASES = {
    "fisher": (
        fisher.RevealedPreference,
        (TABLE, TABLE[:, 0]),
        {"supply": [1, 2], "mean_budget": TABLE[:, 0].mean()},
        fisher.Recorded(TABLE, TABLE[:, 0], [30, 60]),
    ),
    "olp": (
        olp.Subgradient,
        (TABLE[:, 0], TABLE),
        {"supply": [0.1, 0.2]},
        olp.Recorded(TABLE[:, 0], TABLE, [3, 6]),
    ),
    "greedy": (greedy.OnlineGreedy, LIKES, {"problem": SHOP}, greedy.Arrivals(SHOP, LIKES)),
    "games": (games.Hedge, TABLE, {}, games.Recorded(TABLE)),
    "choice": (choice.DualAveraging, TABLE, {}, choice.Goods(30, TABLE)),
}
FAMILIES = {"fisher": fisher, "olp": olp, "greedy": greedy, "games": games, "choice": choice}


def own(family, sampled):
    return type("Own", (family.Sampled,), {"sample": lambda self, rng: sampled})


def run(family, instance, policy):
    drawn = instance.draw(default_rng(0))
    return family.trial(instance, drawn, policy, default_rng(1), default_rng(2))


@pytest.mark.parametrize("name", CASES)
def test_a_sample_plays_like_the_same_table(name):
    family, (policy, sampled, arguments, same) = FAMILIES[name], CASES[name]
    found = run(family, own(family, sampled)(30, **arguments), policy)
    for metric, expected in run(family, same, policy).items():
        assert found[metric] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["fisher", "olp", "greedy", "games"])
def test_a_sample_of_another_length_is_refused(name):
    family, (policy, sampled, arguments, _) = FAMILIES[name], CASES[name]
    with pytest.raises(InputError, match=r"sample.* 31|sample.*\(31"):
        run(family, own(family, sampled)(31, **arguments), policy)


@pytest.mark.parametrize("weights", [[0.6, 0.3]], ids=["pricing"])
def test_sampled_contexts_arrive_in_order_and_within_their_bound(weights):
    class Fixed:
        estimate = np.zeros(2)

        def price(self, context):
            return context[0]

        def learn(self, context, price, sold):
            pass

    law, means = pricing.Logistic(), TABLE @ weights
    best = law.optimal_price(means)

    def revenue(prices):
        return (prices / (1 + np.exp((prices - means) / law.scale))).sum()

    found = run(pricing, own(pricing, TABLE)(30, weights), lambda *_: Fixed())
    assert found["regret"] == pytest.approx(revenue(best) - revenue(TABLE[:, 0]))
    assert pricing.sell(TABLE, np.full(30, 0.4), Fixed()).score == pytest.approx(
        (TABLE[TABLE[:, 0] <= 0.4, 0].sum(), (TABLE[:, 0] <= 0.4).sum())
    )
    assert runs_compiled(own(pricing, TABLE)(30, weights).market(None))
    with pytest.raises(InputError, match="at most context_bound 1"):
        run(pricing, own(pricing, 2 * TABLE)(30, weights), lambda *_: Fixed())


@pytest.mark.parametrize("frequencies", [np.arange(1, 31)], ids=["greedy"])
def test_a_score_is_that_of_its_own_run_and_no_rng_means_fresh_arrivals(frequencies):
    world = greedy.Arrivals(SHOP, LIKES, frequencies=frequencies)

    def replay(rng=None):
        return greedy.replay(world, greedy.OnlineGreedy(world.setting, default_rng(2)), rng)

    first = replay(default_rng(1))
    assert not np.array_equal(replay().rewards, replay().rewards)
    score = first.score._asdict()
    assert score.items() <= run(greedy, world, greedy.OnlineGreedy).items()
