import numpy as np
import pytest
from scipy.special import softmax

from regretlab.core.arrays import as_count, as_floats
from regretlab.core.errors import InputError
from regretlab.jit.vectors import sample_index, set_softmax


@pytest.mark.parametrize("factor", [-2.0, 0.0, 1e4])
def test_softmax_agrees_with_scipy_at_any_scale(factor):
    scores, found = np.random.default_rng(0).normal(800, 1, 7), np.empty(7)
    set_softmax(found, factor, scores)
    np.testing.assert_allclose(found, softmax(factor * scores), rtol=1e-12)


def test_sampling_follows_the_probabilities_and_never_draws_a_zero():
    probabilities = np.array([0, 0.25, 0, 0.75, 0])
    draws = [sample_index(probabilities, uniform) for uniform in np.linspace(0, 1, 101)]
    assert np.bincount(draws, minlength=5).tolist() == [0, 25, 0, 76, 0]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[1, 2], [3, np.nan]], r"prices\[1, 1\] must be finite"),
        ([[1, -2]], r"prices\[0, 1\] must be positive, not -2"),
        ([1, 2], r"shape \(any, 2\), not \(2,\)"),
        ([[1, "two"]], "array of numbers"),
    ],
)
def test_a_bad_array_is_named_with_its_entry(values, message):
    with pytest.raises(InputError, match=message):
        as_floats("prices", values, (None, 2), "positive")


@pytest.mark.parametrize("value", [0, 2.5, True, "3", np.inf])
def test_a_count_is_a_whole_number(value):
    with pytest.raises(InputError, match="horizon"):
        as_count("horizon", value)
