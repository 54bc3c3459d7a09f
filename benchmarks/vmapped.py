"""Many seeds of each family's round, beside `jax.lax.scan` under `vmap`, in double precision.

Both sides draw their own arrivals, and neither solves for the hindsight optimum. JAX checks
nothing, and its compilation is not timed. The draws differ, so random jobs must agree in the mean.
A second table shows what starting a run costs us.
"""

import math
import os
from collections.abc import Callable, Iterator
from functools import partial

import harness
import numpy as np
from harness import Comparison

from regretlab import choice, fisher, games, greedy, olp, play, pricing

if hasattr(os, "sched_setaffinity"):
    # XLA sizes its thread pool by the cores that it may use.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import jax
import jax.numpy as jnp
from jax import lax, random

jax.config.update("jax_enable_x64", True)

RUNS, ROUNDS = 128, 4096


def jobs() -> Iterator[tuple[str, Callable]]:
    """Given the rounds, a job returns our side, the peer's single run, and that run's inputs."""
    for size in 10, 100:
        yield f"Hedge self-play, {size} actions", partial(self_play, size)
    for items, slots in (20, 4), (200, 10):
        yield f"greedy assortment, {items} items, {slots} slots", partial(assortment, items, slots)
    for size in 5, 100:
        work = f"Fisher market, revealed preferences, {size} goods"
        yield work, partial(revealed_preference, size)
    for size in 4, 100:
        yield f"online LP, subgradient, {size} resources", partial(subgradient, size)
    for size, goods in (10, 20), (100, 200):
        yield f"consumption cycle, logit, {size} x {goods}", partial(cycle, size, goods)
    for size in 8, 100:
        yield f"private pricing, d = {size}", partial(private_leader, size)


def comparisons() -> Iterator[Comparison]:
    """JAX is timed with all runs at once, and with one after another, which suits large rounds."""
    selected = [(work, job) for work, job in jobs() if harness.is_selected(work)]
    for work, job in selected:
        ours, run, inputs = job(ROUNDS)
        for name, mapped in ("JAX, vmap", jax.vmap(run)), ("JAX, in turn", partial(lax.map, run)):
            yield Comparison(work, name, ours, jitted(mapped, inputs), agree, units=RUNS * ROUNDS)
    print("\n| our round of | its share of starting the run |\n|---|---|")
    for work, job in selected:
        starting = harness.warm_seconds(job(2)[0]) / (RUNS * ROUNDS)
        print(f"| {work} | {harness.duration(starting)} |", flush=True)


def agree(ours, peers) -> bool:
    """To rounding if nothing is random, and otherwise within four standard errors."""
    differences = np.subtract(ours, peers)
    return abs(differences.mean()) <= 4 * differences.std() / RUNS**0.5 + 1e-6 * abs(np.mean(ours))


def for_each(run, inputs):
    return lambda: [run(each) for each in inputs]


def jitted(function, inputs):
    compiled, inputs = jax.jit(function), jnp.asarray(inputs)
    return lambda: np.asarray(compiled(inputs))


def seeded(ours, peer):
    """Ours gets a world's and a policy's generator, and the peer a key. Both are made untimed."""
    keys = random.split(random.key(0), RUNS)
    generators = [np.random.default_rng(seed).spawn(2) for seed in range(RUNS)]
    return for_each(lambda pair: ours(*pair), generators), peer, keys


def self_play(actions: int, rounds: int):
    matrices = np.random.default_rng(0).random((RUNS, actions, actions))
    matrices[:, 0, :2] = 0, 1
    step = math.sqrt(8 * math.log(actions) / rounds)

    def peer(matrix):
        def advance(state, _):
            row_totals, column_totals, gain = state
            row, column = jax.nn.softmax(step * row_totals), jax.nn.softmax(step * column_totals)
            utilities = matrix @ column
            return (
                row_totals + utilities,
                column_totals + 1 - row @ matrix,
                gain + row @ utilities,
            ), None

        start = jnp.zeros(actions), jnp.zeros(actions), 0.0
        (totals, _, gain), _ = lax.scan(advance, start, length=rounds)
        return totals.max() - gain

    def ours(matrix):
        return games.self_play(matrix, 1 - matrix, rounds, games.Hedge).row_regret

    return for_each(ours, matrices), peer, matrices


def assortment(items: int, slots: int, rounds: int):
    means, step = np.linspace(1, 10, items) / items, math.sqrt(8 * math.log(items) / rounds)

    def peer(key):
        def advance(gains, key):
            uniforms = random.uniform(key, (items + slots,))
            likes = uniforms[:items] < means
            cumulative = jax.nn.softmax(step * gains).cumsum(axis=1)
            served = likes[(cumulative[:, :-1] <= uniforms[items:, None]).sum(axis=1)].cumsum() > 0
            is_open = jnp.append(True, ~served[:-1])
            return gains + (is_open[:, None] & likes), served[-1]

        return lax.scan(advance, jnp.zeros((slots, items)), random.split(key, rounds))[1].sum()

    world = greedy.Coins(rounds, means, slots)
    return seeded(lambda *rngs: greedy.trial(world, {}, greedy.OnlineGreedy, *rngs)["reward"], peer)


def revealed_preference(goods: int, rounds: int):
    market = fisher.Uniform(rounds, goods, supply=1.0)
    first = 17 / 3 / goods
    step = first / math.sqrt(goods * rounds)

    def peer(key):
        def advance(state, key):
            unguarded, welfare = state
            uniforms = random.uniform(key, (goods + 1,))
            budget = jnp.array([2.0, 5.0, 10.0])[(3 * uniforms[0]).astype(int)]
            prices = jnp.where(unguarded < first, first / (2 - unguarded / first), unguarded)
            worth = (5 + 5 * uniforms[1:]) / prices
            bundle = jax.nn.one_hot(worth.argmax(), goods) * budget / prices
            welfare += budget * jnp.log(budget * worth.max())
            return (unguarded + step * (bundle - 1), welfare), None

        return lax.scan(advance, (jnp.full(goods, first), 0.0), random.split(key, rounds))[0][1]

    def ours(world_rng, rng):
        arrivals = market.arrivals({"stream": world_rng.integers(2**63)})
        sales = fisher.simulate.Sales(arrivals, fisher.RevealedPreference(market.setting, rng))
        play(sales, rounds)
        return sales.welfare

    return seeded(ours, peer)


def subgradient(resources: int, rounds: int):
    market, supply = olp.Packing(rounds, resources), 0.125

    def peer(key):
        def advance(state, key):
            prices, stock, revenue = state
            uniforms = random.uniform(key, (resources + 1,))
            reward, usage = uniforms[0], uniforms[1:]
            is_wanted = reward > usage @ prices
            is_taken = is_wanted & (usage <= stock).all()
            prices = jnp.maximum(prices + (is_wanted * usage - supply) / math.sqrt(rounds), 0)
            return (prices, stock - is_taken * usage, revenue + is_taken * reward), None

        start = jnp.zeros(resources), jnp.full(resources, supply * rounds), 0.0
        return lax.scan(advance, start, random.split(key, rounds))[0][2]

    def ours(world_rng, rng):
        arrivals = market.arrivals({"stream": world_rng.integers(2**63)})
        policy = olp.Subgradient(market.setting, rng, step=1)
        play(sales := olp.simulate.Sales(market.setting, arrivals, policy), rounds)
        return sales.revenue

    return seeded(ours, peer)


def cycle(size: int, goods: int, rounds: int):
    matrices = np.random.default_rng(0).random((RUNS, size, goods))

    def peer(matrix):
        def advance(state, step):
            total, points = state
            point = jax.nn.softmax(-total / jnp.sqrt(jnp.maximum(step, 1)))
            return (total + matrix[:, (point @ matrix).argmax()], points + point), None

        start = jnp.zeros(size), jnp.zeros(size)
        (total, points), _ = lax.scan(advance, start, jnp.arange(rounds))
        return ((points @ matrix).max() - total.min()) / rounds

    def ours(matrix):
        policy = choice.DualAveraging(choice.Setting(size), temperature=1)
        return choice.consume(matrix, policy=policy, steps=rounds).gap

    return for_each(ours, matrices), peer, matrices


def wright_omega(argument):
    """The w with w + ln w = argument, by two of Halley's steps."""
    root = jax.nn.softplus(argument)
    root *= 1 - jnp.log1p(root) / (2 + root)
    for _ in range(2):
        error = argument - root - jnp.log(root)
        root += root * error / (1 + root - error / (2 * (1 + root)))
    return root


def private_leader(dimension: int, rounds: int, epsilon: float = 8.0):
    market = pricing.Sphere(rounds, dimension)
    drawn, scale, levels = market.draw(None), market.law.scale, int(math.log2(rounds)) + 1
    truth = drawn["weights"]

    def peer(key):
        def advance(state, inputs):
            estimate, exact, stack, regret = state
            key, played, radius = inputs
            normal_key, uniform_key = random.split(key)
            direction, noise = random.normal(normal_key, (2, dimension))
            context = jnp.append(1, direction[1:] / jnp.linalg.norm(direction[1:])) * 0.5**0.5
            mean, believed = context @ truth, context @ estimate
            price = scale + scale * wright_omega(believed / scale - 1)
            chance = jax.nn.sigmoid((mean - price) / scale)
            regret += scale * wright_omega(mean / scale - 1) - price * chance
            is_sold = random.uniform(uniform_key) < chance
            exact += (jax.nn.sigmoid((believed - price) / scale) - is_sold) / scale * context
            # Row k of the stack sums the noise of the k largest blocks of the rounds so far.
            blocks = lax.population_count(played)
            noise = stack[blocks - 1] + levels / (scale * epsilon) * radius * noise
            total = exact + noise
            ridge = played * math.sqrt(dimension / rounds) / scale
            estimate = -total / jnp.maximum(ridge, jnp.linalg.norm(total))
            return (estimate, exact, stack.at[blocks].set(noise), regret), None

        key, radius_key = random.split(key)
        # The norm of d + 1 normals is much quicker here than `random.gamma`, which rejects.
        radii = jnp.linalg.norm(random.normal(radius_key, (rounds, dimension + 1)), axis=1)
        zeros = jnp.zeros(dimension)
        start = zeros, zeros, jnp.zeros((levels + 1, dimension)), 0.0
        inputs = random.split(key, rounds), jnp.arange(1, rounds + 1), radii
        return lax.scan(advance, start, inputs)[0][3]

    start = partial(pricing.PrivateLeader, epsilon=epsilon)
    return seeded(lambda *rngs: pricing.trial(market, drawn, start, *rngs)["regret"], peer)


if __name__ == "__main__":
    harness.main(comparisons)
