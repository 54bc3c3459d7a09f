"""Python's arithmetic, or an error, in users' compiled code.

Machine integers wrap around, and C's mathematical functions return NaN where Python's raise. So a
test follows each such operation on numbers. Operations on whole arrays keep NumPy's rules.
"""

import math
import operator
from typing import Any

from llvmlite import ir
from numba import types

from regretlab.jit.internals import Lower

_WRAPPING = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}
_TO_INTEGER = (int, round, math.floor, math.ceil, math.trunc)
_TOO_LARGE = "the integer needs more than 64 bits; use a float, as in 2.0 ** t"
_LIMIT = 2.0**63


class CheckedLower(Lower):
    """numba's step from typed code to LLVM code, with those tests."""

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        function, operands = self._operation(expression)
        kinds = [types.unliteral(self.typeof(operand.name)) for operand in operands]
        if not kinds or not all(
            isinstance(each, types.Integer | types.Float | types.Boolean) for each in kinds
        ):
            return super().lower_expr(kind, expression)
        if kind == types.int64:
            self._check_integer(function, operands)
        result = super().lower_expr(kind, expression)
        is_mathematical = getattr(function, "__module__", None) == "math"
        if isinstance(kind, types.Float) and (is_mathematical or function in (operator.pow, pow)):
            self._check_float(self.context.cast(self.builder, result, kind, types.double), operands)
        return result

    def _operation(self, expression: Any) -> tuple[Any, list[Any]]:
        if expression.op in ("binop", "inplace_binop"):
            function = expression.fn if expression.op == "binop" else expression.immutable_fn
            return function, [expression.lhs, expression.rhs]
        if expression.op == "unary":
            return expression.fn, [expression.value]
        if expression.op == "call":
            return getattr(self.typeof(expression.func.name), "typing_key", None), expression.args
        return None, []

    def _check_integer(self, function: Any, operands: list[Any]) -> None:
        build = self.builder
        if function in _WRAPPING:
            pair = getattr(build, _WRAPPING[function])(*self._read(operands, types.int64))
            self._refuse(build.extract_value(pair, 1), OverflowError, _TOO_LARGE)
        elif function in (operator.neg, abs):
            (value,) = self._read(operands, types.int64)
            self._refuse(
                build.icmp_signed("==", value, value.type(-(2**63))), OverflowError, _TOO_LARGE
            )
        elif function in (operator.pow, pow):
            base, power = self._read(operands, types.double)
            problem = "an integer has a negative power; use a float, as in t ** -1.0"
            self._refuse(self._is(power, "<", 0), ValueError, problem)
            self._require_fit(self._call("pow", base, power))
        elif function in (operator.lshift, operator.rshift):
            value, count = self._read(operands, types.double)
            is_outside = build.or_(self._is(count, "<", 0), self._is(count, ">", 63))
            self._refuse(is_outside, ValueError, "a shift must be by 0 to 63 bits")
            if function is operator.lshift:
                self._require_fit(build.fmul(value, self._call("exp2", count)))
        elif function in _TO_INTEGER and isinstance(self.typeof(operands[0].name), types.Float):
            value = self._read(operands, types.double)[0]
            self._refuse(build.fcmp_unordered("uno", value, value), ValueError, "NaN is no integer")
            self._require_fit(value)

    def _check_float(self, result: Any, operands: list[Any]) -> None:
        """As in Python, only NaN may give NaN, and only infinity may give infinity."""
        build = self.builder
        makes_nan = build.fcmp_unordered("uno", result, result)
        makes_infinity = self._is(self._call("fabs", result), "==", math.inf)
        for value in self._read(operands, types.double):
            makes_nan = build.and_(makes_nan, build.fcmp_ordered("ord", value, value))
            is_finite = self._is(self._call("fabs", value), "<", math.inf)
            makes_infinity = build.and_(makes_infinity, is_finite)
        self._refuse(makes_nan, ValueError, "math domain error")
        self._refuse(makes_infinity, OverflowError, "the result is infinite")

    def _require_fit(self, value: Any) -> None:
        self._refuse(self._is(self._call("fabs", value), ">=", _LIMIT), OverflowError, _TOO_LARGE)

    def _read(self, operands: list[Any], kind: Any) -> list[Any]:
        return [
            self.context.cast(self.builder, self.loadvar(each.name), self.typeof(each.name), kind)
            for each in operands
        ]

    def _is(self, value: Any, relation: str, number: float) -> Any:
        return self.builder.fcmp_ordered(relation, value, value.type(float(number)))

    def _call(self, name: str, *values: Any) -> Any:
        double = ir.DoubleType()
        signature = ir.FunctionType(double, [double] * len(values))
        function = self.builder.module.declare_intrinsic(f"llvm.{name}", [double], signature)
        return self.builder.call(function, values)

    def _refuse(self, condition: Any, error: type[Exception], problem: str) -> None:
        with self.builder.if_then(condition, likely=False):
            message = f"{self.loc.filename}, line {self.loc.line}: {problem}"
            self.return_exception(error, (message,), self.loc)
