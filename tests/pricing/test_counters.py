import math
import os

import numpy as np
import pytest
from scipy import linalg, stats

from regretlab import pricing
from regretlab.core.errors import InputError
from regretlab.pricing import Release, gaussian_epsilon, gaussian_mu
from regretlab.pricing.noise import Noise

MU = 0.2367043807
GAUSSIAN = ["Tree", "Honaker", "SquareRoot", "StreamingSquareRoot", "PerGradient"]


class UnitDraws:
    """Stands in for a generator. Draw k is the k-th unit vector, which reveals a linear map."""

    calls = 0

    def standard_normal(self, size=None, out=None):
        out = np.empty(size) if out is None else out
        out[:] = np.arange(len(out)) == self.calls
        self.calls += 1
        return out


def exact_covariance(name, horizon):
    """Of one coordinate of the noise over time, in units of (sensitivity / mu)^2."""
    dimension = 2 * horizon
    release = Release(horizon, dimension, gaussian_mu(1, 1e-6), 1, 1e-6)
    counter = getattr(pricing, name)(release, UnitDraws())
    mixing = np.array([counter.add(0.0, np.zeros(dimension)).copy() for _ in range(horizon)])
    return mixing @ mixing.T


def blocks(t):
    return {(k, t >> k) for k in range(t.bit_length()) if t >> k & 1}


def tree_covariance(horizon):
    times = range(1, horizon + 1)
    return np.array([[len(blocks(s) & blocks(t)) for s in times] for t in times])


def honaker_covariance(horizon):
    def loadings(height, index):
        own = 1 / (2 - 2.0**-height)
        found = {(height, index): own}
        for child in (2 * index - 1, 2 * index) if height else ():
            found |= {key: (1 - own) * value for key, value in loadings(height - 1, child).items()}
        return found

    rows = [
        {key: value for block in blocks(t) for key, value in loadings(*block).items()}
        for t in range(1, horizon + 1)
    ]
    return np.array([[sum(a[key] * b.get(key, 0) for key in a) for a in rows] for b in rows])


def toeplitz_covariance(column):
    """Noise B z, calibrated to the first column of C, where B C is the running sum."""
    mixing = np.tril(linalg.toeplitz(column))
    encoder = linalg.solve_triangular(mixing, np.ones(len(column)), lower=True)
    return encoder @ encoder * mixing @ mixing.T


def streaming_column(horizon):
    rates = 1 / (1 + np.exp(-np.arange(-4, math.log(horizon) + 3, 2)))
    weights = 2 / np.pi * np.sqrt(rates * (1 - rates))
    return np.append(1, (weights * rates ** np.arange(1, horizon)[:, None]).sum(axis=1))


@pytest.mark.parametrize("horizon", [16, 23])
@pytest.mark.parametrize("name", GAUSSIAN)
def test_noise_covariance_equals_its_formula(name, horizon):
    expected = {
        "Tree": 5 * tree_covariance(horizon),
        "Honaker": 5 * honaker_covariance(horizon),
        "SquareRoot": toeplitz_covariance([math.comb(2 * k, k) / 4**k for k in range(horizon)]),
        "StreamingSquareRoot": toeplitz_covariance(streaming_column(horizon)),
        "PerGradient": np.minimum.outer(*[np.arange(1, horizon + 1)] * 2),
    }[name]
    np.testing.assert_allclose(exact_covariance(name, horizon), expected, atol=1e-10)


@pytest.mark.parametrize(("name", "uses"), [("Tree", 3), ("PerGradient", 1)])
def test_pure_noise_has_its_covariance_too(name, uses):
    rng, dimension, runs = np.random.default_rng(0), 3, 3000
    counters = (getattr(pricing, name)(Release(6, dimension, 2.0, 4.0), rng) for _ in range(runs))
    noise = np.array([[each.add(0.0, np.zeros(3)).copy() for _ in range(6)] for each in counters])
    shared = tree_covariance(6) if name == "Tree" else np.minimum.outer(*[np.arange(1, 7)] * 2)
    found = np.einsum("rsd,rtd->st", noise, noise) / (runs * dimension)
    np.testing.assert_allclose(found / ((dimension + 1) * (uses / 2) ** 2), shared, 0.06, 0.06)


def test_pure_noise_has_a_gamma_length_and_a_uniform_direction():
    noise = Noise(Release(1, 3, 2.0, 0.5), np.random.default_rng(1), uses=1)
    draws = np.zeros((3000, 3))
    for row in draws:
        noise.draw(row)
    lengths = np.linalg.norm(draws, axis=1)
    assert stats.kstest(lengths, stats.gamma(3, scale=4).cdf).pvalue > 0.01
    assert stats.kstest(draws[:, 0] / lengths, stats.uniform(-1, 2).cdf).pvalue > 0.01


def test_exact_calibrations():
    def start(name, horizon=1024, delta=1e-6):
        return getattr(pricing, name)(Release(horizon, 1, 4, 1, delta), np.random.default_rng(0))

    assert [gaussian_mu(1, 1e-6), gaussian_mu(4, 1e-6)] == pytest.approx([MU, 0.8378587571])
    assert gaussian_epsilon(MU, 1e-6) == pytest.approx(1)
    assert [start("Tree", horizon, 0).noise.scale for horizon in (1023, 1024)] == [40, 44]
    assert start("Tree").noise.scale == pytest.approx(56.046699)
    assert start("SquareRoot").noise.scale == pytest.approx(30.570118)
    assert start("Honaker").weights[:4] == pytest.approx([1, 2 / 3, 4 / 7, 8 / 15])
    streaming = start("StreamingSquareRoot")
    assert len(streaming.rates) == 8
    assert (streaming.noise.scale * MU / 4) ** 2 == pytest.approx(3.8711276)


def test_average_variances_at_a_long_horizon():

    assert exact_covariance("SquareRoot", 1024).trace() / 1024 == pytest.approx(9.670793)
    assert toeplitz_covariance(streaming_column(1024)).trace() / 1024 == pytest.approx(10.326160)
    for weight, average in ((lambda k: 1, 55.010742), (lambda k: 1 / (2 - 2.0**-k), 31.921099)):
        total = sum(weight(height) for t in range(1, 1025) for height, _ in blocks(t))
        assert 11 * total / 1024 == pytest.approx(average)


@pytest.mark.parametrize(("epsilon", "delta"), [(0.1, 1e-9), (1, 1e-6), (8, 1e-3)])
def test_calibration_agrees_with_dp_accounting(epsilon, delta):
    if os.environ.get("CI"):
        import dp_accounting
    else:
        dp_accounting = pytest.importorskip("dp_accounting")
    expected = dp_accounting.get_sigma_gaussian(epsilon, delta)
    assert 1 / gaussian_mu(epsilon, delta) == pytest.approx(expected, rel=1e-6)

    # Its accountant for trees goes through Renyi divergences, so it is a little looser.
    tree = pricing.Tree(Release(1024, 1, 4, epsilon, delta), np.random.default_rng(0))
    relation = dp_accounting.NeighboringRelation.REPLACE_SPECIAL
    accountant = dp_accounting.rdp.RdpAccountant(neighboring_relation=relation)
    accountant.compose(dp_accounting.SingleEpochTreeAggregationDpEvent(tree.noise.scale / 4, 1024))
    assert epsilon <= accountant.get_epsilon(delta) < 1.2 * epsilon


@pytest.mark.parametrize("name", GAUSSIAN)
def test_without_noise_a_counter_is_a_running_sum_up_to_its_horizon(name):
    vectors = np.random.default_rng(0).normal(size=(9, 2))
    counter = getattr(pricing, name)(Release(9, 2, 1, math.inf, 1e-6), np.random.default_rng(0))
    sums = [counter.add(2.0, vector).copy() for vector in vectors]
    np.testing.assert_allclose(sums, 2 * vectors.cumsum(axis=0))
    with pytest.raises(InputError, match="horizon"):
        counter.add(1.0, vectors[0])


@pytest.mark.parametrize("name", ["Tree", "Honaker", "StreamingSquareRoot", "PerGradient"])
def test_streaming_counters_take_logarithmic_memory(name):
    counter = getattr(pricing, name)(Release(10**9, 8, 1, 1, 1e-6), np.random.default_rng(0))
    assert sum(np.size(value) for value in vars(counter).values()) < 8 * 40


@pytest.mark.parametrize("name", ["Honaker", "SquareRoot", "StreamingSquareRoot"])
def test_gaussian_counters_refuse_a_zero_delta(name):
    with pytest.raises(InputError, match="delta"):
        getattr(pricing, name)(Release(8, 1, 1, 1), np.random.default_rng(0))


def test_a_vector_of_the_wrong_shape_uses_up_no_round():
    tree = pricing.Tree(Release(20, 2, 1.0, math.inf), np.random.default_rng(0))
    with pytest.raises(InputError, match="length"):
        tree.add(1.0, np.ones((2, 1)))
    assert tree.add(2.0, np.array([1, 0], object)).tolist() == [2, 0] and tree.rounds == 1


@pytest.mark.parametrize("length", [2, 4])
def test_noise_of_the_wrong_length_is_refused_before_a_sum_is_released(length):
    class Careless(pricing.Counter):
        def advance_noise(self):
            return np.ones(length)

    counter = Careless(pricing.Release(8, 3, 1.0, 1.0))
    with pytest.raises(InputError, match="noise has the wrong length"):
        counter.add(1.0, np.ones(3))
    assert not counter.released.any()
