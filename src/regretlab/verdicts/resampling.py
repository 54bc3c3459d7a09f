"""The sampling error of a mean curve, by resampling whole seeds.

A seed's values at all sizes stay together, so checkpoints of one run and common random numbers
keep their correlation. The generator is fixed: the same table always gets the same verdict.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers

RESAMPLES = 400
MOST_BLOCKS = 1024
"""More seeds than this are resampled in blocks, which keeps the cost linear in the table."""
CLEAR = 0.99


@dataclass(frozen=True)
class Sample:
    """A mean curve and its resampled errors."""

    sizes: Floats
    mean: Floats
    errors: Floats
    """Resamples x sizes; all zero for a deterministic table."""
    deviations: Floats
    """Independent rows with mean zero, whose average has the sampling error of the mean."""
    counts: Integers
    """The runs at each size."""

    @property
    def seeds(self) -> int:
        return int(self.counts.min())

    @property
    def draws(self) -> Floats:
        return self.mean + self.errors

    @property
    def standard_errors(self) -> Floats:
        errors: Floats = self.deviations.std(axis=0) / np.sqrt(max(len(self.deviations) - 1, 1))
        return errors

    def at(self, window: slice | Integers) -> "Sample":
        errors, deviations = self.errors[:, window], self.deviations[:, window]
        return Sample(
            self.sizes[window], self.mean[window], errors, deviations, self.counts[window]
        )

    def rescaled(self) -> "Sample":
        """In a unit in which squares neither overflow nor vanish. No order depends on it."""
        unit = np.abs(self.draws).max() or 1
        return self._mapped(self.mean / unit, unit)

    def root(self) -> "Sample":
        """The square root of a positive mean, with its errors to first order."""
        return self._mapped(np.sqrt(self.mean), 2 * np.sqrt(self.mean))

    def _mapped(self, mean: Floats, divisor: Floats | float) -> "Sample":
        return replace(
            self, mean=mean, errors=self.errors / divisor, deviations=self.deviations / divisor
        )

    def clear_interval(self, draws: Floats) -> tuple[float, float]:
        """The interval behind the word "clearly". Few seeds widen it more than a 95% one."""
        low, high = interval(draws, CLEAR)
        freedom = self.seeds - 1
        extra = _t_over_z(freedom, CLEAR) / _t_over_z(freedom, 0.95) - 1 if freedom else 0
        return low - extra * (high - low) / 2, high + extra * (high - low) / 2

    def is_clearly_positive(self, draws: Floats) -> bool:
        return self.clear_interval(draws)[0] > 0


def resample(sizes: Floats, values: Floats) -> Sample:
    """Bootstrap the mean of seeds x sizes, widened as Student's t widens a normal interval.

    Masked values are runs that were never made.
    """
    counts = np.full(len(sizes), len(values))
    if np.ma.isMaskedArray(values):
        counts -= np.ma.getmaskarray(values).sum(axis=0)
        values = _filled(values, counts)
    blocks, errors = centred_blocks(values), np.zeros((RESAMPLES, len(sizes)))
    if (seeds := len(values)) > 1:
        freedom = max(int(counts.min()) - 1, 1)
        widening = _t_over_z(freedom, 0.95) * np.sqrt(seeds / (seeds - 1))
        errors = widening * resampling_weights(len(blocks), RESAMPLES) @ blocks
    return Sample(sizes, values.mean(axis=0), errors, blocks, counts)


def ragged(columns: Sequence[ArrayLike]) -> Floats:
    """A masked table of seeds x sizes, from the runs at each size, however many there are."""
    runs = [np.asarray(column, dtype=np.float64) for column in columns]
    table: Floats = np.ma.masked_array(np.zeros((max(map(len, runs)), len(runs))), mask=True)
    for place, column in enumerate(runs):
        table[: len(column), place] = column
    return table


def _filled(values: Floats, counts: Integers) -> Floats:
    """A full table in which each size has the mean and the standard error of its own runs."""
    seeds, mean = len(values), np.ma.filled(values, 0).sum(axis=0) / counts
    widening = np.sqrt(seeds * (seeds - 1) / (counts * np.maximum(counts - 1, 1)))
    filled: Floats = mean + np.ma.filled(values - mean, 0) * widening
    return filled


def centred_blocks(values: Floats) -> Floats:
    """Independent rows with mean zero, whose average has the sampling error of the mean."""
    centred: Floats = values - values.mean(axis=0)
    if len(values) <= MOST_BLOCKS:
        return centred
    # Rows are dealt out in turn, so that the few runs of a ragged column fall in different blocks.
    whole, rest = divmod(len(values), MOST_BLOCKS)
    blocks: Floats = centred[: whole * MOST_BLOCKS].reshape(whole, MOST_BLOCKS, -1).sum(axis=0)
    blocks[:rest] += centred[whole * MOST_BLOCKS :]
    return blocks * (MOST_BLOCKS / len(values))


@lru_cache(maxsize=8)
def resampling_weights(rows: int, resamples: int) -> Floats:
    """The share of each row in each resample."""
    picks = np.random.default_rng(0).integers(rows, size=(resamples, rows))
    picks += rows * np.arange(resamples)[:, None]
    return np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape) / rows


def interval(draws: Floats, level: float = 0.95) -> tuple[float, float]:
    """The central percentile interval."""
    ordered = np.sort(draws)
    outside = int((1 - level) / 2 * (len(draws) - 1) + 0.5)
    return float(ordered[outside]), float(ordered[-1 - outside])


def squared_norm_pseudo_values(vectors: Floats) -> Floats:
    """Turn seeds x sizes x components into seeds x sizes, whose mean estimates |E x|^2.

    The norm of the sample mean grows with noise alone. These are the jackknife pseudo-values of
    the unbiased estimate (|sum x|^2 - sum |x|^2) / (S (S - 1)).
    """
    seeds = len(vectors)
    mean = vectors.mean(axis=0)
    plug_in: Floats = (mean**2).sum(axis=-1)
    if seeds == 1:
        return plug_in[None]
    # Written in deviations from the mean, which avoids cancellation.
    centred = vectors - mean
    spread = (centred**2).sum(axis=-1)
    unbiased = plug_in - spread.mean(axis=0) / (seeds - 1)
    curvature = 2 * (spread - spread.mean(axis=0)) / max(seeds - 2, 1)
    pseudo_values: Floats = unbiased + 2 * (centred * mean).sum(axis=-1) - curvature
    return pseudo_values


@lru_cache
def _t_over_z(freedom: int, level: float) -> float:
    """The ratio of the widths of Student and normal intervals, by Fisher's expansion in 1/freedom.

    The error is under 0.05% from 9 degrees of freedom on, and SciPy need not be imported.
    """
    square = NormalDist().inv_cdf((1 + level) / 2) ** 2
    terms = [
        np.polyval([1, 1], square) / 4,
        np.polyval([5, 16, 3], square) / 96,
        np.polyval([3, 19, 17, -15], square) / 384,
        np.polyval([79, 776, 1482, -1920, -945], square) / 92160,
    ]
    return 1 + float(sum(term / freedom**power for power, term in enumerate(terms, 1)))
