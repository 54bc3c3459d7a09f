import warnings

import pytest

from regretlab import InputError, RegretlabWarning, compiled, play
from regretlab.testing import check_policy


class Plain:
    def __init__(self, held=None):
        self.held = held

    def play_round(self, round_index):
        pass


def marked():
    @compiled
    class Mine:
        def __init__(self, held=0.0, rng=None):
            self.held, self.rounds = held, 0

        def play_round(self, round_index):
            self.rounds += 1

    return Mine


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda mine: mine(mine(Plain())), "Mine.held has the class Plain, which is not @compiled"),
        (lambda mine: Plain({"deep": [mine()]}), "the run has the class Plain"),
        (lambda mine: mine(marked), "Mine.held has the function marked"),
        (lambda mine: mine(2**70), "Mine.held is an integer of more than 64 bits"),
        (lambda mine: mine([mine(1), mine(1.0)]), "Mine.held holds objects that differ"),
        (lambda mine: mine([mine()] * 2), "Mine.held shares one changing Mine"),
    ],
)
def test_a_marked_class_that_is_interpreted_says_why_once(make, cause):
    mine = marked()
    with pytest.warns(RegretlabWarning, match=f"^Mine is marked @compiled .*{cause}") as caught:
        play(make(mine), 3)
        play(make(mine), 3)
    assert [each.filename for each in caught] == [__file__]


def test_plain_code_and_code_that_runs_compiled_say_nothing():
    def trial(instance, drawn, start, world_rng, policy_rng):
        play(policy := start(0.0, policy_rng), 3)
        return {"rounds": policy.rounds}

    mine, loop = marked(), Plain()
    loop.held = [loop] * 1000
    with warnings.catch_warnings(action="error"):
        play(loop, 3)
        check_policy(mine, trial, None)


def test_a_trial_with_a_loop_of_its_own_is_pointed_to_play():
    def trial(instance, drawn, start, world_rng, policy_rng):
        start(0.0, policy_rng).play_round(0)
        return {}

    with pytest.warns(RegretlabWarning, match=r"not through regretlab\.play"):
        check_policy(marked(), trial, None)


@pytest.mark.parametrize(
    ("run", "rounds"), [(Plain(), 2.5), (Plain(), -1), (Plain(), "9"), (Plain, 3), (3, Plain())]
)
def test_play_refuses_bad_arguments(run, rounds):
    with pytest.raises(InputError, match=r"^(run|rounds) must"):
        play(run, rounds)
