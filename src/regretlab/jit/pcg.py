"""The uniform numbers of NumPy's default generator, PCG64, many at once in vector instructions.

Its state s has 128 bits, and a step is s <- a s + c. NumPy takes one step after another, and each
waits for the last. But k steps lead to

    s + (1 + a + ... + a^(k-1)) ((a - 1) s + c)

so with a table of those sums no number waits for another. The numbers are NumPy's, bit for bit, and
the generator is left where NumPy would leave it. A state is held as four words: the low and the
high half of s, and then of c.
"""

import ctypes
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic
from numpy.random import PCG64, Generator
from numpy.typing import NDArray

from regretlab.core.arrays import Floats
from regretlab.jit import internals
from regretlab.jit.compiling import helper, inlined, uncounted

Words: TypeAlias = NDArray[np.uint64]

_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_MOST_STEPS = 256
_HALF, _LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)
_SYMBOL = "regretlab.pcg64_double"


def _as_words(*numbers: int) -> Words:
    return np.array([each >> shift & 2**64 - 1 for each in numbers for shift in (0, 64)], np.uint64)


_GROWTH = _as_words(_MULTIPLIER - 1)
_SUMS = itertools.accumulate(pow(_MULTIPLIER, power, 2**128) for power in range(_MOST_STEPS))
_LOW_SUMS, _HIGH_SUMS = (half.copy() for half in _as_words(*_SUMS).reshape(-1, 2).T)


@contextmanager
def borrowed_state(rng: Generator) -> Iterator[Words]:
    """For Python: a copy of a PCG64's state, which takes its place at the end."""
    whole: Any = rng.bit_generator.state
    words = _as_words(whole["state"]["state"], whole["state"]["inc"])
    yield words
    whole["state"]["state"] = int(words[1]) << 64 | int(words[0])
    rng.bit_generator.state = whole


@uncounted
def write_next(target: Floats, state: Words) -> None:
    """Write the next numbers, and move `state` past them."""
    for first in range(0, len(target), _MOST_STEPS):
        block, start = target[first : first + _MOST_STEPS], (state[0], state[1])
        stride = _multiply_add(start, (_GROWTH[0], _GROWTH[1]), (state[2], state[3]))
        for step in range(len(block)):
            low, high = _multiply_add((_LOW_SUMS[step], _HIGH_SUMS[step]), stride, start)
            # The halves are mixed, and turned by the six highest bits.
            mixed, turn = low ^ high, high >> np.uint64(58)
            bits = mixed >> turn | mixed << (-turn & np.uint64(63))
            block[step] = (bits >> np.uint64(11)) * 2.0**-53
        last = len(block) - 1
        state[0], state[1] = _multiply_add((_LOW_SUMS[last], _HIGH_SUMS[last]), stride, start)


@inlined
def _multiply_add(left: Any, right: Any, added: Any) -> Any:
    """Each is a low and a high word. Vector instructions give a whole product of 32 bits only."""
    left_low, left_high = left[0] & _LOW_HALF, left[0] >> _HALF
    right_low, right_high = right[0] & _LOW_HALF, right[0] >> _HALF
    first = left_low * right_low + (added[0] & _LOW_HALF)
    second = left_high * right_low + (first >> _HALF) + (added[0] >> _HALF)
    third = left_low * right_high + (second & _LOW_HALF)
    carried = left_high * right_high + (second >> _HALF) + (third >> _HALF)
    high = carried + left[0] * right[1] + left[1] * right[0] + added[1]
    return third << _HALF | first & _LOW_HALF, high


@helper
def live_state(rng: Generator) -> Words:
    """For compiled code: the state of a PCG64 itself, and no words for another generator."""
    words, count = _find_words(rng)
    return numba.carray(words, count)  # type: ignore[no-any-return]


@intrinsic  # type: ignore[untyped-decorator]
def _find_words(_: Any, rng: Any) -> Any:
    pair = types.Tuple((types.CPointer(types.uint64), types.intp))

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        generator = internals.create_struct_proxy(rng)(context, builder, value=arguments[0])
        bits = internals.create_struct_proxy(internals.BIT_GENERATOR)(
            context, builder, value=generator.bit_generator
        )
        known = internals.get_or_insert_function(
            builder.module, ir.FunctionType(ir.VoidType(), []), _SYMBOL
        )
        drawing = bits.fnptr_next_double
        is_known = builder.icmp_unsigned("==", drawing, builder.ptrtoint(known, drawing.type))
        place = builder.inttoptr(bits.state, context.get_value_type(pair[0]).as_pointer())
        count = builder.select(is_known, drawing.type(4), drawing.type(0))
        return context.make_tuple(builder, pair, [builder.load(place), count])

    return pair(rng), emit


def has_known_layout() -> bool:
    """Whether a PCG64 starts with a pointer to its four words, which NumPy does not promise."""
    generator = PCG64(0)
    place = ctypes.c_size_t.from_address(generator.ctypes.state_address).value
    is_inside = id(generator) <= place <= id(generator) + PCG64.__basicsize__ - 32
    with borrowed_state(Generator(generator)) as words:
        return is_inside and ctypes.string_at(place, 32) == words.tobytes()


# Compiled code knows a PCG64 by the function that draws from it. None lies at address 1.
_DRAWING = ctypes.cast(PCG64(0).ctypes.next_double, ctypes.c_void_p).value
binding.add_symbol(_SYMBOL, _DRAWING if has_known_layout() else 1)
