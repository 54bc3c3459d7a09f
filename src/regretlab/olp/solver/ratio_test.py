"""The long-step ratio test: prices move along a ray until the leaving amount is no longer negative.

On the way, orders change keys without a pivot. Only the last event enters the basis.
"""

import math
from typing import Protocol

from regretlab.core.arrays import Floats, Integers, Records
from regretlab.jit.compiling import uncounted
from regretlab.olp.solver.program import REFUSE, SLACK, Program, swapped

NO_EVENT = -1


class Ray(Protocol):
    """What the search along a ray reads of a `Program` or of a `Basis`."""

    @property
    def rewards(self) -> Floats: ...
    @property
    def orders(self) -> Records: ...
    @property
    def basics(self) -> Records: ...
    @property
    def moves(self) -> Floats: ...
    @property
    def events(self) -> Records: ...
    @property
    def ranking(self) -> Integers: ...


@uncounted
def write_falls(program: Program, leaving: int) -> None:
    """How fast each move's loss falls along the ray. The loops run over columns, to vectorise."""
    options, size = program.rewards.shape[1], len(program.prices)
    columns = program.state[0]["working"] * options
    falls = program.moves[size + 1]
    for column in range(columns):
        falls[column] = 0.0
    for row in range(size):
        weight = program.inverse[leaving, row]
        if weight != 0:
            changes = program.moves[row]
            for column in range(columns):
                falls[column] -= weight * changes[column]
    # Rounding must not let a basic move enter a second time.
    for row in range(size):
        basic = program.basics[row]
        if basic["order"] != SLACK and row != leaving:
            record = program.orders[basic["order"]]
            index = record["key"] if basic["option"] == REFUSE else basic["option"]
            falls[record["slot"] * options + index] = 0.0


@uncounted
def list_events(program: Program, leaving: int, need: float, limit: float, noise: float) -> int:
    """List the events before the step `limit`, and count them. Falls up to `noise` are ignored."""
    options, size = program.rewards.shape[1], len(program.prices)
    count = 0
    for row in range(size):
        fall = -program.inverse[leaving, row]
        if fall * program.resources[row]["unit"] > noise and program.prices[row] < limit * fall:
            limit = max(program.prices[row], 0.0) / fall
            note(program, count, SLACK, row, limit, math.inf)
            count += 1
    losses, falls = program.moves[size], program.moves[size + 1]
    walked = 0
    for column in range(program.state[0]["working"] * options):
        if losses[column] < limit * falls[column] and column >= walked:
            slot = column // options
            walked = (slot + 1) * options
            order = program.members[slot]
            count, limit = walk(program, order, leaving, count, need, limit, noise)
    return count


@uncounted
def walk(
    program: Ray, order: int, leaving: int, count: int, need: float, limit: float, noise: float
) -> tuple[int, float]:
    """Follow one order's best option along the ray. An event that meets the need ends the ray."""
    options, size = program.rewards.shape[1], len(program.moves) - 2
    record = program.orders[order]
    slot = record["slot"]
    # An order with a move that stays basic cannot change its key without a pivot.
    is_held = record["ties"] > (program.basics[leaving]["order"] == order)
    step = loss = fall = 0.0
    while True:
        best, soonest = NO_EVENT, limit
        for column in range(slot * options, (slot + 1) * options):
            faster = program.moves[size + 1, column] - fall
            if faster > noise:
                crossing = max((program.moves[size, column] - loss) / faster, step)
                if crossing < soonest:
                    best, soonest = column, crossing
        if best == NO_EVENT:
            return count, limit
        relief = math.inf if is_held else program.moves[size + 1, best] - fall
        step, loss, fall = soonest, program.moves[size, best], program.moves[size + 1, best]
        note(program, count, order, swapped(best - slot * options, record["key"]), step, relief)
        count += 1
        if relief >= need:
            return count, step


@uncounted
def note(program: Ray, index: int, order: int, option: int, step: float, relief: float) -> None:
    event = program.events[index]
    event["order"], event["option"], event["step"], event["relief"] = order, option, step, relief
    program.ranking[index] = index


@uncounted
def comes_before(program: Ray, first: int, second: int) -> bool:
    """Events at the same step keep their order in the list."""
    one, other = program.events[first]["step"], program.events[second]["step"]
    return bool(one < other or (one == other and first < second))


@uncounted
def last_event(program: Ray, count: int, need: float) -> int:
    """The event at which the reliefs so far meet the need, by quickselect in linear time."""
    ranking, low, high = program.ranking, 0, count
    while low < high:
        middle = (low + high) // 2
        pivot = int(ranking[middle])
        ranking[middle] = ranking[high - 1]
        split, relief = low, 0.0
        for index in range(low, high - 1):
            event = ranking[index]
            if comes_before(program, event, pivot):
                ranking[index], ranking[split] = ranking[split], event
                relief += program.events[event]["relief"]
                split += 1
        if relief >= need:
            high = split
        else:
            need -= relief + program.events[pivot]["relief"]
            if need <= 0:
                return pivot
            low, high = split, high - 1
    return NO_EVENT
