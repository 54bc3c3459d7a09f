"""Claimed rates: O, Omega, Theta or O~ around a formula."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, TypeAlias

from regretlab.core.errors import InputError
from regretlab.formulas.expressions import Expression
from regretlab.formulas.grammar import parse_tree
from regretlab.formulas.tokens import refuse_oversized

Kind: TypeAlias = Literal["O", "Omega", "Theta", "O~"]

_TEX: dict[Kind, str] = {"O": "O", "Omega": r"\Omega", "Theta": r"\Theta", "O~": r"\tilde{O}"}
_SPELLINGS: dict[Kind, str] = {
    "O": "O|𝒪|(?i:big-?o)",
    "Omega": "(?i:omega)|Ω|Ω",
    "Theta": "(?i:theta)|Θ|θ",
    "O~": "O~|~O|Õ|O\u0303|(?i:(?:wide)?tilde-?o|o-?tilde|soft-?o)",
}


@dataclass(frozen=True)
class Rate:
    """A claim about growth, such as O(sqrt(n))."""

    kind: Kind
    formula: Expression

    @property
    def text(self) -> str:
        return f"{self.kind}({self.formula.text})"

    def tex(self) -> str:
        """Matplotlib mathtext, without the dollars."""
        return f"{_TEX[self.kind]}({self.formula.tex()})"


def parse_rate(text: str, variables: Collection[str] = ()) -> Rate:
    """Parse a rate. If its `variables` are known, they may run together, as in O(sqrt(dT))."""
    refuse_oversized(text)
    head, _, rest = text.strip().strip("$").strip().partition("(")
    head = re.sub(r"\\(?:mathcal|left|[bB]igg?l?)|[\\{}\s]", "", head)
    if head in ("o", "ω", "omega"):
        raise InputError(f"{head}(...) is a strict rate, which data cannot show; use O or Omega")
    for kind, spelling in _SPELLINGS.items():
        if re.fullmatch(spelling, head) and rest.endswith(")"):
            formula = re.sub(r"(?:\\right|\\[bB]igg?r?)?\)$", "", rest).strip()
            return Rate(kind, Expression(formula, parse_tree(formula, variables, is_rate=True)))
    raise InputError(
        f"cannot read the rate {text[:80]!r}: write O(...), Omega(...), Theta(...) or O~(...)"
    )
