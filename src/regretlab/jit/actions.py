"""What passes between a round and a policy.

Compiled code has no bounds checks, so each round checks what the policy returns.
"""

import math
from numbers import Real
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from regretlab.core.arrays import Floats
from regretlab.core.errors import PolicyError
from regretlab.core.labels import in_order
from regretlab.jit.compiling import CALLEE_OPTIONS, compile_as, helper
from regretlab.jit.vectors import LARGEST_FLOAT, is_within


@helper
def require_number(action: float) -> None:
    """Refuse anything but one finite number."""
    if not _is_number(action):
        raise PolicyError("it must return one number")
    if not math.isfinite(action):
        raise PolicyError("it returned NaN or infinity")


@helper
def require_index(action: int, choices: int) -> None:
    """Refuse anything but a whole number from 0 up to `choices`."""
    require_number(action)
    if action != int(action) or not 0 <= action < choices:
        raise PolicyError("it chose an action that is out of range")


@helper
def require_vector(action: Floats, length: int) -> None:
    """Refuse anything but `length` finite numbers."""
    if not _is_vector(action) or len(action) != length:
        raise PolicyError("it returned an array of the wrong shape")
    if not is_within(_as_numbers(action), -LARGEST_FLOAT, LARGEST_FLOAT):
        raise PolicyError("it returned NaN or infinity")


def handed(policy: object, array: Floats) -> Floats:
    """`array`, for `policy` to see. A round reuses its arrays, so a user's policy gets a copy."""
    return array.copy()


@overload(handed, jit_options=CALLEE_OPTIONS)
def _handed_in_compiled_code(policy, array):
    if getattr(policy, "is_built_in", False):
        return lambda policy, array: array
    return lambda policy, array: array.copy()


def received(policy: object, vector: Any, axis: str) -> Any:
    """`vector`, for `policy` to read. A caller by hand may have labelled its entries."""
    return in_order(policy, vector, axis)


@overload(received, jit_options=CALLEE_OPTIONS)
def _received_in_compiled_code(policy, vector, axis):
    return lambda policy, vector, axis: vector


def _is_number(action: object) -> bool:
    return isinstance(action, float | Real | np.bool_)


def _is_vector(action: Any) -> bool:
    return np.ndim(action) == 1


def _as_numbers(action: Any) -> Floats:
    return np.asarray(action, np.float64)


compile_as(_as_numbers, lambda action: action)


# In compiled code the type settles these questions, at no cost per round.
@overload(_is_number, jit_options=CALLEE_OPTIONS)
def _type_is_number(action):
    if not isinstance(action, types.Number | types.Boolean):
        raise PolicyError(f"it must return one number, not {action}")
    return lambda action: True


@overload(_is_vector, jit_options=CALLEE_OPTIONS)
def _type_is_vector(action):
    if getattr(action, "ndim", None) != 1:
        raise PolicyError(f"it must return a one-dimensional array, not {action}")
    return lambda action: True
