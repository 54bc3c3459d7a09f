import csv
import os
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

from regretlab import InputError, olp
from regretlab.core.errors import SolverError
from regretlab.core.programs import Corner
from regretlab.olp import offline
from regretlab.olp.solver.program import empty_program, store
from regretlab.olp.solver.scarce_simplex import solve_on_scarce
from regretlab.olp.solver.simplex import settle, write_shares


def highs_value(rewards, usage, stock):
    orders, options, resources = usage.shape
    one_each = sparse.kron(sparse.eye(orders), np.ones((1, options)))
    rows = sparse.vstack([sparse.csr_array(usage.reshape(-1, resources).T), one_each])
    return -linprog(-rewards.ravel(), rows, np.r_[stock, np.ones(orders)]).fun


def awkward_orders(rng, kind, orders, options, resources):
    shape = (orders, options, resources)
    rewards, usage = rng.random(shape[:2]), rng.random(shape)
    stock = orders * rng.uniform(0, 0.4, resources)
    if kind == "signed":
        rewards, usage = rng.normal(0.3, 1, shape[:2]), rng.normal(0.3, 1, shape)
    elif kind == "whole":
        rewards, usage, stock = np.floor(4 * rewards), np.floor(3 * usage), np.floor(stock)
    elif kind == "whole and signed":
        rewards, usage, stock = np.floor(3 * rewards) - 1, np.floor(3 * usage) - 1, stock // 8
    elif kind == "tied":
        rewards = usage.sum(axis=2)
    elif kind == "sparse":
        usage, stock = usage * (rng.random(shape) < 0.2), stock / 5 * (rng.random(resources) < 0.8)
    elif kind == "repeated":
        rows = rng.integers(min(orders, 5), size=orders)
        rewards, usage = rewards[rows], usage[rows]
        usage[..., -1], stock[-1] = usage[..., 0], stock[0]
    elif kind == "skewed":
        rewards, usage = rng.lognormal(0, 3, shape[:2]), rng.lognormal(0, 3, shape)
    elif kind == "sorted":
        rewards = np.sort(rewards, axis=0)
    return rewards, usage, stock


KINDS = ["plain", "signed", "whole", "whole and signed", "tied", "sparse", "repeated", "skewed"]


def test_the_six_orders():
    usage = [(1, 2), (2, 1), (1, 1), (3, 1), (1, 3), (2, 2)]
    found = olp.solve([5, 4, 3.5, 6, 4.5, 7], usage, [5, 4.5])
    assert found.value == pytest.approx(16, rel=1e-12)
    assert found.prices == pytest.approx([1.4, 1.8], rel=1e-9)
    assert found.accepted == pytest.approx([0.5, 0, 1, 0.5, 0, 1])


def test_the_published_optima_of_chu_and_beasley():
    folder = Path(os.environ.get("REGRETLAB_DATA", "missing"))
    if not (folder / "mknapcb1.txt").exists():
        pytest.skip("REGRETLAB_DATA does not name a folder with mknapcb1.txt")
    numbers = np.array((folder / "mknapcb1.txt").read_text().split(), float)
    with (folder / "mknapcb1-optima.csv").open() as file:
        published = [float(row["lp_optimum"]) for row in csv.DictReader(file)]
    values = [
        olp.solve(problem[3:103], problem[103:603].reshape(5, 100).T, problem[603:]).value
        for problem in numbers[1:].reshape(30, -1)
    ]
    assert values == pytest.approx(published, rel=1e-9)


@pytest.mark.parametrize("kind", [*KINDS, "sorted"])
def test_it_agrees_with_highs(kind):
    rng = np.random.default_rng(1)
    small = [(rng.integers(1, 80), rng.choice([1, 1, 2, 5]), rng.integers(1, 9)) for _ in range(30)]
    for shape in [*small, (2500, 1, 5), (300, 3, 20), (5, 1, 40)]:
        rewards, usage, stock = awkward_orders(rng, kind, *shape)
        found = olp.solve(rewards, usage, stock)
        assert found.value == pytest.approx(highs_value(rewards, usage, stock), rel=1e-7, abs=1e-7)
        assert found.accepted.min() >= 0
        assert found.accepted.sum(axis=1).max() <= 1 + 1e-9
        assert (np.einsum("tj,tji->i", found.accepted, usage) <= stock * (1 + 1e-9) + 1e-8).all()
        dual = stock @ found.prices + (rewards - usage @ found.prices).max(axis=1, initial=0).sum()
        assert dual == pytest.approx(found.value, rel=1e-8, abs=1e-8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("options", [1, 3])
def test_solving_again_with_more_orders_and_another_stock(kind, options):
    rng = np.random.default_rng(2)
    rewards, usage, stock = awkward_orders(rng, kind, 1200, options, 4)
    program = empty_program(*usage.shape, 1e-9)
    store(program, 0, rewards, usage)
    for count in range(1, 1201):
        now = stock * rng.uniform(0.98, 1.02, 4) * count / 1200
        settle(program, count, now, 1.0, count == 1)
        if count % 400 == 0:
            shares = np.empty((count, options))
            write_shares(program, 0, shares)
            expected = highs_value(rewards[:count], usage[:count], now)
            assert (shares * rewards[:count]).sum() == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize(("seed", "kind"), [(42, "whole and signed"), (147, "skewed")])
def test_stocks_of_zero_with_rewards_of_zero_or_with_huge_orders(seed, kind):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        rewards, usage, stock = awkward_orders(rng, kind, 400, 2, 17)
        found = olp.solve(rewards, usage, stock * (rng.random(17) < 0.7) / 1000)
        assert found.gap <= 1e-9 * (found.value + rewards.max())


def test_an_order_far_too_large_for_the_stock_does_not_blur_the_others():
    found = olp.solve([3, 2, 1, 1], [[1], [1], [1], [1e10]], [1.9999])
    assert found.accepted == pytest.approx([1, 0.9999, 0, 0], abs=1e-12)


def test_units_do_not_matter():
    rewards, usage, stock = awkward_orders(np.random.default_rng(3), "plain", 5000, 1, 4)
    units = np.array([1e-9, 1, 1e4, 1e12])
    plain, scaled = (
        olp.solve(rewards, usage, stock),
        olp.solve(1e8 * rewards, usage * units, stock * units),
    )
    assert scaled.accepted == pytest.approx(plain.accepted, abs=1e-8)
    assert scaled.prices * units == pytest.approx(1e8 * plain.prices)


def test_coupons_against_the_sorted_segments_of_the_hulls():
    market = olp.Coupons(3000)
    drawn = market.draw(np.random.default_rng(4))
    # The values are concave in the cost, so every coupon lies on its user's hull.
    gains = np.diff(market.arrivals(drawn).rewards, prepend=0).ravel()
    costs = np.tile([1, 1, 1, 2], 3000)
    ranked = np.argsort(-gains / costs)
    value = np.interp(3000, costs[ranked].cumsum(), gains[ranked].cumsum())
    assert drawn["optimum"] == pytest.approx(value, rel=1e-10)


@pytest.mark.parametrize("wrong", [0.0, 1.0])
def test_a_wrong_answer_is_never_returned(monkeypatch, wrong):
    monkeypatch.setattr(offline, "write_shares", lambda program, first, shares: shares.fill(wrong))
    assert olp.solve([1, 2], [[1], [1]], [1]).value == 2
    monkeypatch.setattr(offline, "minimise", lambda *_, **__: None)
    assert olp.solve([1, 2], [[1], [1]], [1]).value == 2
    monkeypatch.setattr(offline, "MOST_COEFFICIENTS", 0)
    with pytest.raises(SolverError, match="not accurate"):
        olp.solve([1, 2], [[1], [1]], [1])


@pytest.mark.parametrize(
    ("rewards", "usage", "stock", "message"),
    [
        ([1, np.nan], [[1], [1]], [1], r"rewards\[1\] must be finite"),
        ([1, 2], [[1, 1], [1, np.inf]], [1, 1], r"usage\[1, 1\] must be finite"),
        ([1, 2], [[1, 1], [1, 1]], [1, -1], r"stock\[1\] must be non-negative"),
        ([1, 2, 3], [[1], [1]], [1], r"usage must have shape \(3, any\), not \(2, 1\)"),
        ([1, 2], [[1], [1]], [1, 1], r"stock must have shape \(1,\)"),
        ([[1, 2], [1]], [[1], [1]], [1], "rewards must have the same number of options"),
        (["a"], [[1]], [1], "rewards must be an array of numbers"),
        ([], [], [1], "rewards is empty"),
        ([1], np.ones((1, 1001)), np.ones(1001), "resources is 1,001, above the limit"),
    ],
)
def test_bad_input_is_named(rewards, usage, stock, message):
    with pytest.raises(InputError, match=message):
        olp.solve(rewards, usage, stock)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("options", [1, 3])
def test_each_solver_for_many_resources_agrees_with_highs(kind, options, monkeypatch):
    rewards, usage, stock = awkward_orders(np.random.default_rng(4), kind, 40, options, 120)
    expected = 1e5 * highs_value(rewards, usage, stock)
    units = np.logspace(-6, 6, 120)
    for name in ("solve_on_scarce", "solve_from_inside", "_by_highs", "_by_screening"):
        found = olp.solve(1e5 * rewards, usage * units, stock * units)
        assert found.value == pytest.approx(expected, rel=1e-8, abs=1e-5)
        monkeypatch.setattr(offline, name, give_up)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_the_simplex_on_scarce_resources_alone_finds_a_corner(kind, form):
    rng = np.random.default_rng(5)
    for _ in range(8):
        shape = rng.integers(1, 60), rng.choice([1, 1, 3]), rng.integers(1, 70)
        rewards, usage, stock = awkward_orders(rng, kind, *shape)
        prices, shares = solve_on_scarce(rewards, form(usage.reshape(-1, len(stock))), stock)
        best = pytest.approx(highs_value(rewards, usage, stock), rel=1e-8, abs=1e-8)
        assert (shares * rewards).sum() == best
        assert stock @ prices + (rewards - usage @ prices).max(axis=1, initial=0).sum() == best
        assert (np.einsum("tj,tji->i", shares, usage) <= stock * (1 + 1e-9) + 1e-9).all()
        assert min(shares.min(), prices.min(), 1 + 1e-9 - shares.sum(axis=1).max()) >= 0
        assert ((shares > 0) & (shares < 1)).any(axis=1).sum() <= len(stock)


def test_a_wide_sparse_table_gives_the_answer_of_the_whole_one(monkeypatch):
    rng = np.random.default_rng(6)
    rewards, usage = rng.random((50, 2)), sparse.random_array((100, 400), density=0.02, rng=rng)
    whole, stock = usage.toarray().reshape(50, 2, 400), usage.sum(axis=0) / 3
    monkeypatch.setattr(offline, "_by_highs", None)
    found = olp.solve(rewards, usage, stock)
    assert found.value == pytest.approx(highs_value(rewards, whole, stock), rel=1e-9)
    assert found.accepted == pytest.approx(olp.solve(rewards, whole, stock).accepted)


@pytest.mark.parametrize("kind", KINDS)
def test_a_guessed_corner_leads_to_the_optimum(kind):
    rng = np.random.default_rng(7)
    for _ in range(6):
        rewards, usage, stock = awkward_orders(
            rng, kind, rng.integers(1, 60), 1, rng.integers(1, 20)
        )
        prices, shares = offline._by_highs("simplex", rewards, usage, stock, guesses=True)
        best = pytest.approx(highs_value(rewards, usage, stock), rel=1e-8, abs=1e-8)
        assert (shares * rewards).sum() == best
        assert stock @ prices + (rewards - usage @ prices).max(axis=1, initial=0).sum() == best


@pytest.mark.parametrize("is_tied", [False, True])
def test_only_a_good_guess_finishes_a_sparse_program_within_its_pivots(is_tied, monkeypatch):
    rng = np.random.default_rng(8)
    rewards, usage = rng.random(3000), sparse.random_array((3000, 700), density=0.005, rng=rng)
    if is_tied:
        rewards, usage.data = np.ceil(3 * rewards), np.ceil(3 * usage.data)
    stock = usage.sum(axis=0) / 3
    best = pytest.approx(-linprog(-rewards, usage.T, stock, bounds=(0, 1)).fun, rel=1e-9)
    monkeypatch.setattr(offline, "solve_from_inside", give_up)
    with monkeypatch.context() as no_other_way:
        no_other_way.setattr(offline, "METHODS", ())
        assert olp.solve(rewards, usage, stock).value == best
        nothing_taken = Corner(np.arange(3700) >= 3000, np.zeros(3000, bool))
        monkeypatch.setattr(offline, "guess_corner", lambda *_: nothing_taken)
        with pytest.raises(SolverError):
            olp.solve(rewards, usage, stock)
    assert olp.solve(rewards, usage, stock).value == best


def give_up(*_):
    raise SolverError("it gave up")


@pytest.mark.parametrize("kind", ["plain", "signed", "whole", "tied", "sparse", "all tied"])
@pytest.mark.parametrize("shape", [(150, 1, 300), (100, 3, 150), (700, 1, 110)])
def test_the_interior_point_method_alone_finds_a_corner(kind, shape, monkeypatch):
    rng = np.random.default_rng(0)
    rewards, usage, _ = awkward_orders(rng, kind, *shape)
    if kind == "all tied":
        usage = np.eye(shape[2])[rng.integers(9, size=shape[:2])]
        rewards = np.ones(shape[:2])
    rewards[::7, -1] = usage[::7, -1] = 0
    stock = abs(usage).sum(axis=(0, 1)) / shape[1] * rng.uniform(0.15, 0.25, shape[2])
    monkeypatch.setattr(offline, "_by_highs", None)
    monkeypatch.setattr(offline, "solve_on_scarce", give_up)
    monkeypatch.setattr(offline, "_suits_interior", lambda rows: True)
    monkeypatch.setattr(offline, "_FEW_USES", 0)
    found = olp.solve(rewards, usage, stock)
    assert found.value == pytest.approx(highs_value(rewards, usage, stock), rel=1e-9)
    assert ((found.accepted > 0) & (found.accepted < 1)).any(axis=1).sum() <= len(stock)
    is_left = np.einsum("tj,tji->i", found.accepted, usage) < stock * (1 - 1e-6)
    assert not found.prices[is_left].any()


def test_the_interior_point_method_alone_solves_a_large_market_of_ads(monkeypatch):
    rng = np.random.default_rng(0)
    bidders = np.argsort(rng.random((2000, 100)), axis=1)[:, :5]
    bids = rng.lognormal(0, 0.6, (2000, 5)) * rng.lognormal(0, 0.3, 100)[bidders]
    asked = rng.integers(2000, size=24_000)
    bidders, bids, budgets = bidders[asked], bids[asked], 400 * rng.lognormal(0, 0.5, 100)
    usage = sparse.csr_array((bids.ravel(), (np.arange(bids.size), bidders.ravel())))
    monkeypatch.setattr(offline, "_by_highs", None)
    found = olp.solve(bids, usage, budgets)
    spent = np.bincount(bidders.ravel(), (bids * found.accepted).ravel())
    surpluses = (bids * (1 - found.prices[bidders])).max(axis=1, initial=0)
    assert (spent <= budgets * (1 + 1e-9)).all()
    assert spent.sum() == pytest.approx(budgets @ found.prices + surpluses.sum(), rel=1e-9)
