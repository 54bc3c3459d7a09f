import numba
import numpy as np
import pytest
from numpy.random import default_rng

from regretlab.jit.entrywise import entrywise, positions
from regretlab.jit.tracing import trace
from regretlab.jit.vectors import add_scaled, dot, is_within, sample_index, set_mixture


def everything(target, twice, source, level):
    twice += twice
    target[:] = np.where(
        (source > level) & (source <= 5), np.cumsum(source) / 4, -positions(source)
    )
    target -= np.maximum(source, level) * np.minimum(twice, 1)
    return np.sum(target), np.max(target), np.min(source), np.all(source >= -8)


@pytest.mark.parametrize("kind", ["plain", "strided", "whole"])
def test_a_pass_does_what_numpy_does_at_every_length_and_stays_inside_its_vectors(kind):
    traced, rng = entrywise(everything), default_rng(0)
    for length in range(1, 41):
        # Small whole numbers add exactly in any order.
        source = rng.integers(-9, 9, 2 * length).astype(np.int32 if kind == "whole" else float)
        stride = 2 if kind == "strided" else 1
        found = rng.integers(-9, 9, (2, stride * length + 16)).astype(float)
        expected, inside = found.copy(), slice(8, -8, stride)
        source = source[::stride][:length]
        results = traced(found[0, inside], found[1, inside], source, -2)
        assert results == everything(expected[0, inside], expected[1, inside], source, -2)
        assert np.array_equal(found, expected)


def test_a_sum_has_the_same_order_on_every_processor():
    numbers = default_rng(1).normal(size=31) * 10.0 ** np.arange(31)[::-1] % 7
    lanes = numbers[:8] + numbers[8:16] + numbers[16:24]
    for block in (numbers[24:28], numbers[28:30], numbers[30:]):
        lanes = lanes[: len(block)] + lanes[len(block) :] + block
    assert dot(numbers, np.ones(31)) == lanes[0]


@pytest.mark.parametrize("rows", [1, 16, 17, 50])
def test_a_mixture_is_the_matrix_product(rows):
    rng = default_rng(rows)
    for columns in range(1, 70):
        table, target = rng.normal(size=(rows, columns)), np.full(columns, np.nan)
        for weights in (rng.random(rows), np.eye(rows)[rng.integers(rows)]):
            set_mixture(target, weights, table)
            assert target == pytest.approx(weights @ table, abs=1e-13)


def test_nan_is_found_in_every_lane():
    assert is_within(np.zeros(15), 0.0, 0.0)
    assert not any(is_within(np.where(row, np.nan, 0), -np.inf, np.inf) for row in np.eye(15))


def test_a_draw_inverts_the_distribution_and_never_gives_an_impossible_index():
    rng = default_rng(2)
    for length in range(1, 30):
        weights = rng.random(length) * (rng.random(length) < 0.6)
        weights[rng.integers(length)] = 1
        probabilities = weights / weights.sum()
        edges, possible = probabilities.cumsum(), np.flatnonzero(weights)
        for uniform in rng.random(10):
            assert sample_index(probabilities, uniform) == np.searchsorted(edges, uniform, "right")
        assert all(sample_index(probabilities, edge) in possible for edge in edges)
        assert [sample_index(probabilities, end) for end in (0.0, 1.1)] == [*possible[[0, -1]]]


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="lengths are checked with the bounds")
def test_the_tests_would_notice_lengths_that_differ():
    with pytest.raises(IndexError):
        add_scaled(np.zeros(2), 1.0, np.zeros(3))
    with pytest.raises(IndexError):
        set_mixture(np.zeros(3), np.zeros(3), np.zeros((2, 3)))


@pytest.mark.parametrize(
    ("function", "problem"),
    [
        (lambda vector: np.sum(vector / np.sum(vector)), "only return a reduction"),
        (lambda vector: np.sum(vector if vector > 0 else -vector), "cannot branch"),
        (lambda vector: vector.__setitem__(0, 1.0), "whole vector"),
    ],
)
def test_what_one_pass_cannot_do_is_refused(function, problem):
    with pytest.raises(TypeError, match=problem):
        trace(function)
