"""Online and offline greedy beside NumPy, submodlib and apricot."""

import math
from collections.abc import Iterator
from functools import partial

import harness
import numpy as np
from harness import Comparison

from regretlab import greedy

ITEMS, SLOTS, BATCH = 20, 4, 32
MEANS = np.linspace(0.05, 0.5, ITEMS)


def streams(seed: int) -> list[np.random.Generator]:
    return np.random.default_rng(seed).spawn(2)


def our_reward(trial, policy, horizon: int, means=MEANS, slots=SLOTS, seed: int = 0) -> float:
    return trial(greedy.Coins(horizon, means, slots), {}, policy, *streams(seed))["reward"]


def our_steps(horizon: int) -> float:
    world_rng, rng = streams(0)
    customers = greedy.FacilityLocation(world_rng.random((horizon, ITEMS)) < MEANS)
    policy = greedy.OnlineGreedy(greedy.Setting(horizon, greedy.Assortment(ITEMS, SLOTS)), rng)
    reward = 0.0
    for customer in range(horizon):
        customers.focus(customer, customer + 1)
        reward += customers.value(policy.choose())
        policy.learn(customers)
    return reward


def softmax(scores):
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def numpy_full(horizon: int, means=MEANS, slots=SLOTS) -> float:
    """One round at a time, with all slots and items in each array operation."""
    world_rng, rng = streams(0)
    step = math.sqrt(8 * math.log(len(means)) / horizon)
    gains, reward = np.zeros((slots, len(means))), 0.0
    for _ in range(horizon):
        uniforms = rng.random(slots + 1)[:slots, None]
        chosen = (softmax(step * gains).cumsum(axis=1) <= uniforms).sum(axis=1)
        likes = world_rng.random(len(means)) < means
        served = np.logical_or.accumulate(likes[chosen])
        reward += served[-1]
        gains[0] += likes
        gains[1:] += ~served[:-1, None] & likes
    return reward


def numpy_batched(horizon: int) -> float:
    """The same for many seeds at once. Returns the mean reward."""
    rng = np.random.default_rng(0)
    step = math.sqrt(8 * math.log(ITEMS) / horizon)
    gains, reward = np.zeros((BATCH, SLOTS, ITEMS)), 0.0
    for _ in range(horizon):
        uniforms = rng.random((BATCH, SLOTS, 1))
        chosen = (softmax(step * gains).cumsum(axis=2) <= uniforms).sum(axis=2)
        likes = rng.random((BATCH, ITEMS)) < MEANS
        served = np.logical_or.accumulate(np.take_along_axis(likes, chosen, 1), axis=1)
        reward += served[:, -1].sum()
        gains[:, 0] += likes
        gains[:, 1:] += ~served[:, :-1, None] & likes[:, None]
    return reward / BATCH


def numpy_bandit(horizon: int) -> float:
    """One round at a time. Only the slot that explored has its distribution worked out again."""
    world_rng, rng = streams(0)
    exploration = min(1 / (2 * SLOTS), (ITEMS * math.log(ITEMS) / horizon) ** (1 / 3))
    step = math.sqrt(2 * math.log(ITEMS) / (exploration * horizon * ITEMS))
    gains, reward = np.zeros((SLOTS, ITEMS)), 0.0
    cumulative = softmax(gains).cumsum(axis=1)
    for _ in range(horizon):
        chosen = (cumulative <= rng.random((SLOTS, 1))).sum(axis=1)
        explorer = next((slot for slot in range(SLOTS) if rng.random() < exploration), None)
        probe = int(rng.random() * ITEMS)
        if explorer is not None:
            chosen[explorer:] = probe
        served = (world_rng.random(ITEMS) < MEANS)[chosen].any()
        reward += served
        if explorer is not None and served:
            gains[explorer, probe] += ITEMS
            cumulative[explorer] = softmax(step * gains[explorer]).cumsum()
    return reward


def numpy_reserves(bids, levels: int) -> float:
    grid, rows = np.arange(levels + 1) / levels, np.arange(len(bids))
    winners, second = bids.argmax(axis=1), np.partition(bids, -2, axis=1)[:, -2]
    ends = np.zeros((bids.shape[1], levels + 2))
    np.add.at(ends, (winners, np.searchsorted(grid, second, side="right")), 1)
    np.add.at(ends, (winners, np.searchsorted(grid, bids[rows, winners], side="right")), -1)
    reserves = grid[(ends.cumsum(axis=1)[:, :-1] * grid).argmax(axis=1)]
    left = np.where(bids >= reserves, bids, -1)
    winners = left.argmax(axis=1)
    prices = np.maximum(reserves[winners], np.partition(left, -2, axis=1)[:, -2])
    return (prices[left[rows, winners] >= 0].sum() + second.sum()) / 2


def our_offline(kind, table, picks: int) -> float:
    return greedy.solve(greedy.Assortment(table.shape[1], picks), kind(table)).value


def submodlib_value(function, picks: int, customers: int) -> float:
    picked = function.maximize(picks, optimizer="LazyGreedy", show_progress=False)
    return sum(gain for _, gain in picked) / customers


def submodlib_facilities(table, picks: int) -> float:
    from submodlib import FacilityLocationFunction

    customers, items = table.shape
    function = FacilityLocationFunction(
        items, "dense", separate_rep=True, n_rep=customers, sijs=table
    )
    return submodlib_value(function, picks, customers)


def submodlib_coverage(likes, picks: int) -> float:
    from submodlib import SetCoverFunction

    covers = [set(np.flatnonzero(column).tolist()) for column in likes.T]
    return submodlib_value(SetCoverFunction(len(covers), covers, len(likes)), picks, len(likes))


def apricot_coverage(likes, picks: int) -> float:
    from apricot import MaxCoverageSelection

    selection = MaxCoverageSelection(picks, optimizer="lazy").fit(likes.T.astype(float, order="C"))
    return selection.gains.sum() / len(likes)


def within(tolerance: float):
    return partial(math.isclose, rel_tol=tolerance)


def online_comparisons() -> Iterator[Comparison]:
    horizon, equal = 20_000, within(1e-12)
    full = partial(our_reward, greedy.trial, greedy.OnlineGreedy, horizon)
    bandit = partial(our_reward, greedy.bandit_trial, greedy.BanditGreedy, horizon)
    loop = partial(numpy_full, horizon)
    yield Comparison("full information, a round", "NumPy loop", full, loop, equal, 25, horizon)
    yield Comparison(
        "bandit feedback, a round",
        "NumPy loop",
        bandit,
        partial(numpy_bandit, horizon),
        equal,
        20,
        horizon,
    )
    yield Comparison(
        "full information, a round of one of 32 seeds",
        "NumPy, batched",
        lambda: np.mean([full(seed=seed) for seed in range(BATCH)]),
        partial(numpy_batched, horizon),
        within(0.005),
        units=BATCH * horizon,
    )
    rare = {"means": np.linspace(0.001, 0.02, 200), "slots": 10}
    yield Comparison(
        "full information, 200 rarely liked items, 10 slots",
        "NumPy loop",
        partial(full, **rare),
        partial(loop, **rare),
        equal,
        units=horizon,
    )
    yield Comparison(
        "full information, a round called from Python",
        "NumPy loop",
        partial(our_steps, horizon),
        loop,
        equal,
        units=horizon,
    )


def offline_comparisons() -> Iterator[Comparison]:
    rng = np.random.default_rng(0)
    for items, customers in ((200, 2000), (2000, 200)):
        size = f"{items:,} items x {customers:,} customers, 20 picks"
        table = rng.random((customers, items)) ** 4
        yield Comparison(
            f"offline facility location, {size}",
            "submodlib, lazy",
            partial(our_offline, greedy.FacilityLocation, table, 20),
            partial(submodlib_facilities, table, 20),
            within(1e-5),
        )
        likes = rng.random((customers, items)) < 0.02
        for name, peer in (("submodlib", submodlib_coverage), ("apricot", apricot_coverage)):
            # Whole-number gains tie, and each library breaks ties in its own way.
            yield Comparison(
                f"offline coverage, {size}",
                f"{name}, lazy",
                partial(our_offline, greedy.Coverage, likes, 20),
                partial(peer, likes, 20),
                within(0.03),
            )
    bids = rng.random((100_000, 10)) ** np.arange(1, 11)
    yield Comparison(
        "reserves, 100,000 auctions x 10 bidders, 1,000 levels",
        "NumPy",
        lambda: greedy.reserves(bids, 1000).revenue,
        partial(numpy_reserves, bids, 1000),
        within(1e-9),
    )


def comparisons() -> Iterator[Comparison]:
    yield from online_comparisons()
    yield from offline_comparisons()


if __name__ == "__main__":
    harness.main(comparisons)
