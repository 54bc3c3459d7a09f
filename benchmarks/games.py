"""Learning in games beside its peers. Run `python benchmarks/games.py`."""

from collections.abc import Iterator
from functools import partial

import cvxpy as cp
import harness
import nashpy
import numpy as np
from harness import Comparison
from noregret.regret_minimizers import MultiplicativeWeightsUpdate
from open_spiel.python.algorithms import regret_matching as open_spiel
from quantecon import game_theory
from scipy.optimize import linear_sum_assignment

from regretlab import games

PEER_ROUNDS = 2000


def comparisons() -> Iterator[Comparison]:
    for actions, target in ((10, 200), (100, 50)):
        yield from fictitious_play(actions, target)
    yield hedge(10, target=80)
    yield hedge(100, target=7)
    yield regret_matching(10, target=100)
    yield regret_matching(100, target=6)
    yield replacement(100, target=6)
    yield replacement(400, target=20)
    yield first_price(5, 20)
    yield first_price(10, 200)


def per_round(work, peer_name, ours, peer, rounds, target) -> Comparison:
    """We play more rounds than the peer, so the answers are compared at the peer's number."""
    return Comparison(
        work,
        peer_name,
        partial(ours, rounds),
        peer,
        lambda _, theirs: np.allclose(ours(PEER_ROUNDS), theirs, rtol=0, atol=1e-9),
        target,
        units=rounds,
        peer_units=PEER_ROUNDS,
    )


def random_game(actions: int):
    """A zero-sum game without ties, with payoffs from 0 to 1."""
    row = np.random.default_rng(0).random((actions, actions))
    row = (row - row.min()) / np.ptp(row)
    return row, 1 - row


def fictitious_play(actions: int, target: float) -> Iterator[Comparison]:
    """The peers start from our first round, which is a tie that Nashpy would break at random."""
    row, column = random_game(actions)
    first = np.eye(actions)[0]

    def ours(rounds):
        return games.fictitious_play(row, column, rounds).row_counts / rounds

    def quantecon():
        dynamics = game_theory.FictitiousPlay(np.stack([row, column], axis=-1))
        return dynamics.play((first, first), num_reps=PEER_ROUNDS - 1)[0]

    def nash():
        *_, last = nashpy.Game(row, column).fictitious_play(PEER_ROUNDS - 1, [first, first])
        return last[0] / PEER_ROUNDS

    work = f"fictitious play, per round, {actions} actions"
    yield per_round(work, "QuantEcon", ours, quantecon, 200_000, target)
    yield per_round(work, "Nashpy", ours, nash, 200_000, target)


def average_strategy(game, policy, rounds):
    return games.self_play(*game, rounds, policy).row_counts / rounds


def hedge(actions: int, target: float, step: float = 0.05) -> Comparison:
    row, column = game = random_game(actions)

    def peer():
        first, second = (
            MultiplicativeWeightsUpdate(actions, step, is_time_symmetric=True) for _ in range(2)
        )
        for _ in range(PEER_ROUNDS):
            rows, columns = first.next_strategy(), second.next_strategy()
            first.observe_utility(row @ columns)
            second.observe_utility(rows @ column)
        return first.average_strategy

    ours = partial(average_strategy, game, partial(games.Hedge, step=step))
    work = f"Hedge self-play, per round, {actions} actions"
    return per_round(work, "noregret", ours, peer, 20_000, target)


def regret_matching(actions: int, target: float) -> Comparison:
    """OpenSpiel starts each regret at 1e-6 and not at 0, which large payoffs make negligible."""
    game = 1e12 * np.array(random_game(actions))

    def peer():
        return open_spiel.regret_matching(game, iterations=PEER_ROUNDS - 1, gamma=0)[0]

    ours = partial(average_strategy, game, games.RegretMatching)
    work = f"regret matching, per round, {actions} actions"
    return per_round(work, "OpenSpiel", ours, peer, 20_000, target)


def replacement(players: int, target: float, resolves: int = 20) -> Comparison:
    """Each call replaces the same slots, with the one or the other of two sets of newcomers."""
    rng = np.random.default_rng(0)
    population = games.Dense(players, players)
    values = population.types(players, rng)
    slots = rng.permutation(players)[:resolves].tolist()
    matching = games.OptimalMatching(values)
    script = [
        pair for _ in range(2) for pair in zip(slots, population.types(resolves, rng), strict=True)
    ]

    def ours():
        for slot, newcomer in script:
            matching.replace(slot, newcomer)
        return matching.value

    def peer():
        for slot, newcomer in script:
            values[slot] = newcomer
            best = linear_sum_assignment(values, maximize=True)
        return values[best].sum()

    work = f"optimum after one replacement, {players} players"
    return Comparison(work, "SciPy re-solve", ours, peer, np.isclose, target, units=len(script))


def cvxpy_pacing(values, budgets):
    bidders, goods = values.shape
    multipliers, prices = cp.Variable((bidders, 1)), cp.Variable((1, goods))
    objective = cp.Minimize(cp.sum(prices) - cp.sum(budgets @ cp.log(multipliers)))
    outbids = prices >= cp.multiply(multipliers, values)
    cp.Problem(objective, [outbids, multipliers <= 1]).solve(solver=cp.CLARABEL)
    return multipliers.value.ravel()


def first_price(bidders: int, goods: int) -> Comparison:
    rng = np.random.default_rng(0)
    values = rng.random((bidders, goods))
    budgets = rng.uniform(0.1, 1, bidders) * goods / bidders

    return Comparison(
        f"first-price pacing equilibrium, {bidders} bidders, {goods:,} goods",
        "cvxpy with Clarabel",
        lambda: games.pacing_equilibrium(values, budgets).multipliers,
        partial(cvxpy_pacing, values, budgets),
        partial(np.allclose, rtol=1e-3),
    )


if __name__ == "__main__":
    harness.main(comparisons)
