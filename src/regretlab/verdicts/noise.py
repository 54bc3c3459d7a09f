"""How the logarithm of a mean curve strays from its shape: by sampling error, and by wobble."""

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts.resampling import Sample

PRECISION = 0.002
"""No mean is trusted to follow a smooth curve more closely than this share of its size."""
TILT = 0.01
"""Nor is its power trusted more closely than this."""
WOBBLE_WEIGHTS = np.array([0.4, 0.25, 0.1, 0.05, 0.05, 0.05, 0.04, 0.04, 0.02])


def wobbles(sizes: Floats) -> Floats:
    """Nine covariances of misfit: none, five that fade with size, a lasting one, and two white."""
    spans = np.log(sizes / sizes[0])
    distances = np.sqrt(3) * np.abs(spans - spans[:, None]) / 2.5
    heights = np.array(
        [
            0 * spans,
            0.1 * np.exp(-spans / 3),
            0.4 * np.exp(-spans / 2),
            *(0.5 * np.maximum(share * spans[-1] - spans, 0) for share in (0.25, 0.5, 0.7)),
            0.03 + 0 * spans,
        ]
    )
    smooth = heights[:, :, None] * heights[:, None] * (1 + distances) * np.exp(-distances)
    white = np.eye(len(sizes))
    floor = PRECISION**2 * white + TILT**2 * np.outer(spans, spans)
    covariances: Floats = np.concatenate([smooth, [0.03**2 * white, 0.15**2 * white]]) + floor
    return covariances


def sampling_covariance(sample: Sample) -> Floats:
    """The covariance of the logarithms of positive means.

    A raw estimate would give most weight to sizes that were lucky. So each variance is drawn
    towards those of its neighbours, and the correlations towards a model, as far as seeds are few.
    """
    relative = sample.deviations / sample.mean
    rows, counts = len(relative), sample.counts
    raw = relative.T @ relative / (rows * max(rows - 1, 1))
    errors = np.sqrt(raw.diagonal())
    scales = np.where(errors > 1e-12, errors, np.inf)
    observed = raw / np.outer(scales, scales)

    places = np.arange(len(counts))
    nearness = np.exp(-(((places - places[:, None]) / 1.5) ** 2) / 2)
    of_one_run = errors**2 * counts
    nearby = nearness @ of_one_run / nearness.sum(axis=1)
    errors = np.sqrt((counts * of_one_run + 30 * nearby) / (counts + 30) / counts)

    trust = sample.seeds / (sample.seeds + 100)
    correlation = trust * observed + (1 - trust) * smooth_correlation(observed, most=0.999)
    np.fill_diagonal(correlation, 1)
    covariance: Floats = correlation * np.outer(errors, errors)
    return covariance


def smooth_correlation(observed: Floats, most: float) -> Floats:
    """The nearest c + (1 - c) r^lag: c for common random numbers, and r for checkpoints."""
    places = np.arange(len(observed))
    lags = np.abs(places - places[:, None])
    neighbours = np.clip(observed[lags == 1].mean(), 0, most)
    shared = neighbours * np.linspace(0, 1, 11)[:, None, None]
    models = shared + (1 - shared) * ((neighbours - shared) / (1 - shared)) ** lags
    nearest: Floats = models[((models - observed) ** 2).sum(axis=(1, 2)).argmin()]
    return nearest
