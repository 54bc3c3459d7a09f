"""The order of a mean curve beside the claim's. It describes the data, and no ratio uses it."""

from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts import signs
from regretlab.verdicts.fitting import ORDERS, Fit, Fitter, fit_order, fit_slope
from regretlab.verdicts.gate import top_window
from regretlab.verdicts.resampling import Sample, interval


class Description(NamedTuple):
    """The fields of a judgement that say how the data grow."""

    quantity: str = "excess order"
    estimate: float = np.nan
    interval: tuple[float, float] = (np.nan, np.nan)
    order: float = np.nan


def describe(sample: Sample, claimed: Floats) -> Description:
    """The offset-free order where the data determine one, and otherwise the log-log slope."""
    is_constant = np.ptp(claimed) <= 1e-12 * claimed.max()
    if signs.rises(sample) if is_constant else claimed[-1] > claimed[0]:
        fit = _fit_where_it_matters(fit_order, sample, claimed)
        low, high = interval(fit.draws)
        if _is_inside(low, high) and is_constant:
            return Description("order", fit.order, (low, high), fit.order)
        if _is_inside(low, high, fit.claimed_order):
            return Description("excess order", fit.excess, interval(fit.excess_draws), fit.order)
    if (sample.mean <= 0).any():
        return Description()
    fit = _fit_where_it_matters(fit_slope, sample, claimed)
    quantity = "log-log slope" if is_constant else "excess log-log slope"
    return Description(quantity, fit.excess, interval(fit.excess_draws), fit.order)


def rough_order(sample: Sample) -> float:
    """The order where no claim is judged, or NaN if the sizes do not determine one."""
    order = fit_order(sample, sample.sizes).order
    if _is_inside(order):
        return order
    return fit_slope(sample, sample.sizes).order if (sample.mean > 0).all() else np.nan


def _fit_where_it_matters(fitter: Fitter, sample: Sample, claimed: Floats) -> Fit:
    """The fit of all sizes, unless the larger ones disagree with it."""
    window = top_window(len(claimed))
    whole, top = fitter(sample, claimed), fitter(sample.at(window), claimed[window])
    low, high = interval(top.excess_draws)
    return whole if low <= whole.excess <= high else top


def _is_inside(*orders: float) -> bool:
    """An order at either end of the grid is only where the search stopped."""
    return all(ORDERS[0] < order < ORDERS[-1] for order in orders)
