"""The three games by which a stage is graded.

A stage plays a distribution theta over its m choices and gets a payoff vector p, which is linear in
the values v of its probe points. It wants p >= 0 in every coordinate.

    direct        m probes    p_j = theta.v - v_j
    difference    2m probes   the same for y_j = v_j - v_{m+j}
    bi-greedy     2m probes   p_j = sum_z theta_z ((alpha_z + beta_z)/2 - zeta(j, z))

Here alpha_j = v_j - v_0 and beta_j = v_{m+j} - v_{2m-1}, and zeta(j, z) is alpha_j - alpha_z if
j >= z, else beta_j - beta_z.
"""

import numpy as np

from regretlab.core.arrays import Flag, Floats
from regretlab.jit.compiling import inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import is_within, set_scaled, set_single

GAMES = ("direct", "difference", "bi-greedy")
DIRECT, DIFFERENCE, BI_GREEDY = range(3)


@inlined
def is_flat(values: Floats) -> Flag:
    """Whether all probes are worth the same, as they often are. Then every payoff is 0."""
    return is_within(values, values[0], values[0])


@inlined
def write_payoff(payoff: Floats, game: int, distribution: Floats, values: Floats) -> None:
    """Set `payoff` to p, for theta = `distribution` and v = `values`."""
    choices = len(payoff)
    if game == BI_GREEDY:
        _write_bi_greedy_payoff(payoff, distribution, values)
        return
    if game == DIFFERENCE:
        _write_difference(payoff, values[:choices], values[choices:])
        values = payoff
    # Measured from the first, equal values give a payoff of exactly 0.
    first = values[0]
    _write_shortfall(payoff, values, first, mean_lead(distribution, values, first))


@entrywise
def _write_difference(target: Floats, left: Floats, right: Floats) -> None:
    target[:] = left - right


@entrywise
def mean_lead(distribution: Floats, values: Floats, level: float) -> float:
    """The mean of the values less `level`."""
    return np.sum(distribution * (values - level))


@entrywise
def _write_shortfall(payoff: Floats, values: Floats, first: float, lead: float) -> None:
    payoff[:] = lead - (values - first)


@inlined
def _write_bi_greedy_payoff(payoff: Floats, distribution: Floats, values: Floats) -> None:
    levels = len(payoff)
    # Sums over the z <= j of theta_z and of theta_z (alpha_z - beta_z) give every p_j in O(m).
    mass, lead, common = 0.0, 0.0, 0.0
    for level in range(levels):
        alpha, beta = values[level] - values[0], values[levels + level] - values[2 * levels - 1]
        mass += distribution[level]
        lead += distribution[level] * (alpha - beta)
        common += distribution[level] * ((alpha + beta) / 2 + beta)
        payoff[level] = lead - mass * alpha - (1 - mass) * beta
    for level in range(levels):
        payoff[level] += common


@inlined
def respond(weights: Floats, game: int) -> None:
    """Turn weights w, in place, into the theta that makes w.p >= 0 whatever the objective is.

    That is w itself, except in the bi-greedy game, where it is w/2 plus 1/4 on each end. There
    w.p = sum_l (W_l - 1/2)^2 (a_l - b_l) / 2, where W_l is the weight on levels l and up, and a_l
    and b_l are the steps of alpha and beta. Submodularity gives a_l >= b_l.
    """
    if game == BI_GREEDY:
        set_scaled(weights, 0.5, weights)
        weights[0] += 0.25
        weights[len(weights) - 1] += 0.25


@inlined
def write_estimate(values: Floats, probe: int, reward: float) -> None:
    """Values whose mean, over a uniformly drawn `probe` that earns `reward`, is the true vector."""
    set_single(values, probe, len(values) * reward)


def payoff_matrix(game: int, choices: int, values: Floats) -> Floats:
    """Row z is the payoff of making choice z for certain."""
    payoffs = np.empty((choices, choices))
    for payoff, point_mass in zip(payoffs, np.eye(choices), strict=True):
        write_payoff(payoff, game, point_mass, values)
    return payoffs
