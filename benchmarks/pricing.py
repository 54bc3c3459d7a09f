"""The talk's private seller on random contexts, beside the same seller written in NumPy."""

import math
from functools import partial

import harness
import numpy as np
from scipy.special import expit, wrightomega

from regretlab import pricing

DIMENSION, EPSILON, SCALE, HORIZON = 8, 8.0, 0.25, 4096


def optimal_price(mean):
    return SCALE * (1 + wrightomega(mean / SCALE - 1))


def numpy_regret(seeds):
    """`seeds` is () for a plain loop, or (n,) to advance n runs at once."""
    rng = np.random.default_rng(0)
    truth = pricing.Sphere(HORIZON, DIMENSION).draw(rng)["weights"]
    levels, shape = HORIZON.bit_length(), (*seeds, DIMENSION)
    ridge, spread = math.sqrt(DIMENSION / HORIZON) / SCALE, levels / (SCALE * EPSILON)

    # Whatever does not depend on the seller is drawn for all rounds at once.
    contexts = rng.standard_normal((HORIZON, *shape))
    contexts[..., 1:] /= np.linalg.norm(contexts[..., 1:], axis=-1, keepdims=True)
    contexts[..., 0] = 1
    contexts *= math.sqrt(0.5)
    means = contexts @ truth
    values = means + rng.logistic(scale=SCALE, size=means.shape)
    noise = rng.standard_normal((HORIZON + 1, *shape))
    noise /= np.linalg.norm(noise, axis=-1, keepdims=True)
    noise *= rng.gamma(DIMENSION, spread, (HORIZON + 1, *seeds, 1))
    noise[0] = 0

    estimate, total, prices = np.zeros(shape), np.zeros(shape), np.zeros_like(means)
    for t, context in enumerate(contexts, start=1):
        believed = np.vecdot(context, estimate)
        price = prices[t - 1] = optimal_price(believed)
        slope = (expit((believed - price) / SCALE) - (price <= values[t - 1])) / SCALE
        total += slope[..., None] * context
        noise[t] += noise[t & (t - 1)]
        released = total + noise[t]
        length = np.sqrt(np.vecdot(released, released))
        estimate = released / -np.maximum(ridge * t, length)[..., None]
    lost = optimal_price(means) - SCALE - prices * expit((means - prices) / SCALE)
    return lost.sum(axis=0).mean()


def our_regret(seeds):
    market = pricing.Sphere(HORIZON, DIMENSION)
    start = partial(pricing.PrivateLeader, epsilon=EPSILON)
    rng = np.random.default_rng(1)
    runs = [pricing.trial(market, market.draw(rng), start, rng, rng) for _ in range(seeds)]
    return np.mean([run["regret"] for run in runs])


def comparisons():
    for seeds, peer, target in (
        ((), "closed-form NumPy loop", 50),
        ((32,), "NumPy over 32 seeds", 5),
        ((256,), "NumPy over 256 seeds", 2),
    ):
        runs = math.prod(seeds)
        yield harness.Comparison(
            "private pricing round, d = 8",
            peer,
            partial(our_regret, runs),
            partial(numpy_regret, seeds),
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
