"""LLVM code for a trace: one pass over its vectors, in blocks of 8 entries, then of 4, 2 and 1.

Every pass cuts a vector at the same places, so a load finds its block whole in the last store, and
need not wait for memory. Each lane is rounded as a lone number is, and a sum keeps a total for each
lane and folds them in halves. So the bits do not depend on how wide the processor's vectors are.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numba
from llvmlite import ir
from numba import types

from regretlab.jit.internals import create_struct_proxy
from regretlab.jit.lowering import loop_hints
from regretlab.jit.tracing import Step, Trace

_NUMBER, _FLAG, _WORD, _LANE = ir.DoubleType(), ir.IntType(1), ir.IntType(64), ir.IntType(32)
_WIDTHS = (8, 4, 2, 1)
# A product with a matrix reuses each weight across a wider block.
_PRODUCT_WIDTHS = (32, 16, *_WIDTHS)


def _comparing(sign: str) -> Callable[..., Any]:
    return lambda build, left, right: build.fcmp_ordered(sign, left, right)


def _choosing(sign: str) -> Callable[..., Any]:
    """It gives the right operand if either is NaN, as one instruction does."""
    return lambda build, left, right: build.select(
        build.fcmp_ordered(sign, left, right), left, right
    )


def _like(lanes: Any, element: Any) -> Any:
    return ir.VectorType(element, lanes.type.count)


_INSTRUCTIONS: dict[str, Callable[..., Any]] = {
    "add": ir.IRBuilder.fadd,
    "subtract": ir.IRBuilder.fsub,
    "multiply": ir.IRBuilder.fmul,
    "divide": ir.IRBuilder.fdiv,
    "negative": ir.IRBuilder.fneg,
    "maximum": _choosing(">"),
    "minimum": _choosing("<"),
    "less": _comparing("<"),
    "less_equal": _comparing("<="),
    "greater": _comparing(">"),
    "greater_equal": _comparing(">="),
    "equal": _comparing("=="),
    "bitwise_and": ir.IRBuilder.and_,
    "where": ir.IRBuilder.select,
    "int64": lambda build, lanes: build.bitcast(lanes, _like(lanes, _WORD)),
    "float64": lambda build, lanes: build.bitcast(lanes, _like(lanes, _NUMBER)),
    "left_shift": lambda build, bits, count: build.shl(bits, build.fptosi(count, bits.type)),
}
_REDUCTIONS = {"sum": ("add", 0.0), "max": ("maximum", -math.inf), "min": ("minimum", math.inf)}


class Pass:
    """The code for one call. The first array among its arguments gives the length."""

    def __init__(self, context: Any, builder: Any, kinds: Any, values: Any, trace: Trace) -> None:
        self.context, self.build, self.kinds, self.values = context, builder, kinds, values
        self.trace = trace
        self.arrays = {
            place: create_struct_proxy(kind)(context, builder, value=values[place])
            for place, kind in enumerate(kinds)
            if isinstance(kind, types.Array)
        }
        self.carried: dict[int, Any] = {}
        """What each reduction and running sum takes from one block to the next."""
        self.start, self.width = _WORD(0), 1

    def emit(self) -> list[Any]:
        """Emit the pass, and return its results."""
        build, steps = self.build, self.trace.steps
        has_product = any(step.operation == "matmul" for step in steps)
        self.width, *narrower = _PRODUCT_WIDTHS if has_product else _WIDTHS
        length = build.extract_value(next(iter(self.arrays.values())).shape, 0)
        if numba.config.BOUNDSCHECK:
            self._check_lengths(length)
        for number, step in enumerate(steps):
            if step.operation in _REDUCTIONS:
                self.carried[number] = self._variable(self._constant(_REDUCTIONS[step[0]][1]))
            elif step.operation in ("all", "cumsum"):
                self.carried[number] = self._variable(_FLAG(1) if step[0] == "all" else _NUMBER(0))
        with self._loop(build.and_(length, _WORD(-self.width)), self.width) as self.start:
            self._block()
        for self.width in narrower:
            self._fold()
            self.start = build.and_(length, _WORD(-2 * self.width))
            is_left = build.icmp_unsigned("!=", build.and_(length, _WORD(self.width)), _WORD(0))
            with build.if_then(is_left):
                self._block()
        results = [build.load(self.carried[number]) for number in self.trace.results]
        return [
            each if each.type == _FLAG else build.extract_element(each, _LANE(0))
            for each in results
        ]

    def _check_lengths(self, length: Any) -> None:
        needed = {}
        for step in self.trace.steps:
            if step.operation == "matmul":
                weights, rows = step.detail
                needed[rows, 0] = self.build.extract_value(self.arrays[weights].shape, 0)
                needed[rows, 1] = length
            elif step.operation in ("read", "write") and step.detail in self.arrays:
                needed[step.detail, 0] = length
        for (place, axis), wanted in needed.items():
            size = self.build.extract_value(self.arrays[place].shape, axis)
            with self.build.if_then(self.build.icmp_signed("!=", size, wanted)):
                self.context.call_conv.return_user_exc(self.build, IndexError, ("lengths differ",))

    def _block(self) -> None:
        found: list[Any] = []
        for number, step in enumerate(self.trace.steps):
            operands = [found[operand] for operand in step.operands]
            if step.operation in _INSTRUCTIONS:
                found.append(_INSTRUCTIONS[step.operation](self.build, *operands))
            elif number in self.carried:
                found.append(self._carry(step, self.carried[number], *operands))
            else:
                found.append(getattr(self, f"_{step.operation}")(step.detail, *operands))

    def _carry(self, step: Step, variable: Any, lanes: Any) -> Any:
        build, before = self.build, self.build.load(variable)
        if step.operation == "cumsum":
            for power in range(self.width.bit_length() - 1):
                sources = [self.width] * 2**power + list(range(self.width - 2**power))
                lanes = build.fadd(lanes, self._picked(lanes, sources))
            last = build.extract_element(lanes, _LANE(self.width - 1))
            build.store(build.fadd(before, last), variable)
            return build.fadd(self._spread(before), lanes)
        if step.operation == "all":
            bits = build.bitcast(lanes, ir.IntType(self.width))
            after = build.and_(before, build.icmp_signed("==", bits, bits.type(-1)))
        else:
            after = _INSTRUCTIONS[_REDUCTIONS[step.operation][0]](build, lanes, before)
        return build.store(after, variable)

    def _fold(self) -> None:
        """Combine the two halves of each reduction, for the next narrower block."""
        for number, variable in self.carried.items():
            if reduction := _REDUCTIONS.get(self.trace.steps[number].operation):
                lanes = self.build.load(variable)
                halves = (range(first, first + self.width) for first in (0, self.width))
                folded = _INSTRUCTIONS[reduction[0]](
                    self.build, *(self._picked(lanes, list(half)) for half in halves)
                )
                self.carried[number] = self._variable(folded)

    def _constant(self, number: float) -> Any:
        return ir.VectorType(_NUMBER, self.width)([number] * self.width)

    def _positions(self, _: None) -> Any:
        offsets = ir.VectorType(_NUMBER, self.width)([float(lane) for lane in range(self.width)])
        return self.build.fadd(self._spread(self.build.sitofp(self.start, _NUMBER)), offsets)

    def _read(self, place: int, row: Any = None) -> Any:
        build, kind = self.build, self.kinds[place]
        if place not in self.arrays:
            return self._spread(self.context.cast(build, self.values[place], kind, types.float64))
        if kind.layout == "C" and kind.dtype == types.float64:
            return build.load(self._block_of(place, row), align=8)
        lanes = self._constant(0.0)
        for lane in range(self.width):
            index = build.add(self.start, _WORD(lane))
            entry = self._entry(place, [index] if row is None else [row, index])
            lanes = build.insert_element(lanes, entry, _LANE(lane))
        return lanes

    def _write(self, place: int, lanes: Any) -> None:
        if self.kinds[place].layout == "C":
            self.build.store(lanes, self._block_of(place, None), align=8)
            return
        for lane in range(self.width):
            address = self._address(place, [self.build.add(self.start, _WORD(lane))])
            self.build.store(self.build.extract_element(lanes, _LANE(lane)), address)

    def _matmul(self, places: tuple[int, int]) -> Any:
        """A block of `weights @ rows`, summed row by row."""
        build, (weights, rows) = self.build, places
        total = self._variable(self._constant(0.0))
        with self._loop(build.extract_value(self.arrays[weights].shape, 0), 1) as row:
            term = build.fmul(self._spread(self._entry(weights, [row])), self._read(rows, row))
            build.store(build.fadd(build.load(total), term), total)
        return build.load(total)

    def _block_of(self, place: int, row: Any) -> Any:
        first = self._address(place, [self.start] if row is None else [row, self.start])
        return self.build.bitcast(first, ir.VectorType(_NUMBER, self.width).as_pointer())

    def _entry(self, place: int, indices: list[Any]) -> Any:
        stored, kind = self.build.load(self._address(place, indices)), self.kinds[place].dtype
        stored_kind = types.uint8 if kind == types.boolean else kind
        return self.context.cast(self.build, stored, stored_kind, types.float64)

    def _address(self, place: int, indices: list[Any]) -> Any:
        build, array = self.build, self.arrays[place]
        address = array.data
        for axis, index in enumerate(indices):
            if self.kinds[place].layout == "C" and axis == len(indices) - 1:
                return build.gep(address, [index])
            offset = build.mul(index, build.extract_value(array.strides, axis))
            moved = build.gep(build.bitcast(address, ir.IntType(8).as_pointer()), [offset])
            address = build.bitcast(moved, array.data.type)
        return address

    def _spread(self, number: Any) -> Any:
        lanes = self.build.insert_element(self._constant(0.0), number, _LANE(0))
        return self._picked(lanes, [0] * self.width)

    def _picked(self, lanes: Any, sources: list[int]) -> Any:
        """A source beyond the last lane gives -0. With +0, LLVM picks a slow instruction."""
        mask = ir.VectorType(_LANE, len(sources))(sources)
        return self.build.shuffle_vector(lanes, lanes.type([-0.0] * lanes.type.count), mask)

    def _variable(self, value: Any) -> Any:
        with self.build.goto_entry_block():
            variable = self.build.alloca(value.type)
        self.build.store(value, variable)
        return variable

    @contextmanager
    def _loop(self, stop: Any, stride: int) -> Iterator[Any]:
        build, counter = self.build, self._variable(_WORD(0))
        body, end = build.append_basic_block("blocks"), build.append_basic_block("rest")
        build.cbranch(build.icmp_signed(">", stop, _WORD(0)), body, end)
        build.position_at_end(body)
        index = build.load(counter)
        yield index
        following = build.add(index, _WORD(stride))
        build.store(following, counter)
        branch = build.cbranch(build.icmp_signed("<", following, stop), body, end)
        # Unrolling costs a short vector more than it saves.
        branch.set_metadata("llvm.loop", loop_hints(build.module, ["llvm.loop.unroll.disable"]))
        build.position_at_end(end)
