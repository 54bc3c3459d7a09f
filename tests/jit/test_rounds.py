import gc
import math
import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from regretlab import compiled
from regretlab.core.errors import CompileError, PolicyError
from regretlab.jit.actions import require_index, require_vector
from regretlab.jit.rounds import play, runs_compiled

# These tests interpret marked classes on purpose.
pytestmark = pytest.mark.filterwarnings("ignore::regretlab.RegretlabWarning")


@compiled
class Game:
    def __init__(self, policy):
        self.policy = policy
        self.total = 0.0

    def play_round(self, round_index):
        self.total += self.policy.act(round_index)


@compiled
class Counter:
    step = 2

    def __init__(self, count=0):
        self.count = count

    def act(self, round_index):
        self.count += self.step
        return self.count


@compiled
class Rich:
    """Uses each kind of attribute, and each way of changing one."""

    def __init__(self):
        self.rng = np.random.default_rng(5)
        self.table = np.arange(6.0).reshape(3, 2)
        self.row = np.zeros(2)
        self.weights = np.ones(2)
        self.previous = np.ones(2)
        self.counters = [Counter(), Counter(10), Counter(20)]
        self.pair = (1.5, 2)
        self.flag = False
        self.notes = {"compiled code": "never uses this"}

    def scaled(self, value, factor=2.0):
        return factor * value

    def act(self, round_index):
        old = self.weights
        self.weights = 0.5 * self.weights + self.rng.random()
        self.previous += old
        self.row = self.table[round_index % 3]
        self.table[0, 0] += 1
        self.flag = not self.flag
        count = self.counters[round_index % len(self.counters) - 1].act(0)
        return self.scaled(self.weights[0] - old[1]) + count + self.row[1] * self.pair[0]


class PlainRich(Rich):
    pass


def test_compiled_and_interpreted_runs_end_in_the_same_state():
    fast, slow = Game(Rich()), Game(PlainRich())
    assert runs_compiled(fast) and not runs_compiled(slow)
    play(slow, 200)
    for start in range(0, 200, 50):
        play(fast, start + 50, start)
    assert fast.total == slow.total
    for name in ("table", "row", "weights", "previous", "flag"):
        np.testing.assert_array_equal(getattr(fast.policy, name), getattr(slow.policy, name))
    assert [each.count for each in fast.policy.counters] == [134, 142, 154]
    assert fast.policy.rng.random() == slow.policy.rng.random()

    row = fast.policy.row
    del fast
    gc.collect()
    assert row.flags.owndata and row.tolist() == [2, 3]


@compiled
class Draws:
    """Reaches a bit generator's functions for doubles, for 64 bits and for 32 bits."""

    def __init__(self, bits):
        self.rng = np.random.Generator(bits(3))

    def act(self, round_index):
        return self.rng.random() + self.rng.standard_normal() + self.rng.random(dtype=np.float32)


@pytest.mark.parametrize("bits", [np.random.PCG64, np.random.MT19937, np.random.Philox])
def test_a_compiled_run_draws_what_numpy_draws(bits):
    game, plain = Game(Draws(bits)), Game(Draws(bits))
    play(game, 20)
    for index in range(20):
        plain.play_round(index)
    assert runs_compiled(game) and game.total == plain.total


def test_neither_rounds_nor_calls_leak():
    game = Game(Rich())
    play(game, 10)
    held = [game, game.policy, game.policy.table, game.policy.rng, game.policy.counters[0]]
    counts = list(map(sys.getrefcount, held))
    tracemalloc.start()
    play(game, 100_000)
    for _ in range(2000):
        play(game, 1)
    gc.collect()
    sys._clear_type_cache()  # It keeps a bounded number of attribute names alive.
    leaked = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert leaked < 20_000 and list(map(sys.getrefcount, held)) == counts


def test_classes_of_one_name_keep_their_own_code():
    def make(value):
        @compiled
        class Policy:
            def act(self, round_index):
                return value

        return Game(Policy())

    games = [make(1.0), make(2.0)]
    for game in games:
        play(game, 10)
    assert [game.total for game in games] == [10, 20]


def test_a_part_with_two_holders_is_interpreted_so_that_both_see_it_change():
    policy = Rich()
    policy.counters = [Counter()] * 3
    game = Game(policy)
    assert not runs_compiled(game)
    play(game, 6)
    assert policy.counters[0].count == 12


def test_a_float_is_never_truncated_into_an_integer_attribute():
    @compiled
    class Sloppy:
        def __init__(self):
            self.total = 0

        def act(self, round_index):
            self.total += 0.5
            return self.total

    line = Sloppy.act.__code__.co_firstlineno + 1
    with pytest.raises(CompileError, match=rf"test_rounds.py, line {line}: .*'total'.*float64"):
        play(Game(Sloppy()), 1)


def test_code_that_cannot_compile_is_reported_at_the_users_line():
    @compiled
    class Fancy:
        def __init__(self):
            self.seen = {}

        def act(self, round_index):
            return self.seen[round_index]

    line = Fancy.act.__code__.co_firstlineno + 1
    with pytest.raises(CompileError, match=rf"test_rounds.py, line {line}: .*'seen'"):
        play(Game(Fancy()), 1)


def test_an_assignment_inside_a_call_is_named_as_the_cause():
    @compiled
    class Terse:
        def act(self, round_index):
            if abs(lead := round_index - 3.0) > 1:
                return lead
            return 0.0

    with pytest.raises(CompileError, match="does not support := here"):
        play(Game(Terse()), 1)


@compiled
class Checked:
    def __init__(self, policy):
        self.policy = policy

    def play_round(self, round_index):
        vector = self.policy.act(round_index)
        require_vector(vector, 2)
        require_index(vector[0], 3)


@compiled
class Scripted:
    def __init__(self, last):
        self.usual, self.last = np.zeros(2), np.array(last, float)

    def act(self, round_index):
        return self.last if round_index == 9000 else self.usual


class PlainScripted(Scripted):
    pass


@pytest.mark.parametrize("policy", [Scripted, PlainScripted])
@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([0, math.nan], "NaN"),
        ([0], "shape"),
        ([3, 0], "range"),
        ([-1, 0], "range"),
        ([0.5, 0], "range"),
    ],
)
def test_a_bad_action_names_the_policy_and_the_round(policy, last, cause):
    with pytest.raises(PolicyError, match=f"^{policy.__name__}, round 9001: .*{cause}"):
        play(Checked(policy(last)), 10_000)


def test_a_users_stray_index_is_an_error_even_without_global_bounds_checks(tmp_path):
    script = tmp_path / "stray.py"
    script.write_text(
        "import numpy as np\nfrom regretlab import compiled\n"
        "from regretlab.jit.rounds import play\n"
        "@compiled\nclass Stray:\n    def __init__(self): self.row = np.zeros(3)\n"
        "    def play_round(self, index): self.row[index] = 1\n"
        "play(Stray(), 9)"
    )
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_BOUNDSCHECK"}
    result = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True
    )
    assert "IndexError" in result.stderr and "in Stray, round 4" in result.stderr


@compiled
def is_even(number):
    if number == 0:
        return True
    return is_odd(number - 1)


@compiled
def is_odd(number):
    if number == 0:
        return False
    return is_even(number - 1)


def test_a_users_functions_may_recurse_from_python_and_from_a_method():
    @compiled
    class Parity:
        def act(self, round_index):
            return is_even(round_index) + 10 * is_odd(round_index)

    assert is_even(10) and is_odd(7)
    play(game := Game(Parity()), 5)
    assert runs_compiled(game) and game.total == 23
