import math
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regretlab
from regretlab import InputError, choice
from regretlab.choice.claims import averaging_trial
from regretlab.choice.claims.instances import NESTED_MODELS
from regretlab.choice.simulate import Cycle
from regretlab.core.errors import PolicyError
from regretlab.jit.rounds import runs_compiled

LIMITS = dict(zip(NESTED_MODELS, [0.81600, 0.56290, 0.64594, 0.61054, 0.56354], strict=True))


def run(instance, model=None, trial=choice.trial, policy=choice.DualAveraging):
    rng = np.random.default_rng(0)
    return trial(
        instance, instance.draw(rng), partial(policy, model=model, temperature=1), rng, rng
    )


def model_named(name, size):
    if name == "probit":
        return choice.Probit()
    return (
        choice.CrossMoment(np.eye(size)) if name == "moments" else choice.nested_example(name, size)
    )


def test_exact_first_steps_of_the_cycle():
    metrics = run(choice.Goods([1, 2, 3, 10], np.diag([1, 0.5])))
    lower = 1 / 3 - metrics["shortfall"]
    assert_allclose(lower, [0, 0.25, 1 / 6, 0.25], atol=1e-12)
    expected = [0.5, 0.384470710684998, 0.393820806843462, 0.348448884862908]
    assert_allclose(lower + metrics["gap"], expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("steps", [1, 2, 51, 1000])
def test_pennies_and_needle_have_closed_forms(steps):
    odd = np.arange(1, steps, 2)
    expected = 3 / steps * (np.tanh(3 / np.sqrt(odd)).sum() + steps % 2)
    assert run(choice.Pennies(steps, 3))["gap"] == pytest.approx(expected, abs=1e-12)
    amount = math.log(16) / 30
    chances = 1 / (1 + 15 * np.exp(-amount * np.sqrt(np.arange(steps))))
    assert run(choice.Needle(steps, 16))["gap"] == pytest.approx(amount * (1 - chances).mean())


@pytest.mark.parametrize("name", [*NESTED_MODELS, "probit", "moments"])
def test_the_gap_lies_between_0_and_its_bounds_at_every_step(name):
    steps = np.arange(1, 60)
    for instance in (choice.Ladder(steps, 4), choice.Needle(steps, 4), choice.Uniform(steps, 4, 9)):
        found = run(instance, model_named(name, 4))
        sharp = found["diameter"] + found["radius"] ** 2 / found["convexity"]
        talk = found["diameter"] + found["largest_entry"] ** 2 / found["talk_convexity"]
        assert (found["gap"] >= found["shortfall"]).all() and (found["shortfall"] >= 0).all()
        assert (found["gap"] * np.sqrt(steps) <= sharp).all() and (sharp <= talk).all()


@pytest.mark.parametrize("size", [4, 8])
@pytest.mark.parametrize("name", NESTED_MODELS)
def test_each_nested_model_attains_the_rate(name, size):
    steps = 2 ** np.arange(10, 19)
    found = run(choice.Ladder(steps, size), choice.nested_example(name, size))
    table = {"n": steps, "value": found["gap"]}
    assert regretlab.check(table, "Theta(1/sqrt(n))").verdict == "tight"
    if size == 8:
        assert found["shortfall_limit"][0] == pytest.approx(LIMITS[name], abs=1e-5)


def test_the_shortfalls_limit_for_the_cross_moment_model():
    found = run(choice.Ladder(10_000, 4), model_named("moments", 4))
    assert found["shortfall_limit"] == pytest.approx(0.38075, abs=1e-5)
    assert 100 * found["shortfall"] == pytest.approx(0.38075, rel=0.01)


def test_the_needles_peak_rises_towards_its_bound():
    results = [run(choice.Needle(10_000, size)) for size in (4, 16, 64)]
    ratios = [each["peak"] / (each["diameter"] + each["largest_entry"] ** 2) for each in results]
    assert ratios == pytest.approx([0.668, 0.727, 0.773], abs=1e-3)


def test_the_printed_bound_of_dual_averaging_is_off_by_one():
    found = run(choice.Goods(2, [[0.2002, -0.2002], [-0.1998, 0.1998]]), trial=averaging_trial)
    values = found["printed_bound"], found["error"], found["bound"]
    # The offset 0.001 is folded into the columns, which lengthens each subgradient by 0.1%.
    expected = 0.0170714 * 1.001**2, 0.0195375, 0.0200004 * 1.001**2
    assert values == pytest.approx(expected, abs=1e-7)
    assert values[0] < values[1] < values[2]


class Interpreted(choice.DualAveraging):
    pass


@pytest.mark.parametrize("name", ["differentiation", "probit", "moments"])
def test_compiled_equals_interpreted(name):
    model, instance = model_named(name, 4), choice.Uniform([10, 200], 4, 7)
    policies = (choice.DualAveraging, Interpreted)
    cycles = [Cycle(np.eye(4), policy(choice.Setting(4), model=model)) for policy in policies]
    assert [*map(runs_compiled, cycles)] == [True, False]
    compiled, interpreted = (run(instance, model, policy=policy)["gap"] for policy in policies)
    assert compiled.tolist() == interpreted.tolist()


class Fixed:
    def __init__(self, point):
        self.point = lambda: point

    def learn(self, gradient):
        pass


@pytest.mark.parametrize(
    ("point", "message"),
    [([0.5, 0.6], "simplex"), ([1.5, -0.5], "simplex"), ([np.nan, 1], "NaN"), ([1.0], "shape")],
)
def test_a_wrong_point_is_an_error(point, message):
    with pytest.raises(PolicyError, match=f"Fixed, round 1: .*{message}"):
        choice.consume(np.eye(2), policy=Fixed(point))


@pytest.mark.parametrize("gradient", [[1.0], [0, np.nan], [np.inf, 0]])
def test_a_wrong_gradient_changes_nothing(gradient):
    policy = choice.DualAveraging(choice.Setting(2))
    with pytest.raises(InputError, match="gradient must"):
        policy.learn(gradient)
    assert policy.point().tolist() == [0.5, 0.5]
