import numpy as np
import pytest

from regretlab import InputError, compiled, greedy
from regretlab.greedy.certificates import least_certificate_slack
from regretlab.greedy.claims.counterexample import Equality
from regretlab.jit.rounds import runs_compiled

CASES = greedy.SmallCases(4)
APPLICATIONS = CASES.applications(CASES.draw(np.random.default_rng(0)))


def check_problem(problem, draw_objective, sequences):
    return greedy.check_problem(problem, draw_objective, sequences, np.random.default_rng(0))


def drawer(name):
    return lambda rng: CASES.applications(CASES.draw(rng))[name][1]


class OnePerShelf(greedy.Problem):
    """A user's problem: one of two items on each of two shelves."""

    def __init__(self, gamma=0.5):
        super().__init__(stages=2, choices=2, gamma=gamma, delta=0.5)

    def probe(self, chosen, stage, index):
        return [index, -1] if stage == 0 else [chosen[0], 2 + index]

    def finish(self, chosen, heads):
        return [chosen[0], 2 + chosen[1]]

    def is_feasible(self, point):
        return point[0] in (0, 1) and point[1] in (-1, 2, 3)


@pytest.mark.parametrize("name", APPLICATIONS)
def test_every_application_passes(name):
    assert check_problem(APPLICATIONS[name][0], drawer(name), sequences=10).failures == []


@pytest.mark.parametrize("world", [greedy.solo(1, 2), greedy.modular(1, 2)])
def test_the_certificate_has_no_slack_to_spare(world):
    slack = least_certificate_slack(world.problem, world.objective, np.random.default_rng(0))
    assert slack == pytest.approx(0, abs=1e-12)


def test_matching_survives_local_errors_but_not_a_sequence():
    assert greedy.solve(greedy.Matching(), Equality()).value == 1
    assert check_problem(greedy.Matching(), lambda rng: Equality(1), 5).failures == []
    (failure,) = check_problem(greedy.Matching(), lambda rng: Equality(6), 5).failures
    assert "not extended robust" in failure


def test_a_users_problem_passes_and_a_boast_does_not():
    assert check_problem(OnePerShelf(), drawer("coverage"), 20).failures == []
    boast = check_problem(OnePerShelf(gamma=0.9), drawer("coverage"), 20)
    assert boast.certificate_slack < -0.1


def test_a_probe_that_looks_ahead_is_caught():
    class Peeking(OnePerShelf):
        def probe(self, chosen, stage, index):
            return [index, 2 + chosen[1]] if stage == 0 else super().probe(chosen, stage, index)

    assert check_problem(Peeking(), drawer("facility_location"), 10).estimator_bias > 0.01


def test_a_supermodular_objective_is_caught():
    check = check_problem(greedy.Subsets(2), lambda rng: greedy.Functions(np.prod), 5)
    assert any("not submodular" in failure for failure in check.failures)


@pytest.mark.parametrize(
    ("policy", "horizon"), [(greedy.OnlineGreedy, 400), (greedy.BanditGreedy, 4000)]
)
def test_a_users_problem_gets_both_online_forms(policy, horizon):
    objective = greedy.Functions(lambda point: (1 in point) / 2 + (2 in point) / 2)
    world = greedy.Arrivals(OnePerShelf(), objective, horizon)
    history = greedy.replay(world, policy(world.setting, np.random.default_rng(0)))
    assert history.rewards[horizon // 2 :].mean() > 0.85


def test_an_infeasible_probe_is_blamed_on_the_problem():
    class Stray(OnePerShelf):
        def probe(self, chosen, stage, index):
            return [5, 5]

    world = greedy.Arrivals(Stray(), greedy.Functions(lambda point: 0), 100)
    with pytest.raises(InputError, match=r"probe .* not feasible"):
        greedy.solve(world.problem, world.objective)
    for kind in (greedy.OnlineGreedy, greedy.BanditGreedy):
        with pytest.raises(InputError, match=r"probe .* not feasible"):
            greedy.replay(world, kind(world.setting, np.random.default_rng(0)))


def test_a_users_problem_can_be_compiled():
    class Pair(greedy.Problem):
        def probe(self, chosen, stage, index):
            return np.array([chosen[0] if stage else index, index])

        def is_feasible(self, point):
            return point.min() >= 0 and point.max() < self.choices

    points = []
    for kind in (Pair, compiled(type("CompiledPair", (Pair,), {}))):
        world = greedy.Arrivals(kind(2, 4), drawer("logit_share")(np.random.default_rng(0)), 50)
        policy = greedy.OnlineGreedy(world.setting, np.random.default_rng(0))
        assert runs_compiled(policy) == (kind is not Pair)
        points.append(greedy.replay(world, policy).points)
    assert (points[0] == points[1]).all()
