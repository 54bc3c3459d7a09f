"""The best prices in hindsight among those that never fall as a buyer's score rises."""

import numpy as np

from regretlab.core.arrays import Floats

MOST_STEPS = 2000


def best_rising_prices(scores: Floats, valuations: Floats) -> tuple[Floats, str]:
    """Each buyer's price, by dynamic programming, and the class over which it is exact.

    Some optimum uses only valuations as prices. Where there are more than `MOST_STEPS` distinct
    scores or valuations, that many quantiles stand for them.
    """
    valuations = np.maximum(valuations, 0)
    (edges, is_exact), (prices, has_all) = _steps(scores), _steps(valuations)
    bands = np.searchsorted(edges, scores, side="right") - 1
    levels = np.searchsorted(prices, valuations, side="right") - 1
    counts = np.bincount(bands * len(prices) + levels, minlength=len(edges) * len(prices))
    revenue = prices * counts.reshape(len(edges), -1)[:, ::-1].cumsum(axis=1)[:, ::-1]
    for band in range(1, len(edges)):
        revenue[band] += np.maximum.accumulate(revenue[band - 1])
    chosen = [len(prices) - 1]
    for totals in revenue[::-1]:
        chosen.append(int(totals[: chosen[-1] + 1].argmax()))
    benchmark = "optimum over prices that rise with the least-squares valuation"
    if len(edges) == 1:
        benchmark = "optimum over single prices"
    if not (is_exact and has_all):
        benchmark += f", on a grid of {MOST_STEPS:,} quantiles"
    return prices[chosen[:0:-1]][bands], benchmark


def _steps(values: Floats) -> tuple[Floats, bool]:
    if len(distinct := np.unique(values)) <= MOST_STEPS:
        return distinct, True
    places = np.linspace(0, len(values) - 1, MOST_STEPS).astype(int)
    return np.unique(np.sort(values)[places]), False
