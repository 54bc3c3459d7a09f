import itertools

import numpy as np
import pytest

from regretlab import InputError, greedy
from regretlab.greedy.offline import bi_greedy_distribution
from regretlab.greedy.stage_games import BI_GREEDY, payoff_matrix


def applications(seed):
    cases = greedy.SmallCases(3)
    return cases.applications(cases.draw(np.random.default_rng(seed)))


def exhaustive_optimum(problem, objective):
    entries = getattr(problem, "grid", np.arange(-1, problem.choices))
    return max(
        objective.value(np.array(x)) for x in itertools.product(entries, repeat=problem.stages)
    )


def expected_bi_greedy_value(problem, objective, prefix=()):
    chosen = np.array([*prefix, *[0] * (problem.stages - len(prefix))])
    if len(prefix) == problem.stages:
        return objective.value(problem.grid[chosen])
    values = np.zeros(problem.probes)
    objective.write_probe_values(values, problem, chosen, len(prefix))
    distribution = bi_greedy_distribution(values)
    assert (distribution @ payoff_matrix(BI_GREEDY, problem.choices, values)).min() > -1e-7
    return sum(
        chance * expected_bi_greedy_value(problem, objective, (*prefix, level))
        for level, chance in enumerate(distribution)
        if chance > 0
    )


@pytest.mark.parametrize("name", applications(0))
def test_greedy_earns_its_share_of_the_brute_force_optimum(name):
    for seed in range(12):
        problem, objective = applications(seed)[name]
        optimum = exhaustive_optimum(problem, objective)
        assert greedy.brute_force(problem, objective).value == pytest.approx(optimum)
        value = greedy.solve(problem, objective, np.random.default_rng(0)).value
        assert value <= optimum + 1e-12
        if problem.game == BI_GREEDY:
            value = expected_bi_greedy_value(problem, objective)
        assert value >= problem.gamma * optimum + problem.surplus(objective.value) - 1e-7


def test_greedy_meets_its_worst_case():
    world = greedy.rows(2**40)
    solution = greedy.solve(world.problem, world.objective)
    assert solution.point.tolist() == [0, 1, 2]
    assert solution.value == pytest.approx(19 / 27) == world.problem.gamma


@pytest.mark.parametrize("levels", [4, 2**30])
def test_the_quick_ways_choose_as_the_probes_do(levels):
    rng = np.random.default_rng(0)
    for rows, columns in ((1, 3), (32, 5), (8, 30)):
        table = rng.integers(levels + 1, size=(rows, columns)) / levels
        facilities, problem = greedy.FacilityLocation(table), greedy.Assortment(columns, 6)
        facilities.focus(rows // 2, rows)
        probed = greedy.solve(problem, greedy.Functions(facilities.value))
        assert greedy.solve(problem, facilities).point.tolist() == probed.point.tolist()

        def revenue(reserves, table=table):
            left = np.where(table >= reserves, table, -1)
            prices = np.maximum(reserves[left.argmax(axis=1)], np.sort(left)[:, -2])
            return np.mean(prices * (left.max(axis=1) >= 0))

        probed = greedy.solve(greedy.Reserves(columns, 8), greedy.Functions(revenue))
        found = greedy.reserves(table, 8)
        assert found.reserves.tolist() == probed.point.tolist()
        assert found.revenue == pytest.approx(rows * probed.value)


def test_bi_greedy_draws_from_its_distribution():
    world, rng = greedy.cut(1), np.random.default_rng(0)
    points = [greedy.solve(world.problem, world.objective, rng).point for _ in range(200)]
    assert np.sum(points, axis=1).tolist() == [1] * 200
    assert np.mean(points, axis=0) == pytest.approx([0.5, 0.5], abs=0.12)


def test_exact_reserves():
    bids = [[1, 1 / 4], [1 / 2, 3 / 4], [1 / 2, 1 / 2]]
    solution = greedy.reserves(bids, 4)
    assert solution.reserves.tolist() == [1, 3 / 4]
    assert solution.revenue == pytest.approx(3 / 2)
    auctions = greedy.Auctions(bids)
    assert 3 * auctions.value(solution.reserves) == pytest.approx(7 / 4)
    assert 3 * auctions.value(np.zeros(2)) == pytest.approx(5 / 4)
    best = greedy.brute_force(greedy.Reserves(2, 4), auctions)
    assert (best.point.tolist(), 3 * best.value) == ([1, 1 / 2], pytest.approx(2))


def test_tied_reserves_go_to_the_lowest():
    # A price of 0.1 sells three times and one of 0.3 once, which rounding must not tell apart.
    assert greedy.reserves([[0.1], [0.1], [0.3]], 10).reserves.tolist() == [0.1]


def test_bad_input():
    with pytest.raises(InputError, match=r"bids\[1, 0\] must be in \[0, 1\], not 12"):
        greedy.reserves([[0.5], [12]], 4)
    with pytest.raises(InputError, match="a column for each item"):
        greedy.solve(greedy.Assortment(3, 1), greedy.Coverage([1, 0]))
    with pytest.raises(InputError, match="limited to 1,000,000"):
        greedy.brute_force(greedy.Subsets(50), greedy.Tents(1))
    for levels in (1, 3):
        with pytest.raises(InputError, match="not submodular"):
            greedy.solve(greedy.Cube(2, levels), greedy.Functions(lambda x: (1 - x[0] - x[1]) ** 2))
