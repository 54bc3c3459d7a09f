"""The state of a linear program that gains orders and is solved again from its last basis.

    maximise  sum_tj r_tj x_tj   subject to  sum_tj a_tj x_tj <= b,  sum_j x_tj <= 1,  x >= 0

Each order rests on one option, its key, which may be to refuse. A move is a change from the key to
another option. The basis holds one move or one slack for each resource, so it does not grow with
the orders. Every key is a best option at the current prices, whatever the stock.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers, Records, as_count
from regretlab.jit.compiling import uncounted

REFUSE = -1
"""What `choose` returns to refuse an order. It earns and uses nothing."""
SLACK = -1
"""In place of an order, this marks unused stock. The option is then the resource."""
MOST_RESOURCES = 1000
MOST_ENTRIES = 200_000_000

_PRIME = 2**31 - 1


def record_type(integers: str, floats: str = "") -> np.dtype[Any]:
    fields = [(name, "i8") for name in integers.split()]
    return np.dtype(fields + [(name, "f8") for name in floats.split()])


# An order's key, its place in the working set, and how many of its moves are basic.
ORDER = record_type("key slot ties")
# A basic move or slack, with the reward and the amount of it.
_BASIC = record_type("order option", "reward amount")
# What the keys use, the largest use seen, and the unit and centre price of the last screening.
_RESOURCE = record_type("", "stock used largest unit per_unit centre")
# A point on a ray of prices where an option overtakes, and the infeasibility that it removes.
EVENT = record_type("order option", "step relief")
_STATE = record_type(
    "placed working scanned pivots is_stale is_delicate", "jitter least_reward radius stride blur"
)


class Program(NamedTuple):
    """Arrays that the solver changes in place."""

    rewards: Floats
    """Orders x options, with jitter."""
    usage: Floats
    """Orders x options x resources."""
    orders: Records
    resources: Records
    prices: Floats
    basics: Records
    basis: Floats
    """The usage of each basic move, as rows. One more row is scratch space."""
    inverse: Floats
    """Row q gives the amount of basic q from the stock that the keys leave."""
    members: Integers
    """The order in each slot of the working set."""
    moves: Floats
    """A column for each move of the working set: its usage, its loss, and the loss's fall."""
    events: Records
    ranking: Integers
    state: Records


def require_room(orders: int, options: int, resources: int) -> None:
    as_count("the number of resources", resources, most=MOST_RESOURCES)
    as_count("orders x options x resources", orders * options * resources, most=MOST_ENTRIES)


def empty_program(orders: int, options: int, resources: int, jitter: float) -> Program:
    """Room for this many orders. Rewards grow by a share of up to `jitter`, which breaks ties."""
    require_room(orders, options, resources)
    program = Program(
        rewards=np.zeros((orders, options)),
        usage=np.zeros((orders, options, resources)),
        orders=np.zeros(orders, ORDER),
        resources=np.zeros(resources, _RESOURCE),
        prices=np.zeros(resources),
        basics=np.zeros(resources, _BASIC),
        basis=np.zeros((resources + 1, resources)),
        inverse=np.zeros((resources, resources)),
        members=np.zeros(orders, np.int64),
        moves=np.zeros((resources + 2, orders * options)),
        events=np.zeros(orders * options + resources, EVENT),
        ranking=np.zeros(orders * options + resources, np.int64),
        state=np.zeros(1, _STATE),
    )
    program.state["jitter"], program.state["blur"] = jitter, 1.0
    return program


@uncounted
def store(program: Program, first: int, rewards: Floats, usage: Floats) -> None:
    """Keep orders from index `first` on. They count once `settle` is asked to include them."""
    state, options = program.state[0], program.rewards.shape[1]
    for index in range(len(rewards)):
        for option in range(options):
            size = abs(rewards[index, option])
            if size > 0 and not 0 < state["least_reward"] < size:
                state["least_reward"] = size
    for index in range(len(rewards)):
        order = first + index
        for option in range(options):
            reward, number = rewards[index, option], order * options + option
            reward = jittered(reward, number, state["jitter"], state["least_reward"])
            program.rewards[order, option] = reward
            for resource in range(len(program.prices)):
                program.usage[order, option, resource] = usage[index, option, resource]


@uncounted
def jittered(reward: float, number: int, jitter: float, least: float) -> float:
    """The reward of the option with this number. `least` is the least size of a non-zero reward."""
    scrambled = (number + 1) * 1_583_458_089 % _PRIME
    share = jitter * (scrambled * scrambled % _PRIME) / _PRIME
    # Zero rewards tie too. They fall, so that none is taken for its jitter alone.
    return reward + share * (reward if reward != 0 else -least)


@uncounted
def clear(program: Program) -> None:
    """Start from no orders, prices of zero and a basis of slacks."""
    state, size = program.state[0], len(program.prices)
    state["placed"] = state["working"] = state["scanned"] = state["pivots"] = state[
        "is_delicate"
    ] = 0
    state["radius"], state["stride"] = math.inf, 0.0
    for row in range(size):
        basic = program.basics[row]
        basic["order"], basic["option"], basic["reward"] = SLACK, row, 0.0
        program.prices[row] = program.resources[row]["largest"] = 0.0
        for column in range(size):
            program.basis[row, column] = program.inverse[row, column] = row == column


@uncounted
def reward_of(program: Program, order: int, option: int) -> float:
    return 0.0 if option == REFUSE else program.rewards[order, option]


@uncounted
def usage_of(program: Program, order: int, option: int, resource: int) -> float:
    return 0.0 if option == REFUSE else program.usage[order, option, resource]


@uncounted
def swapped(index: int, key: int) -> int:
    """The option that an order's move number `index` leads to. The key's own number refuses."""
    return REFUSE if index == key else index


@uncounted
def key_share(program: Program, order: int) -> float:
    """What the basic moves of an order leave on its key."""
    share = 1.0
    for row in range(len(program.basics)):
        if program.basics[row]["order"] == order:
            share -= program.basics[row]["amount"]
    return share
