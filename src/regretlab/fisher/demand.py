"""What a buyer takes at given prices. Each function writes the bundle and returns its utility."""

from regretlab.core.arrays import Floats
from regretlab.core.compiling import inlined


@inlined
def buy_linear(bundle: Floats, utilities: Floats, budget: float, prices: Floats) -> float:
    """Spend everything on the good with the most utility for the money, the first if several."""
    chosen, best = 0, 0.0
    for good in range(len(bundle)):
        bundle[good] = 0.0
        value = utilities[good] / prices[good]
        if value > best:
            chosen, best = good, value
    bundle[chosen] = budget / prices[chosen]
    return budget * best
