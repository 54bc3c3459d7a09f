"""A recursive-descent parser from tokens to a tree. Nothing here or elsewhere calls `eval`."""

from collections.abc import Callable, Collection
from functools import reduce
from typing import NamedTuple, NoReturn

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.formulas.tokens import NAME, NUMBER, tokenise

DEEPEST = 40
FUNCTIONS: dict[str, Callable[..., Floats]] = {
    "abs": np.abs,
    "ceil": np.ceil,
    "exp": np.exp,
    "floor": np.floor,
    "ln": np.log,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "max": lambda *operands: reduce(np.maximum, operands),
    "min": lambda *operands: reduce(np.minimum, operands),
    "round": np.round,
    "sqrt": np.sqrt,
}
_CLOSING = {"(": ")", "{": "}", "[": "]"}


class Node(NamedTuple):
    """A number or a name if it has no operands; otherwise an operator or a function."""

    symbol: str
    operands: tuple["Node", ...] = ()


def parse_tree(text: str, variables: Collection[str] = (), *, is_rate: bool = False) -> Node:
    """Parse `text`. Knowing the `variables` lets names that run together be told apart."""
    tokens = tokenise(text, {*variables, *FUNCTIONS} if variables else ())
    parser = _Parser(text, tokens, is_rate)
    tree = parser.sum()
    if parser.peek():
        parser.fail(f"unexpected {parser.peek()!r}")
    return tree


class _Parser:
    """One method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, text: str, tokens: list[str], is_rate: bool) -> None:
        self.text = text
        self.pending = tokens[::-1]
        self.is_rate = is_rate
        self.depth = 0

    def sum(self) -> Node:
        tree = self.product()
        while self.peek() in ("+", "-"):
            tree = Node(self.take(), (tree, self.product()))
        return tree

    def product(self) -> Node:
        tree, operator = self.signed(), "*"
        while True:
            if self.peek() in ("*", "/"):
                operator = self.take()
            elif not self.at_operand():
                return tree
            elif operator == "/":
                self.fail(f"add brackets or * to show whether {self.peek()!r} is in the divisor")
            tree = Node(operator, (tree, self.signed()))

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(f"it is nested more than {DEEPEST} deep")
        if self.peek() in ("+", "-"):
            tree = Node("negate", (self.signed(),)) if self.take() == "-" else self.signed()
        else:
            tree = self.atom()
            if self.peek() == "^":
                tree = Node("^", (tree, self.exponent()))
        self.depth -= 1
        return tree

    def exponent(self) -> Node:
        self.take()
        is_bracketed = self.peek() in _CLOSING
        tree = self.signed()
        # Dividing a rate by a constant changes nothing, so n^2/3 was meant as n^(2/3).
        divides_by_number = self.peek() == "/" and NUMBER.fullmatch(self.peek(1))
        if self.is_rate and divides_by_number and not is_bracketed:
            self.fail("put a fractional power in brackets, as in n^(2/3)")
        return tree

    def atom(self) -> Node:
        if self.peek() in _CLOSING:
            return self.bracketed("a bracket")[0]
        token = self.take()
        if token.lower() in FUNCTIONS and (token in FUNCTIONS or self.at_operand()):
            return self.call(token.lower())
        if token == "frac" and self.peek() == "{":
            return Node("/", (*self.bracketed("frac"), *self.bracketed("frac")))
        if NAME.fullmatch(token):
            if self.peek() == "(" and len(token) > 1 and not self.is_rate:
                self.fail(unknown_name("function", token, FUNCTIONS))
        elif not NUMBER.fullmatch(token):
            self.fail(f"unexpected {token!r}" if token else "it ends too early")
        elif NUMBER.fullmatch(self.peek()):
            self.fail(f"an operator is missing between {token} and {self.peek()}")
        return Node(token)

    def call(self, function: str) -> Node:
        """Read log(n), log n or log^2 n."""
        power = self.exponent() if self.peek() == "^" else None
        if function == "sqrt" and self.peek() == "[":
            self.fail("write a root as a power, as in n^(1/3)")
        if self.peek() in _CLOSING or function in ("min", "max"):
            operands = self.bracketed(function)
        else:
            operands = (self.signed(),)
            if self.at_operand() and self.peek().lower() not in FUNCTIONS:
                self.fail(f"add brackets to show what {function} applies to")
        tree = Node(function, operands)
        return Node("^", (tree, power)) if power else tree

    def bracketed(self, owner: str) -> tuple[Node, ...]:
        if self.peek() not in _CLOSING:
            self.fail(f"{owner} needs brackets")
        closing = _CLOSING[self.take()]
        operands = [self.sum()]
        while self.peek() == ",":
            self.take()
            operands.append(self.sum())
        if self.take() != closing:
            self.fail(f"a {closing!r} is missing")
        takes_several = owner in ("min", "max")
        if takes_several != (len(operands) > 1):
            self.fail(f"{owner} takes {'two or more values' if takes_several else 'one value'}")
        return tuple(operands)

    def at_operand(self) -> bool:
        token = self.peek()
        return bool(token in _CLOSING or NAME.fullmatch(token) or NUMBER.fullmatch(token))

    def peek(self, ahead: int = 0) -> str:
        return self.pending[-1 - ahead] if ahead < len(self.pending) else ""

    def take(self) -> str:
        return self.pending.pop() if self.pending else ""

    def fail(self, cause: str) -> NoReturn:
        shown = self.text if len(self.text) <= 80 else f"{self.text[:77]}..."
        raise InputError(f"cannot read {shown!r}: {cause}")
