"""The markets that a search chooses from."""

from collections.abc import Sequence

import numpy as np

from regretlab.core.arrays import as_count, as_number
from regretlab.fisher.instances import FiniteTypes
from regretlab.fisher.protocol import Types
from regretlab.search.coordinates import Log, Range, Small
from regretlab.search.space import (
    Parameters,
    Space,
    chances_in_words,
    gathered,
    in_words,
    merged_types,
    several,
)


class TypeSpace(Space):
    """A search space of markets with two goods and a few known types of buyer.

    Buyers are independent, and each good has a supply of 1 for each buyer. There are `types` types,
    and a type's utilities are (taste, 1 - taste). Tastes lie in `taste_range` and budgets in
    `budget_range`. By default all utilities are positive, as the theorem on revealed preference
    needs.

    The likeliest type is at most `chance_ratio` times as likely as any other. With `rare`, a type's
    probability may instead be as low as about 1 / horizon.
    """

    def __init__(
        self,
        horizon: int,
        types: int = 3,
        taste_range: Sequence[float] = (0.1, 0.9),
        budget_range: Sequence[float] = (0.25, 1),
        chance_ratio: float = 5,
        rare: bool = False,
    ) -> None:
        self.horizon, types = as_count("horizon", horizon), as_count("types", types, most=20)
        tastes, budgets = Range(taste_range), Range(budget_range)
        as_number("the least taste", tastes.low, "non-negative")
        as_number("the largest taste", tastes.high, most=1)
        as_number("the least budget", budgets.low, "positive")
        frequencies = Log((1 / as_number("chance_ratio", chance_ratio, least=1), 1))
        super().__init__(
            horizon,
            several("taste", types, tastes)
            | several("budget", types, budgets)
            | several("frequency", types, Small(horizon) if rare else frequencies),
        )

    def instance(self, parameters: Parameters) -> FiniteTypes:
        tastes, frequencies = gathered(parameters, "taste"), gathered(parameters, "frequency")
        utilities, budgets = np.column_stack([tastes, 1 - tastes]), gathered(parameters, "budget")
        return FiniteTypes(self.horizon, Types(utilities, budgets, frequencies / frequencies.sum()))

    def describe(self, parameters: Parameters) -> str:
        market = self.instance(parameters)
        rows = np.column_stack([market.utilities, market.budgets])
        types, chances = merged_types(rows, market.probabilities)
        return (
            f"utilities {in_words(types[:, :2])}; budgets {in_words(types[:, 2])}; "
            + chances_in_words(chances)
        )
