import math

import numpy as np
import pytest

from regretlab import compiled
from regretlab.core.errors import CompileError, RegretlabWarning
from regretlab.jit.both_ways import comparing_both_ways
from regretlab.jit.rounds import play, runs_compiled


@compiled
class Formulas:
    def __init__(self, which, t):
        self.which, self.t, self.result = which, t, 0.0

    def play_round(self, round_index):
        t, which = self.t, self.which
        if which == 0:
            self.result = t**-1
        elif which == 1:
            self.result = 1 / 2**t
        elif which == 2:
            self.result = 1 / t + 1.0 // t + 7 % t
        elif which == 3:
            t *= t
            self.result = t * t - 1
        elif which == 4:
            self.result = math.log(t) + math.sqrt(t - 1)
        elif which == 5:
            self.result = math.exp(t)
        elif which == 6:
            self.result = (1.0 * t) ** -0.5
        elif which == 7:
            self.result = int(1e17 * t) + math.floor(t / 2)
        elif which == 8:
            self.result = (1 << t) + (5 >> t)
        elif which == 9:
            self.result = pow(t, 11)
        else:
            self.result = t + t + abs(-t)


def outcome(step):
    try:
        step()
    except (ArithmeticError, ValueError):
        return False
    return True


@pytest.mark.parametrize("which", range(11))
def test_a_users_arithmetic_gives_pythons_result_or_an_error(which):
    for t in (-3, 0, 1, 2, 40, 63, 64, 70, 800, 10**5, 2**62):
        if t > 10**5 and which in (1, 8):
            continue
        fast, slow = Formulas(which, t), Formulas(which, t)
        assert runs_compiled(fast)
        if outcome(lambda fast=fast: play(fast, 1)):
            slow.play_round(0)
            assert fast.result == pytest.approx(slow.result, rel=1e-15, abs=0)
        else:
            assert which == 0 or t not in (1, 2, 40)


def test_the_error_gives_the_line_and_a_remedy():
    line = Formulas.play_round.__code__.co_firstlineno + 3
    with pytest.raises(ValueError, match=rf"test_arithmetic.py, line {line}: .*t \*\* -1.0"):
        play(Formulas(0, 2), 1)
    with pytest.raises(OverflowError, match="64 bits"):
        compiled(lambda t: 3**t)(40)


def test_an_integer_too_large_for_machine_code_is_interpreted():
    with pytest.warns(RegretlabWarning, match="64 bits"):
        play(run := Formulas(10, 2**70), 1)
    assert run.result == 3 * 2**70


@compiled
class Bytes:
    """NumPy adds bytes as bytes, and numba widens them first."""

    def __init__(self, step):
        self.counts = np.array([step, step], np.uint8)
        self.rng = np.random.default_rng(0)
        self.notes = {"cannot be copied": (each for each in ())}
        self.total = 0.0

    def play_round(self, round_index):
        self.total += self.rng.random()
        if round_index == 40:
            self.total += self.counts[0] + self.counts[1]


def test_a_difference_that_no_operation_reports_is_found_by_playing_both_ways():
    play(alone := Bytes(1), 300)
    with comparing_both_ways():
        play(watched := Bytes(1), 300)
    assert watched.total == alone.total
    with comparing_both_ways(), pytest.raises(CompileError, match=r"round 48, Bytes\.total"):
        play(Bytes(200), 300)
