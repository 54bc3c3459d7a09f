import numpy as np
import pytest
from numpy.random import MT19937, PCG64, PCG64DXSM, Generator

from regretlab import compiled, play
from regretlab.jit import pcg
from regretlab.jit.draws import split_uniforms, write_many_uniforms
from regretlab.jit.rounds import runs_compiled

KINDS = [PCG64, PCG64DXSM, MT19937]


def twins(kind, seed):
    """Two equal generators, each with half a word left over from a small integer."""
    pair = Generator(kind(seed)), Generator(kind(seed))
    for rng in pair:
        rng.integers(10, dtype=np.uint32)
    return pair


def assert_in_step(ours, numpys):
    assert repr(ours.bit_generator.state) == repr(numpys.bit_generator.state)


def test_this_numpy_keeps_a_pcg64_where_compiled_code_looks_for_it():
    assert pcg.has_known_layout()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (5000, 4), (3, 9000), (700, 31)])
def test_split_uniforms_are_those_of_one_table(kind, rows, columns):
    ours, numpys = twins(kind, rows)
    first, others = split_uniforms(ours, rows, columns, low=-0.5, width=1.5)
    table = numpys.random((rows, 1 + columns))
    assert np.array_equal(first, table[:, 0])
    assert np.array_equal(others, 1.5 * table[:, 1:] - 0.5)
    assert_in_step(ours, numpys)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [0, 5, 4096, 100_003])
def test_many_uniforms_from_python_are_numpys(kind, count):
    ours, numpys = twins(kind, count)
    write_many_uniforms(drawn := np.empty(count), ours)
    assert np.array_equal(drawn, numpys.random(count))
    assert_in_step(ours, numpys)


@compiled
class Lengthening:
    """Round t draws t numbers at once, and then one alone."""

    def __init__(self, rng, rounds):
        self.rng, self.drawn, self.count = rng, np.zeros(rounds * (rounds + 1) // 2), 0

    def play_round(self, index):
        write_many_uniforms(self.drawn[self.count : self.count + index], self.rng)
        self.drawn[self.count + index] = self.rng.random()
        self.count += index + 1


@pytest.mark.parametrize("kind", KINDS)
def test_many_uniforms_in_a_compiled_round_are_numpys_at_every_length(kind):
    ours, numpys = twins(kind, 7)
    play(run := Lengthening(ours, 600), 600)
    assert runs_compiled(run)
    assert np.array_equal(run.drawn, numpys.random(len(run.drawn)))
    assert_in_step(ours, numpys)
