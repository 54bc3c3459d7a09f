"""The working set: the orders whose key could change while prices stay within a ball.

A move that loses l at the ball's centre and changes usage by d still loses if l > radius |d|.
Each resource is measured in units of its largest use, so the choice of units does not matter.
"""

import math

from regretlab.jit.compiling import uncounted
from regretlab.olp.solver.program import REFUSE, Program, reward_of, swapped, usage_of


@uncounted
def give_key(program: Program, order: int) -> None:
    """Rest a new order on its best option, which keeps the prices feasible."""
    key, highest = REFUSE, 0.0
    for option in range(program.rewards.shape[1]):
        surplus = program.rewards[order, option]
        for index in range(len(program.prices)):
            resource, use = program.resources[index], program.usage[order, option, index]
            surplus -= use * program.prices[index]
            resource["largest"] = max(resource["largest"], abs(use))
        if surplus > highest:
            key, highest = option, surplus
    program.orders[order]["key"], program.orders[order]["ties"] = key, 0


@uncounted
def write_moves(program: Program, order: int, radius: float) -> bool:
    """Fill the order's slot, and say whether a move could gain within `radius` of the prices."""
    options, size = program.rewards.shape[1], len(program.prices)
    key, slot = program.orders[order]["key"], program.orders[order]["slot"]
    is_near = False
    for index in range(options):
        option, column = swapped(index, key), slot * options + index
        loss, length = reward_of(program, order, key) - reward_of(program, order, option), 0.0
        for row in range(size):
            change = usage_of(program, order, option, row) - usage_of(program, order, key, row)
            program.moves[row, column] = change
            loss += change * program.prices[row]
            length += (change * program.resources[row]["per_unit"]) ** 2
        program.moves[size, column] = loss
        is_near |= loss <= radius * math.sqrt(length)
    return is_near


@uncounted
def recentre(program: Program) -> None:
    """Empty the working set, and centre the ball on the prices. Every order must be placed anew."""
    state = program.state[0]
    state["working"] = state["scanned"] = state["is_stale"] = 0
    for index in range(len(program.prices)):
        resource = program.resources[index]
        resource["used"], resource["centre"] = 0.0, program.prices[index]
        resource["unit"] = resource["largest"]
        resource["per_unit"] = 1 / resource["unit"] if resource["unit"] else 0.0


@uncounted
def place(program: Program, order: int, radius: float) -> None:
    """Count what the order's key uses, and let it join the working set if it is near."""
    state, record = program.state[0], program.orders[order]
    for index in range(len(program.prices)):
        program.resources[index]["used"] += usage_of(program, order, record["key"], index)
    record["slot"] = state["working"]
    if write_moves(program, order, radius) or record["ties"]:
        program.members[state["working"]] = order
        state["working"] += 1


@uncounted
def step_to_edge(program: Program, row: int, length: float) -> float:
    """How far prices can go along a row of the inverse, of this `length`, inside the ball."""
    radius = program.state[0]["radius"]
    if radius == math.inf:
        return math.inf
    outward = distance = 0.0
    for index in range(len(program.prices)):
        resource = program.resources[index]
        offset = (program.prices[index] - resource["centre"]) * resource["unit"]
        outward += offset * program.inverse[row, index] * resource["unit"] / length
        distance += offset * offset
    return (math.sqrt(max(outward * outward + radius * radius - distance, 0.0)) - outward) / length
