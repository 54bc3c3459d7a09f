"""The talk's private seller on random contexts, beside the same seller written in NumPy."""

import math
from functools import partial

import harness
import numpy as np
from scipy.special import expit, wrightomega

from regretlab import pricing

DIMENSION, EPSILON, SCALE, HORIZON = 8, 8.0, 0.25, 16384
LEVELS = HORIZON.bit_length()
TRUTH = pricing.Sphere(HORIZON, DIMENSION).draw(None)["weights"]


def optimal_price(mean):
    return SCALE * (1 + wrightomega(mean / SCALE - 1))


def draw(rng, shape):
    """Contexts, mean valuations, valuations and noise vectors, in arrays of any leading shape."""
    contexts = rng.standard_normal((*shape, DIMENSION))
    contexts[..., 0] = 0
    contexts /= np.sqrt(2 * np.vecdot(contexts, contexts))[..., None]
    contexts[..., 0] = math.sqrt(0.5)
    means = contexts @ TRUTH
    deviation = LEVELS / (SCALE * EPSILON) * np.sqrt(rng.chisquare(DIMENSION + 1, (*shape, 1)))
    noise = deviation * rng.standard_normal((*shape, DIMENSION))
    return contexts, means, means + rng.logistic(scale=SCALE, size=shape), noise


def lost_revenue(means, prices):
    return optimal_price(means) - SCALE - prices * expit((means - prices) / SCALE)


class NumpySeller:
    """`seeds` is () for one run, or (n,) to advance n runs at once."""

    def __init__(self, seeds):
        self.estimate, self.total = np.zeros((2, *seeds, DIMENSION))
        self.stack = np.zeros((LEVELS + 1, *seeds, DIMENSION))

    def sell(self, t, context, value, noise):
        believed = np.vecdot(context, self.estimate)
        price = optimal_price(believed)
        slope = (expit((believed - price) / SCALE) - (price <= value)) / SCALE
        self.total += slope[..., None] * context
        self.stack[t.bit_count()] = noise = self.stack[t.bit_count() - 1] + noise
        released = self.total + noise
        ridge = t * math.sqrt(DIMENSION / HORIZON) / SCALE
        divisor = np.maximum(ridge, np.sqrt(np.vecdot(released, released)))
        self.estimate = released / -divisor[..., None]
        return price


def streaming_regret(seeds):
    """Round by round, in O(d log T) memory like ours."""
    rng, seller, regret = np.random.default_rng(0), NumpySeller(seeds), 0.0
    for t in range(1, HORIZON + 1):
        context, mean, value, noise = draw(rng, seeds)
        regret += lost_revenue(mean, seller.sell(t, context, value, noise))
    return np.mean(regret)


def bulk_regret(seeds):
    """Faster, but it takes O(d T) memory and cannot face an adaptive adversary."""
    seller = NumpySeller(seeds)
    contexts, means, values, noise = draw(np.random.default_rng(0), (HORIZON, *seeds))
    rounds = enumerate(zip(contexts, values, noise, strict=True), start=1)
    prices = np.array([seller.sell(t, *drawn) for t, drawn in rounds])
    return lost_revenue(means, prices).sum(axis=0).mean()


def our_regret(seeds):
    market = pricing.Sphere(HORIZON, DIMENSION)
    start = partial(pricing.PrivateLeader, epsilon=EPSILON)
    rng = np.random.default_rng(1)
    runs = [pricing.trial(market, market.draw(rng), start, rng, rng) for _ in range(seeds)]
    return np.mean([run["regret"] for run in runs])


def comparisons():
    for peer, regret, seeds, target in (
        ("closed-form NumPy loop", streaming_regret, (), 50),
        ("NumPy over 32 seeds", streaming_regret, (32,), 5),
        ("NumPy over 256 seeds", streaming_regret, (256,), 2),
        ("NumPy loop, all draws made in advance", bulk_regret, (), 2),
        ("NumPy over 256 seeds, all draws made in advance", bulk_regret, (256,), 2),
    ):
        runs = math.prod(seeds)
        yield harness.Comparison(
            "private pricing round, d = 8",
            peer,
            partial(our_regret, runs),
            partial(regret, seeds),
            # The two use different random numbers; one run varies by a few percent.
            lambda ours, theirs, runs=runs: math.isclose(ours, theirs, rel_tol=0.2 / runs**0.5),
            target,
            units=runs * HORIZON,
        )
    means, law = np.random.default_rng(0).normal(size=100_000), pricing.Logistic(SCALE)
    yield harness.Comparison(
        "logistic optimal price, 100,000 at once",
        "SciPy's wrightomega",
        partial(law.optimal_price, means),
        partial(optimal_price, means),
        partial(np.allclose, rtol=1e-13, atol=0),
        units=len(means),
    )


if __name__ == "__main__":
    harness.main(comparisons)
