"""The two rules for what the winner of an item pays."""

from typing import Literal, TypeAlias

from regretlab.core.errors import InputError, unknown_name

Rule: TypeAlias = Literal["first", "second"]


def is_first_price(rule: Rule) -> bool:
    if rule not in ("first", "second"):
        raise InputError(unknown_name("rule", str(rule), ["first", "second"]))
    return rule == "first"
