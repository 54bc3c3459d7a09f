"""The two rules for what the winner of an item pays."""

from typing import Literal, TypeAlias

from regretlab.core.arrays import as_option

Rule: TypeAlias = Literal["first", "second"]


def is_first_price(rule: Rule) -> bool:
    return as_option("rule", rule, ("first", "second")) == "first"
