"""Tables of shapes that no solver was tuned to. Entries lie in [0, 1], and no row is all zero."""

import numpy as np

SHAPES = ("skewed", "sparse", "tied")


def table(shape: str, rows: int, columns: int, seed: int = 0) -> np.ndarray:
    rng = np.random.default_rng([seed, 11])
    if shape == "skewed":
        entries = rng.lognormal(0, 1.5, (rows, columns)) * rng.lognormal(0, 1, columns)
        return entries / entries.max()
    if shape == "tied":
        return rng.integers(1, 5, (rows, columns)) / 4
    entries = rng.random((rows, columns))
    if shape == "sparse":
        is_kept = rng.random((rows, columns)) < 0.1
        is_kept[np.arange(rows), rng.integers(columns, size=rows)] = True
        entries *= is_kept
    return entries


def amounts(shape: str, size: int, seed: int = 1) -> np.ndarray:
    """Positive numbers of that shape, with a mean of 1."""
    entries = table(shape, size, 1, seed)[:, 0]
    return entries / entries.mean()
