"""One arrival at a time from Python, beside the same step in plain NumPy.

Only the policy's step is timed, on arrivals that were drawn in advance. Ours checks its arguments.
"""

import math
from collections.abc import Iterator
from functools import partial

import harness
import numpy as np
from greedy import softmax
from harness import Comparison
from scipy.special import expit, wrightomega

from regretlab import choice, fisher, games, greedy, olp, pricing

ROUNDS = 2000


def comparisons() -> Iterator[Comparison]:
    for work, steps, sizes in (
        ("Fisher market, revealed preferences, {} goods", revealed_preference, (5, 100)),
        ("online LP, subgradient, {} resources", subgradient, (4, 100)),
        ("greedy assortment, {} items, 4 slots", assortment, (20, 200)),
        ("Hedge, {} actions", hedge, (10, 100)),
        ("dual averaging, logit, {} alternatives", dual_averaging, (10, 100)),
        ("private pricing, d = {}", private_leader, (8, 100)),
    ):
        for size in sizes:
            agree = partial(np.allclose, rtol=1e-8, atol=1e-12)
            yield Comparison(work.format(size), "NumPy", *steps(size), agree, units=ROUNDS)


def arrivals(*shape: int) -> list[np.ndarray]:
    return list(np.random.default_rng(0).random((ROUNDS, *shape)))


def revealed_preference(goods: int):
    bundles, supply = arrivals(goods), np.full(goods, 0.5)

    def ours():
        seller = fisher.RevealedPreference(fisher.Setting(ROUNDS, ROUNDS * supply, 1), None, 1, 1)
        for bundle in bundles:
            prices = seller.price()
            seller.learn(bundle)
        return prices

    def peer():
        first, unguarded, step = np.ones(goods), np.ones(goods), ROUNDS**-0.5
        for bundle in bundles:
            prices = np.where(unguarded < first, first / (2 - unguarded / first), unguarded)
            unguarded += step * (bundle - supply)
        return prices

    return ours, peer


def subgradient(resources: int):
    orders = [(float(row[0]), row[1:] / resources) for row in arrivals(resources + 1)]
    stock = np.full(resources, ROUNDS / 8 / resources)

    def ours():
        seller = olp.Subgradient(olp.Setting(ROUNDS, stock), None, step=1)
        return [seller.accept(reward, use) for reward, use in orders]

    def peer():
        left, prices, taken = stock.copy(), np.zeros(resources), []
        supply, step = stock / ROUNDS, ROUNDS**-0.5
        for reward, use in orders:
            is_wanted = reward > use @ prices
            taken.append(is_wanted and (use <= left).all())
            if taken[-1]:
                left -= use
            prices = np.maximum(prices + step * (use - supply if is_wanted else -supply), 0)
        return taken

    return ours, peer


def assortment(items: int, slots: int = 4):
    table = np.array(arrivals(items)) < np.linspace(0.05, 0.5, items)
    customers, setting = (
        greedy.Coverage(table),
        greedy.Setting(ROUNDS, greedy.Assortment(items, slots)),
    )

    def ours():
        policy = greedy.OnlineGreedy(setting, np.random.default_rng(1))
        for customer in range(ROUNDS):
            offer = policy.choose()
            customers.focus(customer, customer + 1)
            policy.learn(customers)
        return offer

    def peer():
        rng, gains = np.random.default_rng(1), np.zeros((slots, items))
        step = math.sqrt(8 * math.log(items) / ROUNDS)
        for likes in table:
            uniforms = rng.random(slots + 1)[:slots, None]
            offer = (softmax(step * gains).cumsum(axis=1) <= uniforms).sum(axis=1)
            served = np.logical_or.accumulate(likes[offer])
            gains[0] += likes
            gains[1:] += ~served[:-1, None] & likes
        return offer

    return ours, peer


def hedge(actions: int, step: float = 0.05):
    rows = arrivals(actions)

    def ours():
        learner = games.Hedge(games.Setting(ROUNDS, actions), None, step)
        for utilities in rows:
            learner.strategy()
            learner.learn(utilities)
        return learner.strategy()

    def peer():
        strategy = np.full(actions, 1 / actions)
        for utilities in rows:
            strategy *= np.exp(step * utilities)
            strategy /= strategy.sum()
        return strategy

    return ours, peer


def dual_averaging(size: int):
    gradients, model = arrivals(size), choice.multinomial_logit(size)

    def ours():
        policy = choice.DualAveraging(choice.Setting(size), model=model, temperature=1)
        for gradient in gradients:
            point = policy.point()
            policy.learn(gradient)
        return point

    def peer():
        total = np.zeros(size)
        for step, gradient in enumerate(gradients):
            point = softmax(total * (-1 / math.sqrt(step or 1)))
            total += gradient
        return point

    return ours, peer


def private_leader(dimension: int, epsilon: float = 8.0, scale: float = 0.25):
    buyers = [(row[1:] / math.sqrt(dimension), float(row[0])) for row in arrivals(dimension + 1)]
    setting, levels = (
        pricing.Setting(ROUNDS, dimension, pricing.Logistic(scale)),
        ROUNDS.bit_length(),
    )

    def ours():
        seller = pricing.PrivateLeader(setting, np.random.default_rng(1), epsilon)
        for context, value in buyers:
            price = seller.price(context)
            seller.learn(context, price, price <= value)
        return seller.estimate

    def peer():
        rng, stack = np.random.default_rng(1), np.zeros((levels + 1, dimension))
        estimate, total = np.zeros((2, dimension))
        for rounds, (context, value) in enumerate(buyers, start=1):
            believed = context @ estimate
            price = scale * (1 + wrightomega(believed / scale - 1))
            total += (expit((believed - price) / scale) - (price <= value)) / scale * context
            deviation = levels / (scale * epsilon) * math.sqrt(rng.chisquare(dimension + 1))
            blocks = rounds.bit_count()
            stack[blocks] = stack[blocks - 1] + deviation * rng.standard_normal(dimension)
            released = total + stack[blocks]
            ridge = rounds * math.sqrt(dimension / ROUNDS) / scale
            estimate = released / -max(ridge, math.sqrt(released @ released))
        return estimate

    return ours, peer


if __name__ == "__main__":
    harness.main(comparisons)
