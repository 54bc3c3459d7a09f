"""Copies and checks for callers in Python. Compiled rounds do not need them, and skip them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.core.errors import InputError
from regretlab.jit.compiling import compile_as


def detached(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that the caller may keep. A compiled round is done with an array before it changes."""
    return np.array(array)


def require_objective(objective: object) -> None:
    if not hasattr(objective, "write_probe_values"):
        raise InputError(
            f"expected an objective, such as Coverage(likes) or Functions(function), "
            f"not {type(objective).__name__}"
        )


def require_auctions(objective: object) -> None:
    if not hasattr(objective, "bids"):
        raise InputError(f"expected Auctions(bids), not {type(objective).__name__}")


compile_as(require_auctions, lambda objective: None)
compile_as(detached, lambda array: array)
compile_as(require_objective, lambda objective: None)
