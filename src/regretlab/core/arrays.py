"""Array types, and checks of users' arguments that name the argument and the entry."""

import math
from collections.abc import Collection
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.labels import has_labels

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Flag: TypeAlias = bool | np.bool_
Records: TypeAlias = NDArray[Any]
Sign: TypeAlias = Literal["any", "non-negative", "positive"]

PRINTED_ROUNDING = 5.1e-9
"""How far printing to 8 decimals can move one probability."""
_MOST_DENSE = 200_000_000
# Asking the abstract class is slow, so the usual kinds come first.
_NUMBERS = (float, int, Real)


def as_floats(
    name: str, values: ArrayLike, shape: tuple[int | None, ...], sign: Sign = "any"
) -> Floats:
    """Return a finite, non-empty, C-ordered copy of `values`. `None` in `shape` is any length."""
    if hasattr(values, "toarray"):
        values = _dense(name, values)
    elif isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(np.float64), np.nan)
    try:
        array = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers: {error}") from None
    if array.shape != shape and not _fits(array.shape, shape):
        wanted_shape = str(shape).replace("None", "any")
        raise InputError(f"{name} must have shape {wanted_shape}, not {array.shape}")
    if array.size == 0:
        raise InputError(f"{name} is empty")
    # The extremes settle it without a table of flags.
    lowest, highest = extremes(array)
    if not (math.isfinite(lowest) and math.isfinite(highest)):
        require(name, array, np.isfinite(array), "finite")
    if sign != "any" and (lowest < 0 or (lowest == 0 and sign == "positive")):
        require(name, array, array > 0 if sign == "positive" else array >= 0, sign)
    return array


def _fits(shape: tuple[int, ...], wanted: tuple[int | None, ...]) -> bool:
    return len(shape) == len(wanted) and all(
        length in (None, found) for length, found in zip(wanted, shape, strict=True)
    )


def extremes(array: NDArray[Any]) -> tuple[Any, Any]:
    """The least and the largest entry. Either is NaN if an entry is."""
    # On a small array, `min` and `max` take five times as long.
    return array.item(array.argmin()), array.item(array.argmax())


def _dense(name: str, matrix: Any) -> ArrayLike:
    as_count(f"the size of {name}, with its zeros,", math.prod(matrix.shape), 0, _MOST_DENSE)
    return np.asarray(matrix.toarray())


def as_each(name: str, values: ArrayLike, length: int, sign: Sign) -> Floats:
    """Return `length` numbers, which may be given as one for all."""
    if np.isscalar(values):
        values = np.full(length, values)
    if has_labels(values):
        raise InputError(
            f"{name} has labels, but nothing here to match them with; "
            f"put it in order and pass {name}.to_numpy()"
        )
    return as_floats(name, values, (length,), sign)


def as_distribution(
    name: str, values: ArrayLike, shape: tuple[int, ...], sign: Sign = "non-negative"
) -> Floats:
    """Return probabilities that sum to 1. They may have been rounded to 8 decimals."""
    probabilities = as_floats(name, values, shape, sign)
    if abs((total := probabilities.sum()) - 1) > PRINTED_ROUNDING * probabilities.size:
        raise InputError(f"{name} must sum to 1, not {total:.10g}")
    return probabilities / total if abs(total - 1) > 1e-14 else probabilities


def require(name: str, array: Floats, is_valid: Flags, requirement: str) -> None:
    """Refuse the first entry of `array` that `is_valid` marks false."""
    if not is_valid.all():
        index = np.unravel_index(np.argmin(is_valid), is_valid.shape)
        place = f"{name}[{', '.join(map(str, index))}]" if index else name
        raise InputError(f"{place} must be {requirement}, not {array[index]:g}")


def require_rows(name: str, rows: Integers, length: int, count: int) -> None:
    """Refuse anything but `length` indices into a table of `count` rows."""
    if np.shape(rows) != (length,):
        raise InputError(f"there must be {length:,} {name}, not {np.size(rows):,}")
    lowest, highest = extremes(np.asarray(rows)) if length else (0, -1)
    if lowest < 0 or highest >= count:
        raise InputError(f"the {name} must be indices into a table of {count:,}")


def as_number(
    name: str,
    value: float,
    sign: Sign = "any",
    *,
    least: float = -math.inf,
    most: float = math.inf,
    below: float = math.inf,
) -> float:
    """Return `value` as a finite float, from `least` to `most` and less than `below`."""
    if isinstance(value, bool) or not isinstance(value, _NUMBERS) or not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, not {value!r}")
    if sign != "any" and (value < 0 or (value == 0 and sign == "positive")):
        raise InputError(f"{name} must be {sign}, not {value:g}")
    if value < least:
        raise InputError(f"{name} must be at least {least:g}, not {value:g}")
    if value > most:
        raise InputError(f"{name} must be at most {most:g}, not {value:g}")
    if value >= below:
        raise InputError(f"{name} must be below {below:g}, not {value:g}")
    return float(value)


def as_count(name: str, value: float, least: int = 1, most: int = 2**62) -> int:
    """Return `value` as a whole number from `least` to `most`."""
    if type(value) is int and least <= value <= most:
        return value
    as_number(name, value)
    if value != int(value) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value:g}")
    if value > most:
        raise InputError(f"{name} is {int(value):,}, above the limit of {most:,}")
    return int(value)


def as_checkpoints(name: str, values: ArrayLike) -> list[int]:
    """Return one count, or several that increase, as a list."""
    counts = [as_count(name, value) for value in np.atleast_1d(values).tolist()]
    if not counts or counts != sorted(set(counts)):
        raise InputError(f"{name} must be one number, or several that increase")
    return counts


def as_option(name: str, value: str, options: Collection[str]) -> str:
    """Return `value` if it is one of `options`."""
    if not isinstance(value, str) or value not in options:
        raise InputError(unknown_name(name, str(value), options))
    return value
