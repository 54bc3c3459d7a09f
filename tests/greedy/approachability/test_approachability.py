from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from regretlab import InputError
from regretlab.core.errors import PolicyError
from regretlab.greedy import approachability as vector
from regretlab.greedy.approachability.minimax import write_minimax


class Plain(vector.Approacher):
    pass


def run(opponent, policy):
    return vector.trial(opponent, {}, policy, *np.random.default_rng(0).spawn(2))


def test_minimax_equals_highs_on_random_tied_and_tiny_games():
    rng = np.random.default_rng(0)
    for case in range(150):
        replies, actions = rng.integers(1, 14, size=2)
        shape = (replies, actions)
        costs = rng.normal(size=shape) if case % 2 else rng.integers(-1, 2, shape).astype(float)
        scale = 10.0 ** rng.integers(-12, 12)
        mix, labels = np.empty(actions), np.empty(replies + actions, int)
        value = write_minimax(mix, np.pad(scale * costs, (0, 1)), labels) / scale
        program = linprog(
            np.eye(actions + 1)[-1],
            np.column_stack([costs, -np.ones(replies)]),
            np.zeros(replies),
            [1 - np.eye(actions + 1)[-1]],
            [1],
            bounds=[(0, None)] * actions + [(None, None)],
        )
        assert (value, (costs @ mix).max()) == pytest.approx((program.fun, program.fun), abs=1e-9)
        assert mix.min() >= 0 and mix.sum() == pytest.approx(1)


def test_distances_are_in_the_maximum_norm():
    point = np.array([3.0, -2.0])
    assert vector.Box([0, 0]).distance(point) == 2
    assert vector.Hull([[0, 0], [1, 0], [0, 1], [1, 1]]).distance(point) == pytest.approx(2)
    assert vector.Hull([[0, 0], [4, -4]]).distance(point) == pytest.approx(0.5)
    assert vector.Ball([3, -1.5], 1).distance(point) == 0
    nearest = minimize(
        lambda angle: np.abs(point - 2 * np.append(np.cos(angle), np.sin(angle))).max(),
        [0],
        method="Nelder-Mead",
        tol=1e-10,
    )
    assert vector.Ball([0, 0], 2).distance(point) == pytest.approx(nearest.fun)


@pytest.mark.parametrize(
    "target",
    [
        vector.Box(0, [0, 0, np.inf]),
        vector.Ball([0.1, 0, 0], 0.1),
        vector.Hull([[-1, -1, 0], [1, 1, 0], [0, 0, 1]]),
    ],
)
def test_the_guarantee_holds_against_an_adaptive_opponent(target):
    # Copying the opponent's mix gives the payoff 0, which is in each target.
    corners = np.random.default_rng(0).normal(size=(4, 3))
    payoffs, horizon = corners[:, None] - corners, 1500
    policy = vector.Approacher(vector.Setting(horizon, payoffs, target), np.random.default_rng(0))
    total = np.zeros(3)
    for _ in range(horizon):
        outcomes = np.einsum("a,ayd->yd", policy.mix(), payoffs)
        payoff = outcomes[np.linalg.norm(total + outcomes, axis=1).argmax()]
        policy.learn(payoff)
        total += payoff
    uniform_play = max(map(target.distance, payoffs.mean(axis=0)))
    assert target.distance(total / horizon) <= policy.guarantee < uniform_play
    assert policy.separation < 1e-6


def test_an_unapproachable_set_is_certified():
    metrics = run(vector.experts(2000, 4, margin=0.25), vector.Approacher)
    assert metrics["separation"] == pytest.approx(0.25)
    assert metrics["distance"] > 0.24


def test_the_distance_is_proportional_to_the_diameter():
    unit, wide = (run(vector.experts(300, 4, scale), vector.Approacher) for scale in (1, 64))
    assert wide["distance"] == pytest.approx(64 * unit["distance"])
    assert unit["distance"] > 0


def test_compiled_equals_interpreted():
    assert run(vector.experts(300, 8), vector.Approacher) == run(vector.experts(300, 8), Plain)


class Fixed:
    def __init__(self, setting, rng, weights):
        self.weights = weights

    def mix(self):
        return self.weights

    def learn(self, payoff):
        pass


def test_given_replies_are_played_in_order():
    opponent = vector.Opponent(4, [[[1], [5]]], vector.Box(0, [0]), replies=[0, 1, 1])
    assert run(opponent, partial(Fixed, weights=[1])) == {"distance": 3}


@pytest.mark.parametrize(
    ("weights", "message"), [([1], "shape"), ([2, -1], "negative"), ([1, 1], "sum to 1")]
)
def test_a_bad_mix_is_an_error(weights, message):
    with pytest.raises(PolicyError, match=f"Fixed, round 1: .*{message}"):
        run(vector.experts(5, 2), partial(Fixed, weights=weights))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vector.Box([1, 0], [2, -1]), r"lower\[1\] must be at most upper"),
        (lambda: vector.Box([0, 0], [1, 1, 1]), "one length"),
        (lambda: vector.Box(0), "must be a vector"),
        (lambda: vector.Opponent(5, np.ones((2, 2, 3)), vector.Box([0, 0])), "shape"),
        (lambda: vector.Opponent(5, [[[1]]], vector.Box([0]), [1]), r"replies\[0\]"),
        (lambda: vector.experts(5, 6), "power of 2"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(InputError, match=message):
        make()
