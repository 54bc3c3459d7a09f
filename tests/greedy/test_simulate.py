import gc
import tracemalloc
from functools import partial

import numpy as np
import pytest

from regretlab import InputError, greedy
from regretlab.core.errors import PolicyError
from regretlab.greedy.simulate import BanditRounds, FullInformationRounds
from regretlab.jit.rounds import play, runs_compiled


def run(trial, world, policy, seed=0):
    return trial(world, {}, policy, *np.random.default_rng(seed).spawn(2))


def plain(policy):
    return type("Plain", (policy,), {})


class Constant:
    def __init__(self, setting, rng, point):
        self.point = point

    def choose(self):
        return self.point

    def learn(self, objective):
        pass


@pytest.mark.parametrize(
    ("rounds", "policy", "make_world"),
    [
        (FullInformationRounds, greedy.OnlineGreedy, lambda: greedy.ladder(400, 5, 3)),
        (FullInformationRounds, greedy.OnlineGreedy, lambda: greedy.tent(400, 4)),
        (BanditRounds, greedy.BanditGreedy, lambda: greedy.ladder(400, 5, 3)),
        (BanditRounds, greedy.BanditGreedy, lambda: greedy.solo(400, 4)),
    ],
)
def test_compiled_equals_interpreted(rounds, policy, make_world):
    runs = []
    for kind in (policy, plain(policy)):
        world, rngs = make_world(), np.random.default_rng(0).spawn(2)
        runs.append(rounds(world, kind(world.setting, rngs[0]), rngs[1], recorded=400))
        play(runs[-1], 400)
    assert list(map(runs_compiled, runs)) == [True, False]
    assert runs[0].reward == runs[1].reward > 0
    assert (runs[0].points == runs[1].points).all()
    assert (runs[0].policy.learners.totals == runs[1].policy.learners.totals).all()


def test_a_bandit_policy_gets_one_number_a_round_and_cannot_reach_the_world():
    calls, asked, started = [], [], []

    class Spy(greedy.BanditGreedy):
        def __init__(self, setting, rng):
            super().__init__(setting, rng)
            started.extend([self, setting, rng])

        def observe(self, *arguments, **keywords):
            calls.append((arguments, keywords))
            super().observe(*arguments)

    def secret(point):
        asked.append(0.25 + 0.5 * (2 in point))
        return asked[-1]

    world = greedy.Arrivals(greedy.Assortment(3, 2), greedy.Functions(secret), 300, optimum=0.75)
    run(greedy.bandit_trial, world, Spy)
    assert calls == [((value,), {}) for value in asked]
    assert [type(arguments[0]) for arguments, _ in calls] == [float] * 300

    reached, frontier = {}, started
    while frontier:
        if id(item := frontier.pop()) not in reached and not isinstance(item, type):
            reached[id(item)] = item
            frontier += [] if callable(item) else gc.get_referents(item)
    assert id(world.problem) in reached
    assert not {id(world), id(world.objective), id(secret)} & reached.keys()


def test_bandit_play_depends_only_on_the_values_at_the_points_played():
    def history(functions):
        world = greedy.Arrivals(greedy.Assortment(4, 2), greedy.Functions(*functions))
        return greedy.replay(world, greedy.BanditGreedy(world.setting, np.random.default_rng(0)))

    first = history([lambda point: point.max() / 3] * 200)
    second = history(
        lambda point, played=played, reward=reward: reward if (point == played).all() else 0.123
        for played, reward in zip(first.points, first.rewards, strict=True)
    )
    assert (first.points == second.points).all()


@pytest.mark.parametrize(
    "world",
    [
        greedy.ladder(60, 4, 2),
        greedy.ranking_ladder(60, 3),
        greedy.modular(60, 3),
        greedy.cut(60),
        greedy.twins(60),
        greedy.rows(2),
        greedy.rows(60),
        greedy.alternating(60),
        greedy.alternating(61),
        greedy.matching(60),
    ],
)
def test_closed_form_optima_equal_brute_force(world):
    metrics = run(greedy.trial, world, plain(greedy.Uniform))
    world.known.clear()
    assert world.hindsight()["optimum"] == pytest.approx(metrics["optimum"])


def test_grid_instances_peak_just_off_the_grid():
    for world, peak in ((greedy.solo(10, 8), 0.5 + 0.9 / 8), (greedy.tent(10, 8), 0.5 + 1 / 16)):
        assert world.objective.value(np.full(2, peak)) == pytest.approx(world.known["optimum"])
        assert (
            greedy.brute_force(world.problem, world.objective).value < world.known["optimum"] - 0.1
        )


def test_hindsight_uses_the_realised_arrivals():
    table = np.random.default_rng(0).random((5, 4))
    world = greedy.Arrivals(
        greedy.Assortment(4, 1), greedy.FacilityLocation(table), 37, frequencies=[9, 1, 1, 3, 3]
    )
    metrics = run(greedy.trial, world, partial(Constant, point=[2]))
    totals = world.visits @ table
    assert metrics["reward"] == pytest.approx(totals[2])
    assert metrics["regret"] == pytest.approx(totals.max() - totals[2])
    assert metrics["gamma_regret"] == pytest.approx(metrics["regret"])

    coins = greedy.needle(500, 3, gap=0.4)
    metrics = run(greedy.trial, coins, partial(Constant, point=[0]))
    assert metrics["reward"] == metrics["optimum"] == pytest.approx(450, abs=25)


def test_replay_goes_through_a_table_in_order_and_leaves_it_whole():
    table = np.random.default_rng(0).random((50, 4))
    customers = greedy.FacilityLocation(table)
    world = greedy.Arrivals(greedy.Assortment(4, 2), customers)
    history = greedy.replay(world, greedy.OnlineGreedy(world.setting, np.random.default_rng(1)))
    offered = np.take_along_axis(table, history.points.astype(int), 1)
    assert (history.rewards == offered.max(axis=1)).all()
    assert customers.value([0]) == pytest.approx(table[:, 0].mean())


def test_luck_removes_noise_and_keeps_the_mean():
    runs = [
        run(greedy.trial, greedy.tent(200, 4), greedy.OnlineGreedy, seed) for seed in range(400)
    ]
    regret, luck = (np.array([each[name] for each in runs]) for name in ("regret", "luck"))
    assert abs(luck.mean()) < 3 * luck.std() / 20
    assert np.std(regret + luck) < 1e-9 < 1 < regret.std()


def test_the_leader_loses_every_alternating_round():
    metrics = run(greedy.trial, greedy.alternating(200), plain(greedy.FollowTheLeader))
    assert metrics["reward"] == 0.5
    assert metrics["stage_error"] == pytest.approx(metrics["regret"])


def test_gamma_regret_is_negative_even_for_uniform_play_on_a_random_instance():
    customers = greedy.Coverage(np.random.default_rng(0).random((500, 10)) < 0.3)
    world = greedy.Arrivals(greedy.Assortment(10, 3), customers)
    assert run(greedy.trial, world, plain(greedy.Uniform))["gamma_regret"] < 0


def test_the_audit_estimates_the_stage_error_and_changes_nothing():
    horizon = 2**20
    world = greedy.ladder(horizon, items=4, slots=1)
    policy = partial(greedy.BanditGreedy, exploration=1e-4)
    audited = run(greedy.audited_bandit_trial, world, policy)
    assert audited["reward"] == run(greedy.bandit_trial, world, policy)["reward"]
    # With one slot and hardly any exploring, regret is the stage error.
    assert audited["stage_error"] == pytest.approx(audited["regret"], rel=0.1)


def test_memory_does_not_grow_with_the_horizon():
    def peak(trial, policy, horizon):
        tracemalloc.start()
        run(trial, greedy.ladder(horizon, 20, 4), policy)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    for pair in ((greedy.trial, greedy.OnlineGreedy), (greedy.bandit_trial, greedy.BanditGreedy)):
        run(pair[0], greedy.ladder(10, 20, 4), pair[1])
        assert peak(*pair, 200_000) < peak(*pair, 1000) + 20_000


@pytest.mark.parametrize(
    ("point", "message"),
    [
        ([0, 4], "not feasible"),
        ([0, 1.5], "not feasible"),
        ([0, 1, 2], "wrong shape"),
        ([0, np.nan], "NaN"),
    ],
)
def test_a_bad_point_names_the_policy_and_the_round(point, message):
    with pytest.raises(PolicyError, match=f"Constant, round 1: .*{message}"):
        run(greedy.trial, greedy.ladder(5, 4, 2), partial(Constant, point=point))


def test_bad_pairings():
    with pytest.raises(InputError, match="OnlineGreedy has no method 'observe'"):
        run(greedy.bandit_trial, greedy.ladder(5, 4, 2), greedy.OnlineGreedy)
    with pytest.raises(InputError, match="batch must divide the 3 cases"):
        greedy.Arrivals(greedy.Assortment(3, 1), greedy.Coverage(np.eye(3)), batch=2)
    with pytest.raises(InputError, match="a column for each item"):
        world = greedy.Arrivals(greedy.Assortment(2, 1), greedy.FacilityLocation(np.eye(3)))
        run(greedy.trial, world, greedy.OnlineGreedy)
