"""Commands, readers and the policies to deploy, at a usual size and at ten times that.

The rows take the skewed, sparse and tied shapes in turn. A job takes a shape and a size, makes its
input, and returns the call to time. An untimed call comes first, so compiling is left out.
"""

import tempfile
from functools import cache, partial
from pathlib import Path

import harness
import numpy as np
import pandas as pd
import yaml
from growth import FOLDER, buyers, command, online, orders, private_sales, pulls, rng, runs, selling
from tables import SHAPES, amounts, table

import regretlab
from regretlab import fisher, greedy, olp, pricing
from regretlab.olp import bandits

SEED = 1


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=FOLDER.name))


def measure(shape, size):
    """The values are too noisy to settle, so the budget buys this many runs."""
    noise = amounts(shape, 10_007) ** 3 * rng().lognormal(0, 3, 10_007)
    return partial(
        regretlab.measure, lambda n, seed: n**0.5 * noise[seed % len(noise)], "O(sqrt(n))",
        budget=size, cost=lambda _: 1, seed=SEED, progress=False,
    )  # fmt: skip


def study(instances, seeds) -> Path:
    market = {"use": "regretlab.olp.Packing", "horizon": "$n"}
    experiment = {
        "trial": "regretlab.olp.trial",
        "instances": {f"case{index}": market | {"resources": 2} for index in range(instances)},
        "algorithms": {"mine": {"use": "regretlab.olp.Subgradient"}},
        "sweep": {"n": {"from": 8, "to": 256, "points": 6}},
        "seeds": seeds,
    }
    claim = {"statement": "Timed.", "experiment": "timed", "value": "mine.regret", "rate": "O(n)"}
    path = new_folder() / "study.yaml"
    path.write_text(
        yaml.safe_dump({"experiments": {"timed": experiment}, "claims": {"timed.rate": claim}})
    )
    return path


def design(_, size):
    return command("design", "timed.rate", "--study", study(size, 10), "--seed", SEED)


def search(_, size):
    """Each call has a new folder, or it would find its results stored."""
    words = "search", "games", "regretlab.games.FixedShare", "--rate", "O(T)", "--largest", size
    return lambda: command(*words, "--seed", SEED, "--cores", 1, "--out", new_folder())()


@cache
def results(seeds) -> Path:
    path = study(1, seeds)
    command("reproduce", "--study", path, "--out", path.parent, "--seed", SEED, "--cores", 1)()
    return path.parent


def write_folder(frame, path):
    path.mkdir()
    for seed, run in frame.groupby("seed"):
        run.drop(columns="seed").to_csv(path / f"run{seed}.csv", index=False)


def reading(name, write, usual):
    """The rows of `check` on one format."""

    @cache
    def saved(shape, size):
        write(runs(shape, size), path := new_folder() / name)
        return path

    return {
        f"check, {name}, rows": (
            usual,
            lambda *data: partial(regretlab.check, saved(*data), "O(n)"),
        ),
        f"regretlab check {name}, rows": (
            usual,
            lambda *data: command("check", saved(*data), "--rate", "O(n)"),
        ),
    }


def replaying(problem, policy, draw, *options):
    def job(shape, size):
        frame, path = pd.DataFrame(draw(shape, size)), new_folder() / "arrivals.csv"
        frame.round(6).to_csv(path, index=False)
        words = [option(size) if callable(option) else option for option in options]
        return command(
            "replay",
            problem,
            path,
            "--policy",
            policy,
            *words,
            "--seed",
            SEED,
            "--out",
            path.parent / "out",
        )

    return job


def columns(*names):
    """Eight columns of data, after a positive one for each of `names`."""

    def draw(shape, size):
        frame = pd.DataFrame(table(shape, size, 8), columns=list("abcdefgh"))
        return frame.assign(**dict.fromkeys(names, amounts(shape, size)))

    return draw


def stepping(steps):
    """`steps` plays a policy from Python, on a table with a row for each arrival."""
    return lambda shape, size: partial(steps, table(shape, size, 8))


def offer_steps(policy, rows):
    customers = greedy.FacilityLocation(rows)
    seller = policy(greedy.Setting(len(rows), greedy.Assortment(8, 3)), rng())
    for customer in range(len(rows)):
        offer = seller.choose()
        customers.focus(customer, customer + 1)
        if policy is greedy.Optimistic:
            seller.observe(customers.value(offer))
        else:
            seller.learn(customers)


def paced_steps(rows):
    seller = fisher.Paced(fisher.Setting(len(rows), np.full(8, len(rows)), 1), rng())
    for row in rows:
        seller.learn(np.minimum(row / row.sum() / seller.price(), seller.ration()), 1)


def knapsack_steps(rows):
    player = bandits.Optimistic(bandits.Setting(len(rows), 4, np.full(3, len(rows))), rng())
    for row in rows:
        arm = player.pull()
        player.learn(arm, row[arm], row[5:])


def pricer_steps(rows):
    bounds = {"context_bound": 3, "weight_bound": 1, "simulation_seed": SEED}
    pricer = pricing.Pricer(
        epsilon=1, horizon=len(rows), dimension=8, law=pricing.Logistic(), **bounds
    )
    for row in rows:
        pricer.learn(bool(pricer.price(row) <= row.mean()))


def planner_steps(rows):
    seller = olp.Planner(olp.Setting(len(rows), rows[:, 1:].sum(axis=0) / 4), rng())
    for row in rows:
        seller.accept(row[0], row[1:])


def likes(shape, size):
    return (columns()(shape, size) > 0.3).astype(int)


STOCK = "--stock", lambda size: size / 100
JOBS = {
    "measure, runs": (1000, measure),
    "regretlab design, instances": (1, design),
    "regretlab search, largest size": (512, search),
    "load_results, seeds": (200, lambda _, size: partial(regretlab.load_results, results(size))),
    "regretlab table, seeds": (
        200,
        lambda _, size: command("table", "timed", "--out", results(size)),
    ),
    **reading("runs.csv", partial(pd.DataFrame.to_csv, index=False), 50_000),
    **reading("runs.parquet", pd.DataFrame.to_parquet, 50_000),
    **reading("runs.xlsx", partial(pd.DataFrame.to_excel, index=False), 5000),
    **reading("folder", write_folder, 1000),
    "greedy.replay, GuardedLeader": (10_000, online(greedy.GuardedLeader)),
    "GuardedLeader, steps": (2000, stepping(partial(offer_steps, greedy.GuardedLeader))),
    "regretlab replay bids, guarded-leader": (
        10_000,
        replaying("bids", "guarded-leader", columns()),
    ),
    "greedy.replay, Optimistic": (10_000, online(greedy.Optimistic)),
    "Optimistic, steps": (2000, stepping(partial(offer_steps, greedy.Optimistic))),
    "regretlab replay likes, optimistic": (
        10_000,
        replaying("likes", "optimistic", likes, "--slots", 3),
    ),
    "fisher.sell, Paced": (10_000, selling(fisher, buyers, fisher.Paced)),
    "Paced, steps": (2000, stepping(paced_steps)),
    "regretlab replay buyers, paced": (
        10_000,
        replaying("buyers", "paced", columns("budget"), *STOCK),
    ),
    "olp.bandits.run, Optimistic": (10_000, partial(pulls, policy=bandits.Optimistic)),
    "olp.bandits.Optimistic, steps": (2000, stepping(knapsack_steps)),
    "pricing.sell, WaryFilter": (10_000, private_sales(pricing.WaryFilter)),
    "Pricer with WaryFilter, steps": (2000, stepping(pricer_steps)),
    "regretlab replay valuations, wary-filter": (
        10_000,
        replaying("valuations", "wary-filter", columns("valuation")),
    ),
    "olp.sell, Planner": (10_000, selling(olp, orders, olp.Planner)),
    "Planner, steps": (2000, stepping(planner_steps)),
    "regretlab replay orders, planner": (
        10_000,
        replaying("orders", "planner", columns("reward"), *STOCK),
    ),
}

if __name__ == "__main__":
    harness.prepare()
    print("| job, and what grows | usual size | usual | 10x | growth |\n" + "|---" * 5 + "|")
    for index, (work, (size, job)) in enumerate(JOBS.items()):
        if harness.is_selected(work):
            usual, large = (job(SHAPES[index // 2 % 3], factor * size) for factor in (1, 10))
            _, before, after = (harness.timed(call)[0] for call in (usual, usual, large))
            times = " | ".join(map(harness.duration, (before, after)))
            print(f"| {work} | {size:,} | {times} | {after / before:.1f}x |", flush=True)
