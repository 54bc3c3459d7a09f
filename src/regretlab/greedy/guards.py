"""Care for callers in Python, which a compiled round does not need and so does not pay for."""

from typing import Any

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from regretlab.core.errors import InputError
from regretlab.jit.compiling import CALLEE_OPTIONS


def detached(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that the caller may keep. A compiled round is done with an array before it changes."""
    return np.array(array)


def require_objective(objective: object) -> None:
    if not hasattr(objective, "write_probe_values"):
        raise InputError(
            f"expected an objective, such as Coverage(likes) or Functions(function), "
            f"not {type(objective).__name__}"
        )


overload(detached, jit_options=CALLEE_OPTIONS)(lambda array: lambda array: array)
overload(require_objective, jit_options=CALLEE_OPTIONS)(lambda objective: lambda objective: None)
