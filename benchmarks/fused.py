"""Each family's generic loop, beside one numba function that is fused by hand for one policy.

A fused loop checks nothing, unless its row says so. The generic loop may take 1.5 times as long.
"""

import math
from collections.abc import Iterator
from functools import partial

import harness
import numpy as np
from harness import Comparison
from numba import njit

from regretlab import choice, fisher, games, greedy, olp, pricing
from regretlab.jit.rounds import play
from regretlab.pricing.special import wright_omega

ROUNDS = 200_000
fused = njit(error_model="numpy")


def comparisons() -> Iterator[Comparison]:
    for work, ours, peer in (
        ("Fisher market, revealed preferences, 5 goods", *revealed_preference(5)),
        ("online LP, subgradient, 4 resources", *subgradient(4, checks=False)),
        ("the same, if the fused loop makes our checks", *subgradient(4, checks=True)),
        ("greedy assortment, 20 items, 4 slots", *assortment(20, 4)),
        ("Hedge self-play, 10 actions", *self_play(10)),
        ("consumption cycle, logit, 10 x 20", *cycle(10, 20)),
        ("private pricing, d = 8", *private_leader(8)),
    ):
        agree = partial(np.allclose, rtol=1e-6, atol=0)
        yield Comparison(work, "a fused loop", ours, peer, agree, 1 / 1.5, ROUNDS)


def streams() -> list[np.random.Generator]:
    return np.random.default_rng(0).spawn(2)


@fused
def fused_market(utilities, budgets):
    goods = utilities.shape[1]
    unguarded, prices, sold = np.ones(goods), np.ones(goods), np.zeros(goods)
    step, welfare = ROUNDS**-0.5, 0.0
    for buyer in range(ROUNDS):
        chosen, best = 0, 0.0
        for good in range(goods):
            price = unguarded[good]
            prices[good] = price = 1 / (2 - price) if price < 1 else price
            if utilities[buyer, good] / price > best:
                chosen, best = good, utilities[buyer, good] / price
        quantity = budgets[buyer] / prices[chosen]
        welfare += budgets[buyer] * math.log(budgets[buyer] * best)
        sold[chosen] += quantity
        for good in range(goods):
            unguarded[good] += step * ((quantity if good == chosen else 0.0) - 1)
    return np.append(welfare, sold)


def revealed_preference(goods: int):
    rng = np.random.default_rng(0)
    utilities, budgets = rng.uniform(5, 10, (ROUNDS, goods)), rng.uniform(2, 10, ROUNDS)
    market = fisher.Recorded(utilities, budgets, np.full(goods, ROUNDS))
    arrivals = market.arrivals({"stream": 0})

    def ours():
        policy = fisher.RevealedPreference(market.setting, rng, prices=1, step=1)
        play(sales := fisher.simulate.Sales(arrivals, policy), ROUNDS)
        return sales.welfare, *sales.sold

    return ours, partial(fused_market, utilities, budgets)


@fused
def fused_subgradient(rewards, usage, stock, checks):
    """Our checks are that an order is finite, and that the world's own stock covers a sale."""
    left, supply, prices = stock.copy(), stock / len(rewards), np.zeros_like(stock)
    step, revenue, audited = len(rewards) ** -0.5, 0.0, stock.copy()
    for order in range(len(rewards)):
        if checks:
            is_finite = math.isfinite(rewards[order])
            for resource in range(len(stock)):
                is_finite &= math.isfinite(usage[order, resource])
            assert is_finite
        cost, fits = 0.0, True
        for resource in range(len(stock)):
            cost += usage[order, resource] * prices[resource]
            fits &= usage[order, resource] <= left[resource]
        is_wanted = rewards[order] > cost
        if is_wanted and fits:
            revenue += rewards[order]
            for resource in range(len(stock)):
                left[resource] -= usage[order, resource]
            if checks:
                for resource in range(len(stock)):
                    audited[resource] -= usage[order, resource]
                    fits &= audited[resource] >= 0
                assert fits
        for resource in range(len(stock)):
            excess = (usage[order, resource] if is_wanted else 0.0) - supply[resource]
            prices[resource] = max(prices[resource] + step * excess, 0.0)
    return revenue


def subgradient(resources: int, checks: bool):
    rng = np.random.default_rng(0)
    orders = rng.random(ROUNDS), rng.random((ROUNDS, resources)), np.full(resources, ROUNDS / 8)
    market = olp.Recorded(*orders)

    def ours():
        policy = olp.Subgradient(market.setting, rng, step=1)
        play(
            sales := olp.simulate.Sales(market.setting, market.arrivals({"stream": 0}), policy),
            ROUNDS,
        )
        return sales.revenue

    return ours, partial(fused_subgradient, *orders, checks)


@njit(error_model="numpy", inline="always")
def write_softmax(weights, factor, scores):
    highest, total = -math.inf, 0.0
    for index in range(len(scores)):
        highest = max(highest, factor * scores[index])
    for index in range(len(scores)):
        weights[index] = math.exp(factor * scores[index] - highest)
        total += weights[index]
    for index in range(len(scores)):
        weights[index] *= 1 / total


@fused
def fused_assortment(means, slots, world_rng, rng):
    items = len(means)
    step, reward = math.sqrt(8 * math.log(items) / ROUNDS), 0.0
    gains, chances = np.zeros((slots, items)), np.full((slots, items), 1 / items)
    chosen, likes = np.zeros(slots, np.int64), np.zeros(items)
    for _ in range(ROUNDS):
        for slot in range(slots):
            uniform, item = rng.random() - chances[slot, 0], 0
            while uniform >= 0 and item < items - 1:
                item += 1
                uniform -= chances[slot, item]
            chosen[slot] = item
        rng.random()  # Ours tosses a coin here, which this problem does not use.
        for item in range(items):
            likes[item] = world_rng.random() < means[item]
        for slot in range(slots):
            for item in range(items):
                gains[slot, item] += likes[item]
            write_softmax(chances[slot], step, gains[slot])
            if likes[chosen[slot]]:
                reward += 1
                break
    return reward


def assortment(items: int, slots: int):
    means = np.linspace(0.05, 0.5, items)
    world = greedy.Coins(ROUNDS, means, slots)
    return (
        lambda: greedy.trial(world, {}, greedy.OnlineGreedy, *streams())["reward"],
        lambda: fused_assortment(means, slots, *streams()),
    )


@fused
def fused_self_play(by_opponent, step):
    """`by_opponent` is players x the other's action x own action."""
    actions = by_opponent.shape[1]
    totals, counts, gains = np.zeros((2, actions)), np.zeros((2, actions)), np.zeros(2)
    strategies, utilities = np.empty((2, actions)), np.empty(actions)
    for _ in range(ROUNDS):
        for player in range(2):
            write_softmax(strategies[player], step, totals[player])
        for player in range(2):
            utilities[:] = 0.0
            for other in range(actions):
                weight = strategies[1 - player, other]
                for action in range(actions):
                    utilities[action] += weight * by_opponent[player, other, action]
            for action in range(actions):
                totals[player, action] += utilities[action]
                counts[player, action] += strategies[player, action]
                gains[player] += strategies[player, action] * utilities[action]
    return counts[0], totals[0].max() - gains[0]


def self_play(actions: int, step: float = 0.001):
    row = np.random.default_rng(0).random((actions, actions))
    row = (row - row.min()) / np.ptp(row)
    by_opponent = np.array([row.T, 1 - row], order="C")

    def ours():
        played = games.self_play(row, 1 - row, ROUNDS, partial(games.Hedge, step=step))
        return np.append(played.row_counts, played.row_regret)

    return ours, lambda: np.append(*fused_self_play(by_opponent, step))


@fused
def fused_cycle(matrix):
    size, goods = matrix.shape
    total, point, point_total = np.zeros(size), np.zeros(size), np.zeros(size)
    scores = np.zeros(goods)
    for step in range(ROUNDS):
        write_softmax(point, -1 / math.sqrt(max(step, 1)), total)
        scores[:] = 0.0
        for row in range(size):
            point_total[row] += point[row]
            for good in range(goods):
                scores[good] += point[row] * matrix[row, good]
        best = scores.argmax()
        for row in range(size):
            total[row] += matrix[row, best]
    return point_total, total


def cycle(size: int, goods: int):
    matrix = np.random.default_rng(0).random((size, goods))

    def ours():
        policy = choice.DualAveraging(choice.Setting(size), temperature=1)
        return choice.consume(matrix, policy=policy, steps=ROUNDS).gap

    def peer():
        point_total, total = fused_cycle(matrix)
        return ((point_total @ matrix).max() - total.min()) / ROUNDS

    return ours, peer


@fused
def fused_pricing(truth, scale, epsilon, world_rng, rng):
    size, levels = len(truth), int(math.log2(ROUNDS)) + 1
    context, estimate, exact = np.zeros(size), np.zeros(size), np.zeros(size)
    stack, blocks, regret = np.zeros((levels + 1, size)), 0, 0.0
    for rounds in range(1, ROUNDS + 1):
        square = 0.0
        for index in range(1, size):
            context[index] = world_rng.standard_normal()
            square += context[index] ** 2
        factor, mean, believed = math.sqrt(0.5 / square), 0.0, 0.0
        for index in range(size):
            context[index] = factor * context[index] if index else math.sqrt(0.5)
            mean += context[index] * truth[index]
            believed += context[index] * estimate[index]
        price = scale + scale * wright_omega(believed / scale - 1)
        chance = 1 / (1 + math.exp((price - mean) / scale))
        regret += scale * wright_omega(mean / scale - 1) - price * chance
        expected = 1 / (1 + math.exp((price - believed) / scale))
        slope = (expected - (world_rng.random() < chance)) / scale

        blocks, rest = blocks + 1, rounds
        while rest % 2 == 0:
            blocks, rest = blocks - 1, rest // 2
        deviation = levels / (scale * epsilon) * math.sqrt(2 * rng.standard_gamma((size + 1) / 2))
        square = 0.0
        for index in range(size):
            stack[blocks, index] = stack[blocks - 1, index] + deviation * rng.standard_normal()
            exact[index] += slope * context[index]
            estimate[index] = exact[index] + stack[blocks, index]
            square += estimate[index] ** 2
        factor = -1 / max(rounds * math.sqrt(size / ROUNDS) / scale, math.sqrt(square))
        for index in range(size):
            estimate[index] *= factor
    return regret


def private_leader(dimension: int, epsilon: float = 8.0):
    market = pricing.Sphere(ROUNDS, dimension)
    drawn, start = market.draw(None), partial(pricing.PrivateLeader, epsilon=epsilon)
    return (
        lambda: pricing.trial(market, drawn, start, *streams())["regret"],
        lambda: fused_pricing(drawn["weights"], market.law.scale, epsilon, *streams()),
    )


if __name__ == "__main__":
    harness.main(comparisons)
