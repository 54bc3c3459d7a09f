import itertools

import numpy as np
import pytest

from regretlab import InputError, greedy
from regretlab.greedy.stage_games import payoff_matrix

RNG = np.random.default_rng(0)
TABLE = RNG.random((7, 4))
PATIENCE = RNG.dirichlet(np.ones(3), 7)
BIDS = RNG.integers(11, size=(60, 3)) / 10


def eager_revenue(bids, reserves):
    left = sorted((-bid, bidder) for bidder, bid in enumerate(bids) if bid >= reserves[bidder])
    if not left:
        return 0
    return max(reserves[left[0][1]], -left[1][0] if len(left) > 1 else 0)


def best(items):
    return TABLE[:, [item for item in items if item >= 0]].max(axis=1, initial=0)


def test_lists_are_valued_as_defined():
    for point in map(np.array, itertools.product(range(-1, 4), repeat=3)):
        attraction = 3 * TABLE[:, sorted(set(point) - {-1})].sum(axis=1)
        seen = sum(PATIENCE[:, stop] * best(point[: stop + 1]) for stop in range(3))
        assert greedy.FacilityLocation(TABLE).value(point) == pytest.approx(best(point).mean())
        assert greedy.Coverage(TABLE > 0.5).value(point) == pytest.approx(
            np.mean(best(point) > 0.5)
        )
        assert greedy.LogitShare(3 * TABLE).value(point) == pytest.approx(
            np.mean(attraction / (1 + attraction))
        )
        assert greedy.Browsing(TABLE, PATIENCE).value(point) == pytest.approx(seen.mean())


def test_auctions_are_eager_and_keep_a_bid_equal_to_its_reserve():
    for reserves in np.random.default_rng(1).integers(11, size=(50, 3)) / 10:
        expected = np.mean([eager_revenue(bids, reserves) for bids in BIDS])
        assert greedy.Auctions(BIDS).value(reserves) == pytest.approx(expected)


def test_exact_reserve_gains():
    auctions = greedy.Auctions([[1, 1 / 4], [1 / 2, 3 / 4], [1 / 2, 1 / 2]])
    values = np.zeros(10)
    for bidder, expected in enumerate([[0, 0, 1 / 2, 3 / 4, 1], [0, 0, 0, 3 / 4, 0]]):
        auctions.write_probe_values(values, greedy.Reserves(2, 4), np.zeros(2, int), bidder)
        assert 3 * (values[:5] - values[5:]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("problem", "objective"),
    [
        (greedy.Assortment(4, 3), greedy.FacilityLocation(TABLE)),
        (greedy.Assortment(4, 3), greedy.Coverage(TABLE > 0.6)),
        (greedy.Assortment(4, 3), greedy.LogitShare(3 * TABLE)),
        (greedy.Ranking(4), greedy.Browsing(TABLE, PATIENCE)),
        *[(greedy.Reserves(3, levels), greedy.Auctions(BIDS)) for levels in (1, 3, 10, 30, 49)],
    ],
)
def test_shortcuts_give_the_payoffs_of_the_probes(problem, objective):
    rng = np.random.default_rng(2)
    for stage in list(range(problem.stages)) * 3:
        chosen = rng.integers(problem.choices, size=problem.stages)
        quick, slow = np.full((2, problem.probes), np.nan)
        objective.write_probe_values(quick, problem, chosen, stage)
        objective.probe_one_by_one(slow, problem, chosen, stage)
        payoffs = [payoff_matrix(problem.game, problem.choices, each) for each in (quick, slow)]
        np.testing.assert_allclose(*payoffs, atol=1e-12)


def test_a_subclass_with_other_probes_gets_no_shortcut():
    class Backwards(greedy.Assortment):
        def probe(self, chosen, stage, index):
            return super().probe(chosen, stage, self.choices - 1 - index)

    values = np.zeros(4)
    greedy.FacilityLocation(TABLE).write_probe_values(values, Backwards(4, 1), np.zeros(1, int), 0)
    assert values == pytest.approx(TABLE.mean(axis=0)[::-1])


def test_only_the_plain_tent_is_concave():
    def curvature(tents):
        return np.diff([tents.value(np.array([x])) for x in np.linspace(0, 1, 21)], 2).max()

    assert curvature(greedy.Tents(0.6)) < 1e-12 < curvature(greedy.Tents(0.6, squared=True))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: greedy.FacilityLocation([[0, 1.5]]), r"utilities\[0, 1\] must be in \[0, 1\]"),
        (lambda: greedy.FacilityLocation([[0, 1], [1]]), "equal lengths"),
        (lambda: greedy.FacilityLocation(np.zeros((3, 0))), "utilities is empty"),
        (lambda: greedy.Coverage([0.5]), "0 or 1"),
        (lambda: greedy.Auctions([[np.nan]]), "finite"),
        (lambda: greedy.LogitShare([-1]), "non-negative"),
        (lambda: greedy.Browsing([1, 0], [0.9, 0.9]), "at most 1"),
        (lambda: greedy.Quadratic([0], [[1, 1]], [[[0, -1], [0, 0]]]), r"curvature\[0, 0, 1\]"),
        (lambda: greedy.Functions([len]), "its own argument"),
        (lambda: greedy.Functions(lambda point: 2).value([0]), r"\[0, 1\]"),
        (lambda: greedy.Coverage([1, 0]).value([2]), "does not have"),
        (lambda: greedy.Auctions([1, 0]).value([0.5]), "one reserve for each"),
        (lambda: greedy.Assortment(0, 2), "items must be a whole number of at least 1"),
        (lambda: greedy.Ranking(0), "items must be"),
        (lambda: greedy.Subsets(0), "elements must be"),
        (lambda: greedy.Reserves(0, 4), "bidders must be"),
        (lambda: greedy.Reserves(2, 10**12), "levels is .* above the limit"),
        (lambda: greedy.Problem(2, 2, "bigreedy"), "did you mean 'bi-greedy'"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(InputError, match=message):
        make()
