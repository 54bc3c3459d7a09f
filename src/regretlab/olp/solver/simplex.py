"""A dual simplex with an explicit inverse, long steps, and a working set that sizes itself."""

import math

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError
from regretlab.jit.compiling import uncounted
from regretlab.jit.sharing import shared
from regretlab.olp.solver.program import (
    REFUSE,
    SLACK,
    Program,
    clear,
    key_share,
    reward_of,
    usage_of,
)
from regretlab.olp.solver.ratio_test import (
    NO_EVENT,
    comes_before,
    last_event,
    list_events,
    write_falls,
)
from regretlab.olp.solver.screening import give_key, place, recentre, step_to_edge, write_moves

_FEASIBLE = -1
_ROUNDING = 1e-13
_SMALLEST_PIVOT = 1e-12
_PIVOTS_BETWEEN_REFINEMENTS = 32
# Screening an order costs about as much as scanning it in this many ratio tests.
_SCREENING_COST = 8
_MOST_MISSES = 5
_MOST_BLUR = 1e7
_DELICATE_LENGTH = 1e4
_ACCURACY = 1e-8


@shared
def settle(program: Program, count: int, stock: Floats, share: float, restart: bool) -> None:
    """Solve for the first `count` orders, with `share` times `stock`, which is not negative.

    It goes on from the last basis. `restart` first, and after changing an order that it has seen.
    Where near ties cost it its accuracy, it starts again, and takes larger differences for ties.
    """
    state = program.state[0]
    while not _search(program, count, stock, share, restart):
        if state["blur"] >= _MOST_BLUR:
            raise SolverError("the simplex lost its accuracy; the orders may be too badly scaled")
        state["blur"] *= 10
        restart = True


@uncounted
def _search(program: Program, count: int, stock: Floats, share: float, restart: bool) -> bool:
    """Pivot until the basis is feasible, and say whether it is accurate."""
    state, size = program.state[0], len(program.prices)
    if restart:
        clear(program)
    for order in range(state["placed"], count):
        give_key(program, order)
    for index in range(size):
        resource = program.resources[index]
        resource["stock"] = share * stock[index]
        state["is_stale"] |= resource["largest"] > 2 * resource["unit"]
    state["is_stale"] |= count - state["placed"] > state["working"]

    misses = 0
    for _ in range(10_000 + 1000 * size):
        if state["scanned"] > 4 * _SCREENING_COST * (count + 64) and state["stride"]:
            is_unbounded = state["radius"] == math.inf
            state["radius"] = 16 * state["stride"] if is_unbounded else state["radius"] / 2
            state["is_stale"] = 1
        if state["pivots"] >= _PIVOTS_BETWEEN_REFINEMENTS + size:
            _refine(program)
        radius = math.inf
        if state["is_stale"]:
            recentre(program)
            state["placed"], radius = 0, state["radius"]
        for order in range(state["placed"], count):
            place(program, order, radius)
        state["placed"] = count

        leaving, need = _choose_leaving(program)
        if leaving == _FEASIBLE:
            return not state["is_delicate"] or _is_accurate(program)
        if _pivot(program, leaving, need):
            misses = 0
            continue
        # Prices reached the edge of the ball or, if it has none, rounding made up the need.
        misses += 1
        if misses > _MOST_MISSES:
            break
        if misses == _MOST_MISSES - 1:
            state["radius"] = math.inf
            renew(program)
        elif misses > 1 or state["scanned"] < _SCREENING_COST * count:
            state["radius"] *= 2**misses
        state["is_stale"] = 1
    return False


@uncounted
def _is_accurate(program: Program) -> bool:
    """Whether the amounts use the stock and the prices pay for each basic, without the inverse."""
    size, allowed = len(program.prices), _ACCURACY * math.sqrt(program.state[0]["blur"])
    is_accurate, money = True, 0.0
    for index in range(size):
        resource = program.resources[index]
        money += program.prices[index] * resource["unit"] + abs(program.basics[index]["reward"])
        left = resource["stock"] - resource["used"]
        for row in range(size):
            amount = max(program.basics[row]["amount"], 0.0)
            left -= amount * program.basis[row, index]
        is_accurate &= abs(left) <= allowed * (resource["stock"] + resource["unit"])
    for row in range(size):
        basic = program.basics[row]
        surplus = basic["reward"]
        for index in range(size):
            surplus -= program.prices[index] * program.basis[row, index]
        if basic["order"] != SLACK:
            is_accurate &= abs(surplus) <= allowed * money
            is_accurate &= key_share(program, basic["order"]) >= -allowed
    return is_accurate


@uncounted
def renew(program: Program) -> None:
    """Have the next step recompute all that gathers rounding: the sums, inverse and prices."""
    program.state[0]["is_stale"] = 1
    program.state[0]["pivots"] = _PIVOTS_BETWEEN_REFINEMENTS + len(program.prices)


@uncounted
def write_shares(program: Program, first: int, shares: Floats) -> None:
    """The solution x, as orders x options, from the order `first` on."""
    for index in range(len(shares)):
        key = program.orders[first + index]["key"]
        for option in range(shares.shape[1]):
            shares[index, option] = option == key
    for row in range(len(program.basics)):
        order, option = program.basics[row]["order"], program.basics[row]["option"]
        if first <= order < first + len(shares):
            if option != REFUSE:
                shares[order - first, option] = _cleaned(program.basics[row]["amount"])
            key = program.orders[order]["key"]
            if key != REFUSE:
                shares[order - first, key] = _cleaned(key_share(program, order))


@uncounted
def _cleaned(share: float) -> float:
    return 0.0 if share < _ROUNDING else min(share, 1.0)


@uncounted
def _choose_leaving(program: Program) -> tuple[int, float]:
    """The basic with the steepest infeasibility, and how far below zero it is."""
    size, blurred = len(program.prices), _ROUNDING * program.state[0]["blur"]
    for row in range(size):
        amount = 0.0
        for index in range(size):
            resource = program.resources[index]
            amount += program.inverse[row, index] * (resource["stock"] - resource["used"])
        program.basics[row]["amount"] = amount
    leaving, need, steepest, is_key = _FEASIBLE, 0.0, 0.0, False
    for row in range(size):
        order, amount = program.basics[row]["order"], program.basics[row]["amount"]
        lowest = amount
        if order != SLACK and amount > 0:
            is_alone = program.orders[order]["ties"] == 1
            lowest = 1 - amount if is_alone else key_share(program, order)
        if lowest < 0:
            rounding = 0.0
            for index in range(size):
                resource = program.resources[index]
                magnitude = resource["stock"] + abs(resource["used"]) + resource["unit"] / 500
                rounding += blurred * abs(program.inverse[row, index]) * magnitude
            slope = -lowest / _length(program, row)
            if -lowest > rounding and slope > steepest:
                leaving, need, steepest, is_key = row, -lowest - rounding / 2, slope, amount > 0
    if is_key:
        _swap_with_key(program, leaving)
    return leaving, need


@uncounted
def _length(program: Program, row: int) -> float:
    total = 0.0
    for index in range(len(program.prices)):
        total += (program.inverse[row, index] * program.resources[index]["unit"]) ** 2
    return math.sqrt(total)


@uncounted
def _swap_with_key(program: Program, row: int) -> None:
    """Make a basic move's option the key, so that the old key is the one that can leave."""
    basic, size = program.basics[row], len(program.prices)
    order, option = basic["order"], basic["option"]
    basic["option"] = program.orders[order]["key"]
    _change_key(program, order, option)
    for other in range(size):
        if other != row and program.basics[other]["order"] == order:
            program.basics[other]["reward"] -= basic["reward"]
            for index in range(size):
                program.basis[other, index] -= program.basis[row, index]
                program.inverse[row, index] += program.inverse[other, index]
    basic["reward"] = -basic["reward"]
    for index in range(size):
        program.basis[row, index] = -program.basis[row, index]
        program.inverse[row, index] = -program.inverse[row, index]


@uncounted
def _change_key(program: Program, order: int, option: int) -> None:
    key = program.orders[order]["key"]
    for index in range(len(program.prices)):
        change = usage_of(program, order, option, index) - usage_of(program, order, key, index)
        program.resources[index]["used"] += change
    program.orders[order]["key"] = option
    write_moves(program, order, 0.0)


@uncounted
def _pivot(program: Program, leaving: int, need: float) -> bool:
    """Move the prices and replace the leaving basic, unless that would leave the ball."""
    state, size = program.state[0], len(program.prices)
    length = _length(program, leaving)
    write_falls(program, leaving)
    state["scanned"] += state["working"]
    limit = step_to_edge(program, leaving, length)
    count = list_events(program, leaving, need, limit, _SMALLEST_PIVOT * state["blur"] * length)
    entering = last_event(program, count, need)
    if entering == NO_EVENT:
        return False

    step = program.events[entering]["step"]
    state["stride"] += (step * length - state["stride"]) / 8
    for index in range(size):
        moved = program.prices[index] + step * program.inverse[leaving, index]
        program.prices[index] = max(moved, 0.0)
    losses, falls = program.moves[size], program.moves[size + 1]
    for column in range(state["working"] * program.rewards.shape[1]):
        losses[column] -= step * falls[column]
    for index in range(count):
        if comes_before(program, index, entering):
            _change_key(program, program.events[index]["order"], program.events[index]["option"])
    _enter(program, leaving, program.events[entering]["order"], program.events[entering]["option"])
    # The row's length grows by the reciprocal of the pivot, and its rounding errors with it.
    state["is_delicate"] |= _length(program, leaving) > _DELICATE_LENGTH
    return True


@uncounted
def _enter(program: Program, row: int, order: int, option: int) -> None:
    """Put a move or a slack into this row of the basis, and update the inverse."""
    basic, size = program.basics[row], len(program.prices)
    if basic["order"] != SLACK:
        program.orders[basic["order"]]["ties"] -= 1
    basic["order"], basic["option"] = order, option
    if order == SLACK:
        basic["reward"] = program.prices[option] = 0.0
        for index in range(size):
            program.basis[row, index] = index == option
    else:
        key = program.orders[order]["key"]
        program.orders[order]["ties"] += 1
        basic["reward"] = reward_of(program, order, option) - reward_of(program, order, key)
        for index in range(size):
            change = usage_of(program, order, option, index) - usage_of(program, order, key, index)
            program.basis[row, index] = change

    pivot = _product(program.inverse, row, program.basis, row)
    for index in range(size):
        program.inverse[row, index] /= pivot
    for other in range(size):
        weight = _product(program.inverse, other, program.basis, row)
        if other != row and weight != 0:
            for index in range(size):
                program.inverse[other, index] -= weight * program.inverse[row, index]
    program.state[0]["pivots"] += 1


@uncounted
def _product(left: Floats, left_row: int, right: Floats, right_row: int) -> float:
    total = 0.0
    for index in range(left.shape[1]):
        total += left[left_row, index] * right[right_row, index]
    return total


@uncounted
def _refine(program: Program) -> None:
    """Remove the rounding that pivots have left in the inverse and the prices, by a Newton step."""
    size = len(program.prices)
    residuals = program.basis[size]
    for row in range(size + 1):
        target = program.inverse[row] if row < size else program.prices
        for basic in range(size):
            residuals[basic] = (row == basic) if row < size else program.basics[basic]["reward"]
            for index in range(size):
                residuals[basic] -= target[index] * program.basis[basic, index]
        for basic in range(size):
            for index in range(size):
                target[index] += residuals[basic] * program.inverse[basic, index]
    for index in range(size):
        program.prices[index] = max(program.prices[index], 0.0)
    program.state[0]["pivots"] = 0
