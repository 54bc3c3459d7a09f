"""Labelled, sparse and rounded input gives what plain arrays give."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from regretlab import InputError, choice, fisher, games, greedy, olp

ROWS, COLUMNS = list("abc"), list("xy")
TABLE = pd.DataFrame([[1.0, 4], [3, 1], [2, 2.5]], ROWS, COLUMNS)
OTHER = pd.DataFrame([[2.0, 0], [1, 5], [3, 1]], ROWS, COLUMNS)
DOWN, ACROSS = pd.Series([0.2, 0.3, 0.5], ROWS), pd.Series([0.9, 0.1], COLUMNS)

CALLS = {
    "olp": (lambda *given: olp.solve(*given).value, DOWN, TABLE, ACROSS),
    "olp-bandits": (lambda *given: olp.bandits.best_mix(*given, 1).value, DOWN, TABLE, ACROSS),
    "fisher": (lambda *given: fisher.equilibrium(*given).welfare, TABLE, DOWN, ACROSS),
    "fisher-types": (
        lambda table, budgets, chances, supply: fisher.log_coefficient(
            fisher.Types(table, budgets, chances), supply
        ),
        *(TABLE, DOWN, DOWN, ACROSS),
    ),
    "games-nash": (games.nash_gap, TABLE, OTHER, DOWN, ACROSS),
    "games-correlated": (lambda *both: games.correlated_equilibrium(*both).welfare, TABLE, OTHER),
    "games-liquid": (games.liquid_optimum, TABLE, 9 * DOWN),
    "choice": (lambda *given: choice.consume(*given, steps=50).utility, TABLE, DOWN, ACROSS),
}


@pytest.mark.parametrize("name", CALLS)
def test_labels_are_aligned_or_refused_and_sparse_tables_are_read(name):
    call, *given = CALLS[name]
    expected = pytest.approx(call(*(each.to_numpy() for each in given)))
    for place, argument in enumerate(given):
        before, after = given[:place], given[place + 1 :]
        assert call(*before, argument.iloc[::-1], *after) == expected
        with pytest.raises(InputError, match=r"labels of the .* do not match"):
            call(*before, argument.rename(index=str.upper), *after)
    for kind in (sparse.csr_array, sparse.coo_matrix):
        assert call(*(kind(each) if each.ndim == 2 else each for each in given)) == expected


def test_olp_stock_is_matched_by_name_offline_and_by_hand():
    usage = pd.DataFrame({"steel": [1, 1], "hours": [9, 9]})
    stock = pd.Series({"hours": 18, "steel": 2})
    assert olp.solve([5, 4], usage, stock).value == pytest.approx(9)
    seller = olp.StaticPrices(olp.Setting(2, stock), None)
    assert seller.accept(5, usage.iloc[0]) and seller.stock.tolist() == [9, 1]
    with pytest.raises(InputError, match="prices has labels"):
        olp.StaticPrices(olp.Setting(2, [2, 18]), None, prices=stock)


def test_a_sparse_table_for_greedy_is_read_unless_it_is_huge():
    likes = np.array([[0, 0, 1, 1, 0], [0, 0, 1, 0, 1], [0, 1, 0, 0, 0]])
    found = greedy.solve(greedy.Assortment(5, 4), greedy.Coverage(sparse.csr_array(likes)))
    assert found.value == 1 and found.point.tolist() == [2, 1, 0, 3]
    found = greedy.solve(greedy.Ranking(2, 3), greedy.Coverage(likes[:, :2]))
    assert found.point.tolist() == [1, 0, -1]
    with pytest.raises(InputError, match="with its zeros"):
        greedy.Coverage(sparse.coo_array((10**6, 10**6)))


@pytest.mark.parametrize("size", [3, 7, 700])
def test_probabilities_printed_to_8_decimals_are_accepted(size):
    printed, table = np.full(size, 1 / size).round(8), np.ones((size, 2))
    assert games.nash_gap(table, table, printed, [1, 0]) == pytest.approx(0)
    market = fisher.FiniteTypes(5, fisher.Types(table, np.ones(size), printed))
    assert market.probabilities.sum() == pytest.approx(1, abs=1e-13)
    assert greedy.Browsing([1, 0], printed).reach.max() <= 1 + 1e-13
    assert choice.multinomial_logit(size).inverse_demand(printed).std() < 1e-12
    with pytest.raises(InputError, match="sum to 1"):
        games.nash_gap(table, table, 1.001 * printed, [1, 0])
