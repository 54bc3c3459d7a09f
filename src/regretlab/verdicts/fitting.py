"""The order of a curve, by generalised least squares, with and without a free offset."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts.noise import PRECISION, smooth_correlation
from regretlab.verdicts.resampling import RESAMPLES, Sample, interval

STEP = 0.02
ORDERS = np.arange(-100, 176, dtype=np.float64) * STEP


class Fit(NamedTuple):
    """The orders of the data and of the claim, fitted with the same sizes and weights."""

    order: float
    claimed_order: float
    draws: Floats
    """The order in each resample, with noise added for misfit."""

    @property
    def excess(self) -> float:
        return self.order - self.claimed_order

    @property
    def excess_draws(self) -> Floats:
        return self.draws - self.claimed_order


Fitter: TypeAlias = Callable[[Sample, Floats], Fit]


def fit_order(sample: Sample, claimed: Floats) -> Fit:
    """Fit mean(n) = a + b (n^p - 1)/p with b > 0 and return p. A falling curve gets -2."""
    whiten = whitener(sample)
    shapes = unit_shapes(sample.sizes, whiten, ORDERS)
    data, claim = without_offset(np.stack([sample.mean, claimed]) @ whiten, whiten)
    claim = claim / (np.linalg.norm(claim) or 1)
    errors = without_offset(sample.errors @ whiten, whiten)
    order, claimed_order = _best_orders(np.stack([data, claim]), shapes)

    residual = _residuals(data, shapes, order)
    # Steps and log factors that the claim itself predicts are not misfit.
    unpredicted = _residuals(data - (data @ claim) * claim, shapes, order)
    misfit = min(float(part @ part) for part in (residual, unpredicted))
    noise = _misfit_noise(misfit, _residuals(errors, shapes, order), parameters=3)
    draws = _best_orders(data + errors + without_offset(noise, whiten), shapes)
    return Fit(float(order), float(claimed_order), draws)


def fit_slope(sample: Sample, claimed: Floats) -> Fit:
    """Fit mean(n) = b n^p to a positive curve and return p, its log-log slope."""
    ratios = sample.errors / sample.mean
    whiten = whitener(replace(sample, mean=np.ones_like(sample.mean), errors=ratios))
    shape = unit_shapes(sample.sizes, whiten, np.zeros(1))[0]
    length = shape @ (np.log(sample.sizes) @ whiten)
    logs = np.log(np.maximum([sample.mean, claimed], np.finfo(float).tiny))
    data, claim = without_offset(logs @ whiten, whiten)
    errors = without_offset(np.log(np.maximum(1 + ratios, 0.01)) @ whiten, whiten)

    misfit = min(part @ part - (part @ shape) ** 2 for part in (data, data - claim))
    noise = _misfit_noise(misfit, errors - np.outer(errors @ shape, shape), parameters=2)
    slope = shape / length
    draws = (data + errors + noise) @ slope
    return Fit(float(data @ slope), float(claim @ slope), draws)


def whitener(sample: Sample) -> Floats:
    """A matrix that, applied on the right, makes the errors about independent with variance 1.

    Raw covariances would give most weight to sizes that were lucky, so they are smoothed: standard
    errors to a power law, and correlations to two numbers. A floor keeps the weights finite.
    """
    height, spread = np.abs(sample.mean), sample.errors.std(axis=0)
    spread = np.where(spread > 1e-9 * height, spread, 0)
    standardised = sample.errors / np.where(spread > 0, spread, np.inf)
    correlation = smooth_correlation(standardised.T @ standardised / RESAMPLES, most=0.95)
    smooth = _power_law(sample.sizes, spread)
    floor = PRECISION * np.maximum(height, _power_law(sample.sizes, height)) + 1e-100
    total = np.hypot(smooth, floor)
    scaled = correlation * np.outer(smooth / total, smooth / total) + np.diag((floor / total) ** 2)
    whiten: Floats = np.linalg.inv(np.linalg.cholesky(scaled)).T / total[:, None]
    return whiten


def without_offset(whitened: Floats, whiten: Floats) -> Floats:
    """Remove from whitened curves what a constant explains."""
    constant = whiten.sum(axis=0)
    constant /= np.linalg.norm(constant)
    varying: Floats = whitened - (whitened @ constant)[..., None] * constant
    return varying


def unit_shapes(sizes: Floats, whiten: Floats, orders: Floats) -> Floats:
    """The curves (n^p - 1)/p for each order p: whitened, without offset, and of length 1."""
    logs = np.log(sizes / sizes[0])
    powers = np.where(orders == 0, 1e-9, orders)[:, None]
    shapes = without_offset(np.expm1(powers * logs) / powers @ whiten, whiten)
    unit: Floats = shapes / np.linalg.norm(shapes, axis=1, keepdims=True)
    return unit


def _best_orders(curves: Floats, shapes: Floats) -> Floats:
    """The least-squares order of each curve: the best on the grid, refined by a parabola."""
    scores = curves @ shapes.T
    rows, best = np.arange(len(curves)), scores.argmax(axis=1)
    middle = np.clip(best, 1, len(ORDERS) - 2)
    left, centre, right = (scores[rows, middle + shift] for shift in (-1, 0, 1))
    bend = np.maximum(2 * centre - left - right, np.finfo(float).tiny)
    shift = np.where(best == middle, right - left, 0) / (2 * bend)
    is_rising = scores[rows, best] > np.maximum(-scores.min(axis=1), 1e-6)
    orders: Floats = np.where(is_rising, ORDERS[best] + STEP * shift, ORDERS[0])
    return orders


def _residuals(curves: Floats, shapes: Floats, order: float) -> Floats:
    """What is left of `curves` after any small change of b and p around `order`."""
    below = min(int((order - ORDERS[0]) / STEP), len(ORDERS) - 2)
    tangents = np.linalg.qr(shapes[below : below + 2].T).Q
    residuals: Floats = curves - curves @ tangents @ tangents.T
    return residuals


def _misfit_noise(misfit: float, residual_errors: Floats, parameters: int) -> Floats:
    """Whitened noise that stands for the misfit which sampling error does not explain."""
    count = residual_errors.shape[1]
    explained = interval((residual_errors**2).sum(axis=1), 0.8)[1]
    freedom = max(count - parameters, 1)
    noise: Floats = np.sqrt(max(misfit - explained, 0) / freedom) * _student_noise(count, freedom)
    return noise


@lru_cache
def _student_noise(count: int, freedom: int) -> Floats:
    rng = np.random.default_rng(0)
    scales = np.sqrt(rng.chisquare(freedom, (RESAMPLES, 1)) / freedom)
    return rng.standard_normal((RESAMPLES, count)) / scales


def _power_law(sizes: Floats, heights: Floats) -> Floats:
    """The power law nearest to the positive `heights`."""
    known = heights > 0
    if known.sum() < 2:
        return np.full_like(heights, heights.max())
    logs = np.log(sizes) - np.log(sizes[known]).mean()
    log_heights = np.log(heights[known])
    slope = logs[known] @ log_heights / (logs[known] @ logs[known])
    fitted: Floats = np.exp(log_heights.mean() + slope * logs)
    return fitted
