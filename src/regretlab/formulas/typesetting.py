"""A formula's tree as Matplotlib mathtext."""

from regretlab.formulas.grammar import Node
from regretlab.formulas.tokens import NUMBER

_GREEK = {
    *("alpha", "beta", "gamma", "delta", "eta", "theta", "kappa", "lambda", "mu", "nu"),
    *("pi", "rho", "sigma", "tau", "phi", "omega", "Delta", "Gamma", "Lambda", "varepsilon"),
}
_FENCES = {
    "abs": ("|", "|"),
    "ceil": (r"\lceil ", r"\rceil "),
    "floor": (r"\lfloor ", r"\rfloor "),
    "sqrt": (r"\sqrt{", "}"),
}
_LOGARITHMS = {"ln": r"\ln", "log": r"\log", "log2": r"\log_{2}", "log10": r"\log_{10}"}
_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"+": _SUM, "-": _SUM, "negate": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}


def typeset(node: Node, binding: int = _SUM) -> str:
    """Typeset `node`, in brackets if it binds less tightly than its place requires."""
    text = _operation(node) if node.operands else _leaf(node.symbol)
    return f"({text})" if _BINDING.get(node.symbol, _ATOM) < binding else text


def _operation(node: Node) -> str:
    symbol, first, last = node.symbol, node.operands[0], node.operands[-1]
    if symbol in ("+", "-"):
        return f"{typeset(first)} {symbol} {typeset(last, _PRODUCT)}"
    if symbol == "negate":
        return f"-{typeset(first, _PRODUCT)}"
    if symbol == "*":
        right = typeset(last, _PRODUCT)
        needs_dot = first.symbol == "/" or right[0].isdigit() or right[0] == "."
        return typeset(first, _PRODUCT) + (r" \cdot " if needs_dot else r"\,") + right
    if symbol == "/":
        return f"{typeset(first, _PRODUCT)}/{typeset(last, _POWER)}"
    if symbol == "^" and first.symbol in _LOGARITHMS:
        return f"{_LOGARITHMS[first.symbol]}^{{{typeset(last)}}}({typeset(first.operands[0])})"
    if symbol == "^":
        return f"{{{typeset(first, _ATOM)}}}^{{{typeset(last)}}}"
    inside = ", ".join(map(typeset, node.operands))
    if symbol in _FENCES:
        return inside.join(_FENCES[symbol])
    return _LOGARITHMS.get(symbol, rf"\mathrm{{{symbol}}}") + f"({inside})"


def _leaf(symbol: str) -> str:
    if NUMBER.fullmatch(symbol):
        return rf"\mathrm{{{symbol}}}" if "e" in symbol.lower() else symbol
    if symbol in ("eps", "epsilon", "ε"):
        symbol = "varepsilon"
    if symbol in _GREEK:
        return f"\\{symbol}"
    escaped = symbol.replace("_", r"\_")
    return escaped if len(symbol) == 1 else rf"\mathrm{{{escaped}}}"
