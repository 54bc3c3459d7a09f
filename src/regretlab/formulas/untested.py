"""The parts of a rate that the data say nothing about."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from regretlab.formulas.rates import Rate


def untested(rate: Rate, variables: Mapping[str, ArrayLike]) -> str:
    """Name the rate's variables that never vary, as in "m was fixed at 4: not tested".

    Any power of such a variable gets the same verdict. The text is empty if all of them vary.
    """
    values = {name: np.unique(variables[name]) for name in sorted(rate.formula.names)}
    fixed = [f"{name} was fixed at {each[0]:g}" for name, each in values.items() if len(each) == 1]
    return f"{' and '.join(fixed)}: not tested" if fixed else ""
