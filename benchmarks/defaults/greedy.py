"""`GuardedLeader` and `Optimistic`, in % of the best fixed point that a local search finds."""

from functools import cache, partial

import numpy as np

from benchmarks.defaults import HORIZON, Table, round_time
from benchmarks.defaults.greedy_shapes import DESIGN, FRESH
from regretlab import greedy
from regretlab.greedy.claims import thompson
from regretlab.replay.reserves import search_reserves

SHAPES = {"design": DESIGN, "fresh": FRESH}
# Single bandit runs vary widely.
FULL_TABLES, BANDIT_TABLES = 4, 16


def hindsight(problem, objective):
    point = greedy.solve(problem, objective).point
    if isinstance(problem, greedy.Reserves):
        return objective.value(search_reserves(objective.bids, problem.grid, point))
    while True:
        neighbours = [point]
        for place, item in np.ndindex(problem.stages, problem.choices):
            neighbours.append(np.where(point == item, point[place], point))
            neighbours[-1][place] = item
        if (best := max(neighbours, key=objective.value)) is point:
            return objective.value(point)
        point = best


@cache
def drawn(shape, seed):
    problem, objective = shape(np.random.default_rng([seed, 0]), HORIZON)
    return greedy.Arrivals(problem, objective), hindsight(problem, objective)


def mean_reward(start, world, seed=0):
    return greedy.replay(
        world, start(world.setting, np.random.default_rng([seed, 1]))
    ).rewards.mean()


def trivial(world, seed):
    """No reserves, or items at random."""
    if isinstance(world.problem, greedy.Reserves):
        return world.objective.value(np.zeros(world.problem.stages))
    return mean_reward(greedy.Uniform, world, seed)


def share(shape, seeds, earn):
    tables = [drawn(shape, seed) for seed in range(1, seeds + 1)]
    return 100 * np.mean([earn(world, seed) / best for seed, (world, best) in enumerate(tables)])


def rows(seeds, earlier, *starts):
    """`earlier` gives a problem's policies from the literature, of which the best is shown."""
    for kind, shapes in SHAPES.items():
        for name, shape in shapes.items():
            world, measure = drawn(shape, 1)[0], partial(share, shape, seeds)
            shares = [
                measure(trivial),
                max(measure(partial(mean_reward, start)) for start in earlier(world.problem)),
                *(measure(partial(mean_reward, start)) for start in starts),
            ]
            time = round_time(partial(mean_reward, starts[-1], world))
            yield [kind, name, *(f"{each:.1f}" for each in shares), time]


def tables():
    headings = ["", "shape", "trivial", "best earlier"]
    yield Table(
        f"Full information: % of hindsight, over {FULL_TABLES} tables",
        [*headings, "`GuardedLeader`", "a round"],
        rows(
            FULL_TABLES,
            lambda problem: [greedy.OnlineGreedy, greedy.FollowTheLeader],
            greedy.GuardedLeader,
        ),
    )
    yield Table(
        f"Bandit feedback: % of hindsight, over {BANDIT_TABLES} tables",
        [*headings, "Thompson", "`Optimistic`", "a round"],
        rows(
            BANDIT_TABLES,
            lambda problem: (
                [greedy.BanditGreedy]
                + [greedy.StreeterGolovin] * (not isinstance(problem, greedy.Reserves))
            ),
            thompson,
            greedy.Optimistic,
        ),
    )
