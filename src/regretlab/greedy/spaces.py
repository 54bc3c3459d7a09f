"""The customers that a search chooses from."""

import numpy as np

from regretlab.core.arrays import as_count
from regretlab.greedy.objectives import FacilityLocation
from regretlab.greedy.problems import Assortment
from regretlab.greedy.worlds import Arrivals
from regretlab.search.coordinates import Range, Small
from regretlab.search.space import Parameters, Space, chances_in_words, gathered, in_words, several


class TypeSpace(Space):
    """A search space of assortment instances, with as many types of customer as there are `slots`.

    Type l values item l at 1, and may be rare. The rest of the `items` items are spare, and each
    type gives them all one value from 0 to 1. So each objective is monotone and submodular, with
    values in [0, 1], and the optimum is 1.
    """

    def __init__(self, horizon: int, items: int = 8, slots: int = 3) -> None:
        self.horizon, self.slots = as_count("horizon", horizon), as_count("slots", slots, most=50)
        self.items = as_count("items", items, least=self.slots + 1, most=10_000)
        super().__init__(
            horizon,
            several("frequency", self.slots, Small(horizon))
            | several("spare_value", self.slots, Range((0, 1))),
        )

    def instance(self, parameters: Parameters) -> Arrivals:
        utilities = np.eye(self.slots, self.items)
        utilities[:, self.slots :] = gathered(parameters, "spare_value")[:, None]
        problem, frequencies = Assortment(self.items, self.slots), gathered(parameters, "frequency")
        customers = FacilityLocation(utilities)
        return Arrivals(problem, customers, self.horizon, frequencies=frequencies, optimum=1)

    def describe(self, parameters: Parameters) -> str:
        frequencies, values = gathered(parameters, "frequency"), gathered(parameters, "spare_value")
        return (
            f"{self.slots} types with {chances_in_words(frequencies / frequencies.sum())}; each "
            f"values its own item at 1, and the spare items at {in_words(values)}"
        )
