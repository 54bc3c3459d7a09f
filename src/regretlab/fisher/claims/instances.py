"""A market that nobody designed."""

import numpy as np

from regretlab.core.arrays import as_count
from regretlab.fisher.instances import FiniteTypes
from regretlab.fisher.protocol import Types

_MOST = 1000


class RandomTypes(FiniteTypes):
    """A table of types, drawn once from the seed `table`. Every type values every good.

    Utilities are uniform on [0.1, 1], budgets log-uniform on [1, 8] and supplies on [1/2, 2], and
    chances are within fourfold.
    """

    def __init__(
        self,
        horizon: int,
        types: int = 10,
        goods: int = 3,
        table: int = 0,
        follow_advice: bool = True,
    ) -> None:
        types, goods = as_count("types", types, most=_MOST), as_count("goods", goods, most=_MOST)
        rng = np.random.default_rng(as_count("table", table, least=0))
        utilities, budgets = rng.uniform(0.1, 1, (types, goods)), 8 ** rng.random(types)
        frequencies, supply = 4 ** rng.random(types), 4 ** rng.random(goods) / 2
        drawn = Types(utilities, budgets, frequencies / frequencies.sum())
        super().__init__(horizon, drawn, supply, follow_advice)
