"""The dual simplex on a `Basis`, for one program with many resources.

It takes the long steps of `simplex`, but screens no orders and cannot go on with new ones.
"""

import math
from typing import Any

import numpy as np

from regretlab.core.arrays import Flag, Floats
from regretlab.core.errors import SolverError
from regretlab.jit.compiling import uncounted
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import LARGEST_FLOAT, add_scaled, dot, fill, first_reaching
from regretlab.olp.certificate import JITTER
from regretlab.olp.solver.program import REFUSE, SLACK, jittered
from regretlab.olp.solver.ratio_test import NO_EVENT, comes_before, last_event, note, walk
from regretlab.olp.solver.scarce_basis import (
    Basis,
    add_line,
    add_use,
    column_of,
    empty_basis,
    exchange,
    make_scarce,
    respond,
    set_key,
    swap_with_key,
    write_ceilings,
    write_differences,
)

_FEASIBLE = -1
_ROUNDING = 1e-13
_SMALLEST_RATE = 1e-14
_SMALLEST_PIVOT = 1e-9
_SHORTEST = 1e-6
_BLOCK = 32


@np.errstate(all="ignore")  # Numbers that overflow fail the certificate.
def solve_on_scarce(rewards: Floats, rows: Any, stock: Floats) -> tuple[Floats, Floats]:
    """The prices and the shares. `rows` is the usage of each option, as a dense or a CSR array."""
    basis, units = empty_basis(rewards, rows, stock)
    shares = np.empty(rewards.shape)
    if not _search(basis, shares):
        raise SolverError("the simplex did not converge")
    shares[shares < _ROUNDING] = 0
    return basis.prices[: len(units)] / units, np.minimum(shares, 1)


@uncounted
def _search(basis: Basis, shares: Floats) -> bool:
    """Pivot until the basis is feasible just after a refinement, and say whether it got there."""
    _start(basis)
    leaving = _FEASIBLE
    for _ in range(1000 + 50 * len(basis.scarce)):
        is_fresh = leaving == _FEASIBLE
        if is_fresh:
            _write_shares(basis, shares)
            _refine(basis, shares)
        leaving = _choose_leaving(basis)
        if leaving != _FEASIBLE:
            if not _pivot(basis, leaving):
                break
        elif is_fresh:
            _write_shares(basis, shares)
            return True
    return False


@uncounted
def _start(basis: Basis) -> None:
    """At prices of zero all slacks are basic, and each order rests on its richest option."""
    fill(basis.signs, -1.0)
    fill(basis.ceilings, math.inf)
    fill(basis.lengths, 1.0)
    for place in range(len(basis.basics)):
        basis.basics[place]["order"] = SLACK
    options, least = basis.rewards.shape[1], 0.0
    for entry in basis.rewards.flat:
        if entry != 0 and not 0 < least < abs(entry):
            least = abs(entry)
    for order in range(len(basis.orders)):
        key, highest = REFUSE, 0.0
        for option in range(options):
            reward = basis.rewards[order, option]
            reward = jittered(reward, order * options + option, JITTER, least)
            basis.rewards[order, option] = reward
            if reward > highest:
                key, highest = option, reward
        basis.orders[order]["slot"], basis.orders[order]["key"] = order, REFUSE
        set_key(basis, order, key)


@uncounted
def _write_shares(basis: Basis, shares: Floats) -> None:
    for order in range(len(shares)):
        for option in range(shares.shape[1]):
            shares[order, option] = option == basis.orders[order]["key"]
    for slot in range(basis.state[0]["scarce"]):
        place = basis.scarce[slot]
        order, option = basis.basics[place]["order"], basis.basics[place]["option"]
        if option != REFUSE:
            shares[order, option] = basis.amounts[place]
        if basis.orders[order]["key"] != REFUSE:
            shares[order, basis.orders[order]["key"]] -= basis.amounts[place]


@uncounted
def _refine(basis: Basis, shares: Floats) -> None:
    """Correct the amounts and the prices by a Newton step on the program's own numbers."""
    options, count = shares.shape[1], basis.state[0]["scarce"]
    for place in range(len(basis.basics)):
        is_spare = basis.basics[place]["order"] == SLACK
        basis.change[place] = basis.stock[place] - is_spare * basis.amounts[place]
    for order in range(len(shares)):
        for option in range(options):
            basis.surpluses[order * options + option] = basis.rewards[order, option]
            if shares[order, option] != 0:
                add_use(basis, -shares[order, option], order, option)
    respond(basis)
    add_scaled(basis.amounts, 1.0, basis.response)

    for slot in range(count):
        resource = basis.scarce[slot]
        add_line(basis.surpluses, -basis.prices[resource], basis.by_resource, resource)
    write_differences(basis, basis.moves[0], basis.surpluses)
    fill(basis.response, 0.0)
    for slot in range(count):
        basis.response[basis.scarce[slot]] = basis.moves[0, column_of(basis, basis.scarce[slot])]
    for slot in range(count):
        resource = basis.scarce[slot]
        fall = min(dot(basis.inverse[slot], basis.response), basis.prices[resource])
        basis.prices[resource] -= fall
        add_line(basis.surpluses, fall, basis.by_resource, resource)


@uncounted
def _choose_leaving(basis: Basis) -> int:
    """The place with the steepest infeasibility. Its amount is then negative."""
    # With one option an order has one move at most, whose ceiling stays 1.
    if basis.rewards.shape[1] > 1:
        write_ceilings(basis)
    steepest = _set_slopes(
        basis.response, basis.amounts, basis.ceilings, basis.lengths, basis.stock
    )
    if not steepest > _ROUNDING**2:
        return _FEASIBLE
    leaving = first_reaching(basis.response, steepest)
    if basis.ceilings[leaving] - basis.amounts[leaving] < basis.amounts[leaving]:
        swap_with_key(basis, leaving)
    return leaving


@entrywise
def _set_slopes(
    slopes: Floats, amounts: Floats, ceilings: Floats, lengths: Floats, stock: Floats
) -> float:
    lack = np.maximum(np.maximum(-amounts, amounts - ceilings) - _ROUNDING * (1 + stock), 0.0)
    slopes[:] = lack * lack / np.maximum(lengths, _SHORTEST)
    return np.max(slopes)


@uncounted
def _pivot(basis: Basis, leaving: int) -> bool:
    """Move the prices along the leaving basic's row of the inverse, and replace that basic.

    Only rounding can make that impossible, since refusing every order is feasible.
    """
    state = basis.state[0]
    if basis.basics[leaving]["order"] == SLACK:
        if state["scarce"] == len(basis.scarce):
            return False
        make_scarce(basis, leaving)
    noise = _SMALLEST_PIVOT * _aim(basis, leaving)
    need = -basis.amounts[leaving] - _ROUNDING
    count = _list_events(basis, leaving, need, noise)
    entering = last_event(basis, count, need)
    if entering == NO_EVENT:
        return False

    step = basis.events[entering]["step"]
    for index in range(state["rising"]):
        resource, rate = basis.ray[index]["resource"], basis.ray[index]["rate"]
        basis.prices[resource] = max(basis.prices[resource] + step * rate, 0.0)
    add_scaled(basis.surpluses, -step, basis.charges)
    has_changed = False
    for index in range(count):
        if comes_before(basis, index, entering):
            order, option = basis.events[index]["order"], basis.events[index]["option"]
            add_use(basis, 1.0, order, basis.orders[order]["key"])
            add_use(basis, -1.0, order, option)
            set_key(basis, order, option)
            has_changed = True
    if has_changed:
        respond(basis)
        add_scaled(basis.amounts, 1.0, basis.response)
    exchange(basis, leaving, basis.events[entering]["order"], basis.events[entering]["option"])
    return True


@uncounted
def _aim(basis: Basis, leaving: int) -> float:
    """Write the ray and its charges, and return its length."""
    rising, total = 0, 0.0
    for slot in range(basis.state[0]["scarce"]):
        rate = basis.inverse[slot, leaving]
        if abs(rate) > _SMALLEST_RATE:
            rise = basis.ray[rising]
            rise["resource"], rise["slot"], rise["rate"] = basis.scarce[slot], slot, rate
            rising, total = rising + 1, total + rate * rate
        elif rate != 0:
            # Rounding would otherwise fill a sparse inverse.
            basis.inverse[slot, leaving] = 0.0
    basis.state[0]["rising"], basis.lengths[leaving] = rising, total
    fill(basis.charges, 0.0)
    for index in range(rising):
        rise = basis.ray[index]
        add_line(basis.charges, rise["rate"], basis.by_resource, rise["resource"])
    return math.sqrt(total)


@uncounted
def _list_events(basis: Basis, leaving: int, need: float, noise: float) -> int:
    """List where prices reach zero and keys change, and count those events."""
    count, limit = 0, LARGEST_FLOAT
    for index in range(basis.state[0]["rising"]):
        resource, fall = basis.ray[index]["resource"], -basis.ray[index]["rate"]
        if basis.prices[resource] < limit * fall and fall > noise:
            limit = basis.prices[resource] / fall
            note(basis, count, SLACK, resource, limit, math.inf)
            count += 1
    losses, falls, options = basis.moves[0], basis.moves[1], basis.rewards.shape[1]
    write_differences(basis, losses, basis.surpluses)
    write_differences(basis, falls, basis.charges)
    walked = 0
    for first in range(0, len(losses), _BLOCK):
        last = min(first + _BLOCK, len(losses))
        if _is_clear(losses[first:last], falls[first:last], limit):
            continue
        for column in range(first, last):
            if losses[column] < limit * falls[column] and column >= walked:
                order = column // options
                walked = (order + 1) * options
                count, limit = walk(basis, order, leaving, count, need, limit, noise)
    return count


@entrywise
def _is_clear(losses: Floats, falls: Floats, limit: float) -> Flag:
    return np.all(losses >= limit * falls)
