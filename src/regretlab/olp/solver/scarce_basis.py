"""A basis that costs nothing for resources with stock to spare, nor for uses of zero.

Keys and moves are those of `program`. Place i of the basis holds the slack of resource i or, if
that resource is scarce, some move. The inverse then differs from the identity only in the columns
of the scarce resources, and only those are kept.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers, Records
from regretlab.jit.compiling import uncounted
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import add_scaled, aligned, fill, set_pure, set_scaled
from regretlab.olp.solver.program import EVENT, ORDER, REFUSE, SLACK, record_type

_BASIC = record_type("order option")
# A scarce resource, its row of `inverse`, and how fast its price rises.
_RISE = record_type("resource slot", "rate")
_STATE = record_type("scarce rising")
_NONE = np.zeros(0, np.uint32)


class Lines(NamedTuple):
    """The rows of a table, as in a CSR array. A dense table lists no starts and no places.

    The indices are unsigned, which spares compiled code the test for a negative one.
    """

    starts: Any
    places: Any
    entries: Floats


class Basis(NamedTuple):
    """Arrays that the solver changes in place. Each resource is in units of its largest use."""

    rewards: Floats
    """Orders x options."""
    by_option: Lines
    by_resource: Lines
    stock: Floats
    prices: Floats
    orders: Records
    signs: Floats
    """Of each option: 1 for a key, and -1 for the others."""
    surpluses: Floats
    """Of each option, at the prices."""
    charges: Floats
    """How fast each option's surplus falls along the ray."""
    moves: Floats
    """A column for each move: its loss, and the loss's fall."""
    key_shares: Floats
    """Of each order. They are 1 between steps."""
    basics: Records
    amounts: Floats
    """Of each basic."""
    ceilings: Floats
    """The amount of each basic that would leave nothing on its key. A slack has no ceiling."""
    lengths: Floats
    """The squared length of each row of the inverse."""
    scarce: Integers
    inverse: Floats
    """Row q is the inverse's column for the resource `scarce[q]`."""
    ray: Records
    """The leaving basic's row of the inverse, without its zeros."""
    change: Floats
    """Of each resource's use. It is zero between steps."""
    response: Floats
    """The amounts of the basics that use `change`."""
    events: Records
    ranking: Integers
    state: Records
    """How much of `scarce` and of `ray` is filled."""


def empty_basis(rewards: Floats, rows: Any, stock: Floats) -> tuple[Basis, Floats]:
    """Room for a program, and the units of its resources. `rows` is a dense or a CSR array."""
    options, most = rewards.size, min(rewards.size + 1, len(stock))
    # Vectors that start on a cache line save a third of the time. Idle resources fill them up.
    vectors = aligned(most + 7, len(stock))
    vectors[most:], size = 0, vectors.shape[1]
    scaled_stock, prices, amounts, ceilings, lengths, change, response = vectors[most:]
    by_option, by_resource, units = _tables(rows, size)
    scaled_stock[: len(stock)] = stock / units
    basis = Basis(
        rewards=rewards.copy(),
        by_option=by_option,
        by_resource=by_resource,
        stock=scaled_stock,
        prices=prices,
        orders=np.zeros(len(rewards), ORDER),
        signs=np.empty(options),
        surpluses=np.empty(options),
        charges=np.empty(options),
        moves=np.empty((2, options)),
        key_shares=np.ones(len(rewards)),
        basics=np.empty(size, _BASIC),
        amounts=amounts,
        ceilings=ceilings,
        lengths=lengths,
        scarce=np.empty(most, np.int64),
        inverse=vectors[:most],
        ray=np.empty(most, _RISE),
        change=change,
        response=response,
        events=np.empty(options + size, EVENT),
        ranking=np.empty(options + size, np.int64),
        state=np.zeros(1, _STATE),
    )
    return basis, units


def _tables(rows: Any, size: int) -> tuple[Lines, Lines, Floats]:
    """The scaled usage by option and by resource, and the units."""
    if isinstance(rows, np.ndarray):
        units = np.abs(rows).max(axis=0)
        units[units == 0] = 1
        scaled = np.zeros((len(rows), size))
        np.divide(rows, units, out=scaled[:, : len(units)])
        return Lines(_NONE, _NONE, scaled.ravel()), Lines(_NONE, _NONE, scaled.T.ravel()), units
    units = np.zeros(rows.shape[1])
    np.maximum.at(units, rows.indices, np.abs(rows.data))
    units[units == 0] = 1
    starts, places = rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32)
    by_option = Lines(starts, places, rows.data / units[rows.indices])
    starts = np.zeros(len(units) + 1, np.uint32)
    starts[1:] = np.bincount(rows.indices, minlength=len(units)).cumsum()
    by_resource = Lines(starts, np.empty_like(places), np.empty(len(places)))
    _transpose(by_resource, by_option, starts.copy())
    return by_option, by_resource, units


@uncounted
def _transpose(target: Lines, source: Lines, ends: Any) -> None:
    for line in range(len(source.starts) - 1):
        for entry in range(source.starts[line], source.starts[line + 1]):
            place = source.places[entry]
            target.places[ends[place]], target.entries[ends[place]] = line, source.entries[entry]
            ends[place] += 1


@uncounted
def add_line(target: Floats, factor: float, lines: Lines, line: int) -> None:
    if len(lines.starts):
        for entry in range(np.uint64(lines.starts[line]), np.uint64(lines.starts[line + 1])):
            target[lines.places[entry]] += factor * lines.entries[entry]
    else:
        add_scaled(target, factor, lines.entries[line * len(target) : (line + 1) * len(target)])


@uncounted
def add_use(basis: Basis, share: float, order: int, option: int) -> None:
    """Add to `change` what this share of an option uses."""
    if option != REFUSE:
        add_line(basis.change, share, basis.by_option, order * basis.rewards.shape[1] + option)


@uncounted
def respond(basis: Basis) -> None:
    """Turn `change` into its `response`."""
    _keep_spare(basis.response, basis.change, basis.ceilings)
    for slot in range(basis.state[0]["scarce"]):
        use = basis.change[basis.scarce[slot]]
        if use != 0:
            add_scaled(basis.response, use, basis.inverse[slot])
    fill(basis.change, 0.0)


@entrywise
def _keep_spare(response: Floats, change: Floats, ceilings: Floats) -> None:
    response[:] = np.where(ceilings < math.inf, 0.0, change)


@uncounted
def make_scarce(basis: Basis, resource: int) -> None:
    """Give the inverse a column for a resource whose slack is about to leave."""
    slot = basis.state[0]["scarce"]
    basis.scarce[slot], basis.ceilings[resource] = resource, 1.0
    set_pure(basis.inverse[slot], resource)
    basis.state[0]["scarce"] += 1


@uncounted
def exchange(basis: Basis, place: int, order: int, option: int) -> None:
    """Put a move or a slack in this place, whose row of the inverse is the `ray`."""
    if order == SLACK:
        basis.change[option] = 1.0
    else:
        add_use(basis, 1.0, order, option)
        add_use(basis, -1.0, order, basis.orders[order]["key"])
        basis.orders[order]["ties"] += 1
    respond(basis)
    pivot, basic = basis.response[place], basis.basics[place]
    basis.response[place] -= 1
    add_scaled(basis.amounts, -basis.amounts[place] / pivot, basis.response)
    for index in range(basis.state[0]["rising"]):
        rise = basis.ray[index]
        _eliminate(basis.inverse[rise["slot"]], basis.lengths, rise["rate"] / pivot, basis.response)
    if basic["order"] != SLACK:
        basis.orders[basic["order"]]["ties"] -= 1
    basic["order"], basic["option"] = order, option
    if order == SLACK:
        _make_spare(basis, option, place)


@entrywise
def _eliminate(column: Floats, lengths: Floats, factor: float, response: Floats) -> None:
    fall = factor * response
    lengths += fall * (fall - 2 * column)
    column[:] = column - fall


@uncounted
def _make_spare(basis: Basis, resource: int, place: int) -> None:
    """Drop the resource's column, and move its slack from `place` to its own place."""
    last = basis.state[0]["scarce"] = basis.state[0]["scarce"] - 1
    for slot in range(last):
        if basis.scarce[slot] == resource:
            basis.scarce[slot] = basis.scarce[last]
            set_scaled(basis.inverse[slot], 1.0, basis.inverse[last])
        _swap(basis.inverse[slot], resource, place)
    _swap(basis.amounts, resource, place)
    _swap(basis.lengths, resource, place)
    basis.basics[place] = basis.basics[resource]
    basis.basics[resource]["order"] = SLACK
    basis.prices[resource], basis.ceilings[resource] = 0.0, math.inf


@uncounted
def _swap(vector: Floats, first: int, second: int) -> None:
    vector[first], vector[second] = vector[second], vector[first]


@uncounted
def set_key(basis: Basis, order: int, key: int) -> None:
    record, first = basis.orders[order], order * basis.rewards.shape[1]
    if record["key"] != REFUSE:
        basis.signs[first + record["key"]] = -1.0
    if key != REFUSE:
        basis.signs[first + key] = 1.0
    record["key"] = key


@uncounted
def swap_with_key(basis: Basis, place: int) -> None:
    """Make a basic move's option the key, so that the old key is the one that can leave."""
    basic, count = basis.basics[place], basis.state[0]["scarce"]
    order, option = basic["order"], basic["option"]
    basic["option"] = basis.orders[order]["key"]
    set_key(basis, order, option)
    basis.amounts[place] = basis.ceilings[place] - basis.amounts[place]
    for slot in range(count):
        basis.inverse[slot, place] *= -1
    if basis.orders[order]["ties"] == 1:
        return
    for other in basis.scarce[:count]:
        if other != place and basis.basics[other]["order"] == order:
            for slot in range(count):
                basis.inverse[slot, place] -= basis.inverse[slot, other]


@uncounted
def write_ceilings(basis: Basis) -> None:
    places = basis.scarce[: basis.state[0]["scarce"]]
    for place in places:
        basis.key_shares[basis.basics[place]["order"]] -= basis.amounts[place]
    for place in places:
        left = basis.key_shares[basis.basics[place]["order"]]
        basis.ceilings[place] = left + basis.amounts[place]
    for place in places:
        basis.key_shares[basis.basics[place]["order"]] = 1.0


@uncounted
def column_of(basis: Basis, place: int) -> int:
    """The column of `moves` for a basic move."""
    order, option = basis.basics[place]["order"], basis.basics[place]["option"]
    index = basis.orders[order]["key"] if option == REFUSE else option
    return int(order * basis.rewards.shape[1] + index)


@uncounted
def write_differences(basis: Basis, by_move: Floats, by_option: Floats) -> None:
    """For each move, the entry of the key less that of the option which it leads to."""
    options = basis.rewards.shape[1]
    _set_product(by_move, basis.signs, by_option)
    if options == 1:
        return
    for order in range(len(basis.orders)):
        key = basis.orders[order]["key"]
        if key != REFUSE:
            own = by_option[order * options + key]
            for column in range(order * options, (order + 1) * options):
                by_move[column] += own
            by_move[order * options + key] = own


@entrywise
def _set_product(target: Floats, left: Floats, right: Floats) -> None:
    target[:] = left * right
