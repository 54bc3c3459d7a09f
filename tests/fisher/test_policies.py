import itertools
from functools import partial

import numpy as np
import pytest
from numpy.random import default_rng

from regretlab.core.errors import FailedRunError, InputError
from regretlab.fisher import (
    TYPES,
    AdaptiveEquilibrium,
    ExpectedEquilibrium,
    FiniteTypes,
    Recorded,
    RevealedPreference,
    SampleResolve,
    Setting,
    StaticPrices,
    Types,
    Uniform,
    equilibrium,
    sell,
)
from regretlab.fisher.instances import Arrivals, hindsight
from regretlab.fisher.simulate import Sales
from regretlab.jit.rounds import play


def history_of(market, start, seed=0, **parameters):
    return sell(market, start(market.setting, None, **parameters), default_rng(seed))


def over_all_two_type_sequences(start, horizon):
    setting = FiniteTypes(horizon, "two-type").setting
    regrets, violations = [], []
    for rows in itertools.product([0, 1], repeat=horizon):
        arrivals = Arrivals(np.eye(2), np.ones(2), np.array(rows), follow_advice=True)
        sales = Sales(arrivals, start(setting, None))
        play(sales, horizon)
        regrets.append(hindsight(arrivals, setting.capacities)[0] - sales.welfare)
        violations.append(np.maximum(sales.sold - horizon, 0))
    return np.mean(regrets), np.linalg.norm(np.mean(violations, axis=0))


@pytest.mark.parametrize(
    ("start", "horizon", "expected"),
    [
        (ExpectedEquilibrium, 10, (-0.530267706728, 1.74014559433)),
        (partial(AdaptiveEquilibrium, band=0.45), 4, (-0.447939867307, 0.942809041582)),
        (partial(AdaptiveEquilibrium, band=0.45), 8, (-0.330032210092, 1.33875025683)),
    ],
)
def test_exact_expectations_on_two_types(start, horizon, expected):
    assert over_all_two_type_sequences(start, horizon) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("name", "prices"),
    [("tied", [0.5, 0.5]), ("tied-budgets", [1.25, 1.25]), ("split", [0.5, 0.5, 0.75])],
)
def test_expected_prices_sell_the_supply_on_average(name, prices):
    setting = FiniteTypes(100, name).setting
    for policy, factor in [
        (AdaptiveEquilibrium(setting, None), 1),
        (ExpectedEquilibrium(setting, None, markup=0.25), 1.25),
    ]:
        assert policy.price() == pytest.approx(factor * np.array(prices))
        chances = TYPES[name].probabilities
        demand = sum(chance * policy.recommend(kind) for kind, chance in enumerate(chances))
        assert demand == pytest.approx(1 / factor)


@pytest.mark.parametrize("seed", range(12))
def test_adaptive_prices_equal_a_fresh_solve_at_every_arrival(seed):
    rng = default_rng(seed)
    utilities = rng.integers(0, 4, (8, 5)) if seed % 2 else rng.random((8, 5))
    utilities[:, 0] += 1
    utilities[:, 4] = 0
    budgets, chances, supply = 1 + rng.random(8), rng.dirichlet(np.ones(8)), 1 + rng.random(5)
    market = FiniteTypes(120, Types(utilities, budgets, chances), supply)
    history = history_of(market, AdaptiveEquilibrium, seed)
    stock, is_in_band = 120 * supply, True
    for arrival, (prices, bundle) in enumerate(zip(history.prices, history.bundles, strict=True)):
        left = stock / (120 - arrival)
        is_in_band &= (np.abs(left / supply - 1)[:4] <= 0.5).all()
        expected = equilibrium(utilities, chances * budgets, left if is_in_band else supply)
        assert prices[:4] == pytest.approx(expected.prices[:4], rel=1e-10)
        stock -= bundle
    assert (history.prices > 0).all()


def test_advice_on_ties_decides_whether_violation_is_bounded():
    followed, ignored = (
        history_of(FiniteTypes(4000, "split", follow_advice=follows), AdaptiveEquilibrium).score
        for follows in (True, False)
    )
    assert followed.violation.max() < 30
    assert ignored.violation.max() == pytest.approx(2000, rel=0.15)


def test_a_revealed_preference_trace():
    market = Recorded([[2, 1], [1, 1], [1, 3]], [2, 1, 1], [3, 3])
    policy = RevealedPreference(market.setting, None, prices=1, step=3**0.5 / 4, guarded=False)
    assert sell(market, policy).bundles == pytest.approx(np.array([[2, 0], [0, 4 / 3], [0, 6 / 5]]))
    assert policy.price() == pytest.approx([3 / 4, 53 / 60])


def test_unguarded_excess_is_the_change_of_price_over_the_step():
    market = Uniform(2500)
    policy = RevealedPreference(market.setting, None, prices=17 / 300, step=0.01, guarded=False)
    excess = sell(market, policy, default_rng(0)).bundles.sum(axis=0) - market.setting.capacities
    assert excess == pytest.approx((policy.price() - 17 / 300) / (0.01 / 50))


def test_revealed_regret_on_two_types_is_half_the_step_times_root_n():
    market = FiniteTypes(25_600, "two-type")
    regrets = [
        history_of(market, RevealedPreference, seed, step=1, guarded=False).score.regret
        for seed in range(20)
    ]
    assert np.mean(regrets) / 160 == pytest.approx(0.5, abs=0.04)


def test_a_long_step_fails_only_without_the_guard():
    with pytest.raises(FailedRunError, match="RevealedPreference, round 2: a price fell to zero"):
        history_of(Uniform(100), RevealedPreference, step=1, guarded=False)
    assert (history_of(Uniform(100), RevealedPreference, step=1).prices > 0).all()


def test_a_price_that_is_zero_up_to_rounding_fails():
    policy = RevealedPreference(Setting(100, [100], 1), None, step=1, guarded=False)
    for _ in range(10):
        policy.learn([0])
    assert 0 < policy.unguarded[0] < 1e-15
    with pytest.raises(FailedRunError):
        policy.price()


def awkward_market(seed, horizon):
    """Goods of unlike scales, one that is rarely wanted, and one that never is."""
    rng = default_rng(seed)
    utilities = rng.uniform(5, 10, (horizon, 6)) * 10 ** rng.uniform(-2, 2, 6)
    utilities *= rng.random((horizon, 6)) < [1, 0.5, 0.2, 0.05, 0.01, 0]
    return utilities, 1e4 * rng.lognormal(0, 1, horizon), horizon * 10 ** rng.uniform(0, 4, 6)


@pytest.mark.parametrize("seed", range(5))
def test_default_revealed_preference_is_safe_on_awkward_data(seed):
    _, budgets, capacities = market = awkward_market(seed, 40_000)
    history = history_of(Recorded(*market), RevealedPreference)
    assert (history.prices > 0).all()
    assert history.score.adjusted_regret < 0.03 * budgets.sum()
    assert (history.score.violation < 0.1 * capacities).all()


@pytest.mark.parametrize("start", [StaticPrices, RevealedPreference, SampleResolve])
def test_default_decisions_do_not_depend_on_units(start):
    utilities, budgets, capacities = awkward_market(0, 500)
    units = 2.0 ** np.array([-20, 0, 3, 10, 30, -5])
    plain = history_of(Recorded(utilities, budgets, capacities), start)
    scaled = history_of(Recorded(utilities / units, 1e6 * budgets, capacities * units), start)
    assert scaled.bundles / units == pytest.approx(plain.bundles, rel=1e-9)


@pytest.mark.parametrize(
    ("parameters", "solves"),
    [({}, [8, 16, 32, 64]), ({"first_solve": 1, "growth": 1}, range(1, 100))],
)
def test_sample_prices_are_the_equilibrium_of_the_buyers_so_far(parameters, solves):
    rng = default_rng(0)
    utilities, budgets, supply = rng.random((100, 4)), 1 + rng.random(100), 1 + rng.random(4)
    market = Recorded(utilities, budgets, 100 * supply)
    history = history_of(market, SampleResolve, guarded=False, **parameters)
    expected = budgets.mean() / (4 * supply)
    for seen, prices in enumerate(history.prices):
        if seen in solves:
            expected = equilibrium(utilities[:seen], budgets[:seen], seen * supply).prices
        assert prices == pytest.approx(expected, rel=1e-10)


def test_the_sample_guard_stops_a_giveaway():
    market = Recorded([[1, 1e-9, 0]] * 8 + [[1, 1, 1]] * 8, np.ones(16), [16, 16, 16])
    assert history_of(market, SampleResolve, guarded=False).score.violation.max() > 1e9
    assert history_of(market, SampleResolve).prices[-1] == pytest.approx([1, 1 / 24, 1 / 3])


SETTING = Setting(10, [10, 10], 1.0, TYPES["tied"])


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: StaticPrices(SETTING, None, prices=[1, 0]), r"prices\[1\] must be positive"),
        (lambda: StaticPrices(Setting(10, [1, np.nan], 1), None), r"capacities\[1\] must be"),
        (lambda: StaticPrices(Setting(10, [1, 1], 0), None), "mean_budget must be positive"),
        (lambda: ExpectedEquilibrium(SETTING, None, markup=-1), "markup must be above"),
        (lambda: AdaptiveEquilibrium(SETTING, None, band=1), "band must be below 1"),
        (lambda: AdaptiveEquilibrium(Setting(10, [1, 1], 1), None), "setting.types is None"),
        (lambda: AdaptiveEquilibrium(SETTING, None).recommend(3), "kind must be"),
        (lambda: AdaptiveEquilibrium(SETTING, None).learn([1]), "one quantity for each good"),
        (lambda: RevealedPreference(SETTING, None, step=-1), "step must be non-negative"),
        (lambda: SampleResolve(SETTING, None, growth=0.5), "growth must be at least 1"),
        (lambda: SampleResolve(SETTING, None).observe([0, 0], 1), "all zero"),
        (lambda: SampleResolve(SETTING, None).observe([1, 0], -1), "budget must be"),
    ],
)
def test_bad_input(act, message):
    with pytest.raises(InputError, match=message):
        act()


@pytest.mark.parametrize("start", [AdaptiveEquilibrium, RevealedPreference])
def test_a_refused_bundle_changes_nothing(start):
    policy, untouched = start(SETTING, None), start(SETTING, None)
    with pytest.raises(InputError, match="finite"):
        policy.learn([5, np.nan])
    for each in (policy, untouched):
        each.learn([2, 0])
    assert (policy.price() == untouched.price()).all()
