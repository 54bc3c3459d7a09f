"""The consumption problems that a search chooses from."""

from regretlab.choice.instances import Goods
from regretlab.core.arrays import as_count
from regretlab.search.coordinates import Range, Small
from regretlab.search.space import Parameters, Space, gathered, in_words, several


class MatrixSpace(Space):
    """A search space of consumption problems whose matrices have entries in [0, 1].

    The matrix has `qualities` rows and `goods` columns, and a run has `steps` steps. All entries
    are multiplied by one `scale`, which may shrink with the number of steps.
    """

    def __init__(self, steps: int, qualities: int = 3, goods: int = 3) -> None:
        self.steps = as_count("steps", steps)
        self.shape = as_count("qualities", qualities, 2, 20), as_count("goods", goods, most=20)
        entries = several("entry", self.shape[0] * self.shape[1], Range((0, 1)))
        super().__init__(steps, entries | {"scale": Small(steps)})

    def instance(self, parameters: Parameters) -> Goods:
        matrix = gathered(parameters, "entry").reshape(self.shape)
        return Goods(self.steps, parameters["scale"] * matrix)

    def describe(self, parameters: Parameters) -> str:
        return f"the matrix with rows {in_words(self.instance(parameters).matrix)}"
