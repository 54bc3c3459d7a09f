"""What a check asserts and what it found, in the same words in figures and on the scoreboard."""

import math
import re
from collections.abc import Sequence

from regretlab.core.wording import readable
from regretlab.formulas.expressions import Expression
from regretlab.formulas.rates import Rate
from regretlab.verdicts.bounds import TOLERANCE
from regretlab.verdicts.reasons import odds

RELATIONS = {"rate": "", "at_most": "at most ", "at_least": "at least ", "limit": "tends to "}

_NAMES = "Omega Theta O~ sqrt eps epsilon beta gamma delta eta kappa mu"
_SIGNS = dict(zip(_NAMES.split(), "ΩΘÕ√εεβγδηκμ", strict=True))
_GUARDS = {"falling": "order still falling", "rising": "order still rising", "tail": "steeper tail"}
_LOGARITHMIC_ORDER = 0.05
_LOWEST_ORDER = -1.99
"""Release 0.1.0 stored the order -2, the end of its fit, for a curve that has stopped moving."""


def tex(formula: Expression | Rate) -> str:
    """A formula between dollars, with the words of a name such as nest_scale set apart."""
    return "${}$".format(formula.tex().replace(r"\_", r"\ "))


def in_signs(formula: str) -> str:
    """A formula for a page that cannot typeset: O(sqrt(d*T) / eps) becomes O(√(d·T)/ε)."""
    text = re.sub(r"O~|[\w.]+", lambda name: _SIGNS.get(name[0], name[0]), formula)
    text = re.sub(r"√\((\w)\)", r"√\1", text.replace("**", "^"))
    text = re.sub(r" *([*/]) *", r"\1", text)
    return text.replace("*", "·").replace(" - ", " − ").replace("_", " ")


def finding(
    quantity: str,
    estimate: float,
    interval: tuple[float, float],
    order: float,
    claimed: Sequence[float],
) -> tuple[str, str, str]:
    """What was measured, its estimate and its interval. Parts that say nothing are empty."""
    if not math.isfinite(estimate):
        return "", "", ""
    numbers = [estimate, *interval]
    if quantity == "distance beyond the bound":
        if max(map(abs, numbers)) <= TOLERANCE * max(1, min(map(abs, claimed))):
            return "bound attained", "", ""
        if estimate > 0:
            return _joined("breach", list(map(readable, numbers)))
        return _joined("margin", [readable(-each) for each in (estimate, *interval[::-1])])
    if quantity == "limit":
        return _joined(quantity, list(map(readable, numbers)))
    # An order of 0 or -2 would read as "no growth" and "falling", which is not what they mean.
    if quantity == "order" and max(map(abs, numbers)) < _LOGARITHMIC_ORDER:
        return "logarithmic growth", "", ""
    if quantity == "excess order" and order < _LOWEST_ORDER and claimed[-1] > claimed[0]:
        return "no growth", "", ""
    if quantity == "order":
        quantity = "levels off, order" if interval[1] < 0 else "order of growth"
    return _joined(quantity, [f"{each:+z.2f}" for each in numbers])


def in_odds(strength: float | None, decided_by: str | None) -> str:
    """The likelihood ratio of a rate, or else the guard that set it aside."""
    if decided_by == "ratio" and strength:
        return odds(strength)
    return _GUARDS.get(decided_by or "", "")


def _joined(name: str, numbers: list[str]) -> tuple[str, str, str]:
    estimate, low, high = numbers
    return name, estimate, f"[{low}, {high}]" if low != high else ""
