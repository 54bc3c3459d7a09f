from itertools import combinations

import pytest

from regretlab import olp
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.looks import built_in_looks, identity_of, looks_by_entry
from regretlab.report.pens import (
    COLOURS,
    CONTROL_COLOUR,
    OWN_COLOURS,
    Algorithm,
    Look,
    PenCase,
    deal_looks,
)


def looks_in(catalogue):
    """For each figure, the colour and marker of each of its algorithms."""
    return {
        name: {
            (identity_of(catalogue.experiments[experiment].algorithms[variant].model_dump()), *look)
            for experiment, curves in looks.items()
            for *look, variant in curves.values()
        }
        for name, looks in looks_by_entry(catalogue).items()
    }


@pytest.fixture(scope="module")
def built_in():
    return looks_in(Catalogue())


def test_a_built_in_algorithm_has_one_look_in_all_figures(built_in):
    everywhere = set().union(*built_in.values())
    assert len(everywhere) == len({identity for identity, *_ in everywhere}) > 50
    # The studies name these differently, and tune them differently.
    assert built_in["games.dominated"] < built_in["games.shifting"]
    assert built_in["pricing.private-dimension"] == built_in["pricing.private-epsilon"]
    assert built_in["fisher.concave"] < built_in["overview"]


def test_algorithms_in_one_figure_differ_in_colour_and_in_marker(built_in):
    for name, looks in built_in.items():
        for one, other in combinations(looks, 2):
            assert one[1] != other[1] and one[2] != other[2], name


def test_a_users_algorithm_gets_a_look_and_changes_no_other(toy, built_in):
    toy.edit("{use: " + toy.module + ".Power, power: 1}", "{use: regretlab.games.Hedge}")
    looks = looks_in(Catalogue(toy.study))
    mine = looks.pop("toy.root")
    assert looks == built_in and built_in["games.dominated"] < mine
    assert len({colour for _, colour, _ in mine}) == 2
    assert {colour for _, colour, _ in mine - built_in["games.approx-regret"]} == {OWN_COLOURS[0]}


def test_a_replayed_policy_has_its_look_of_the_figures(built_in):
    (look,) = built_in_looks({"any name": olp.Subgradient}).values()
    assert ("regretlab.olp.Subgradient {}", *look) in built_in["olp.subgradient-defaults"]


def test_only_algorithms_that_are_always_controls_prefer_the_controls_colour():
    looks = deal_looks([{"a": False, "b": True}, {"b": False, "c": True}])
    assert [look.colour == CONTROL_COLOUR for look in looks.values()] == [False, False, True]


def test_no_two_curves_of_a_crowded_figure_share_a_pen():
    tunings = [Algorithm(Look(COLOURS[0], "o"), str(index)) for index in range(12)]
    case = PenCase(tunings)
    pens = [case.pen(each) for each in [*tunings, *(case.spare() for _ in range(30))]]
    controls = [case.control_pen(each) for each in tunings[:5]]
    assert len({*pens, *controls}) == 47
    assert {pen.linestyle for pen in controls}.isdisjoint(pen.linestyle for pen in pens)
    assert case.pen(tunings[3]) == pens[3]
