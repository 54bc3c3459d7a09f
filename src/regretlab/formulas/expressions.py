"""Arithmetic over named arrays: the one language of rates, bounds and a study's formulas."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.grammar import FUNCTIONS, Node, parse_tree
from regretlab.formulas.tokens import NUMBER
from regretlab.formulas.typesetting import typeset

CONSTANTS = {"e": math.e, "pi": math.pi, "π": math.pi}
_OPERATIONS: dict[str, Callable[..., Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negate": np.negative,
    **FUNCTIONS,
}


@dataclass(frozen=True)
class Expression:
    """A parsed formula."""

    text: str
    tree: Node = field(repr=False)

    @property
    def names(self) -> frozenset[str]:
        """The variables that must be given. `e` and `pi` may be, and are constants otherwise."""
        return frozenset(_names(self.tree)).difference(CONSTANTS)

    def evaluate(self, variables: Mapping[str, ArrayLike]) -> Floats:
        """Compute the formula with broadcasting. Where it is undefined, the result is NaN."""
        with np.errstate(all="ignore"):
            return np.array(_evaluate(self.tree, variables), dtype=np.float64)

    def tex(self) -> str:
        """Matplotlib mathtext, without the dollars."""
        return typeset(self.tree)


@lru_cache(maxsize=1024)
def parse_expression(text: str) -> Expression:
    """Parse a formula such as `2^(10 + step)`, `n log n` or `a.regret - b.regret`."""
    return Expression(text.strip(), parse_tree(text))


def _names(node: Node) -> Iterator[str]:
    if not node.operands and not NUMBER.fullmatch(node.symbol):
        yield node.symbol
    for operand in node.operands:
        yield from _names(operand)


def _evaluate(node: Node, variables: Mapping[str, ArrayLike]) -> Floats:
    if node.operands:
        return _OPERATIONS[node.symbol](*[_evaluate(part, variables) for part in node.operands])
    if NUMBER.fullmatch(node.symbol):
        return np.asarray(float(node.symbol))
    if node.symbol in variables:
        return np.asarray(variables[node.symbol], dtype=np.float64)
    if node.symbol in CONSTANTS:
        return np.asarray(CONSTANTS[node.symbol])
    raise InputError(unknown_name("name", node.symbol, variables))
