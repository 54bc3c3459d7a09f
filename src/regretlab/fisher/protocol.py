"""What a seller knows and does.

Buyers arrive one at a time. The seller posts prices, and the buyer spends its whole budget on the
goods that give it most utility for the money. Unless it rations, sales may exceed capacity.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_distribution, as_each, as_floats, as_number
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.compiling import helper
from regretlab.jit.vectors import LARGEST_FLOAT, is_within


class Types(NamedTuple):
    """A finite distribution of buyers: each type's utilities, budget and probability."""

    utilities: ArrayLike
    """Each type's utility for a unit of each good, as types x goods."""
    budgets: ArrayLike
    probabilities: ArrayLike


TYPE_AXES = ("types goods", "types", "types")


class Setting(NamedTuple):
    """What a seller knows in advance."""

    horizon: int
    """The number of buyers, n."""
    capacities: ArrayLike
    """The stock of each good for the whole horizon, c = n d."""
    mean_budget: float
    """The buyers' mean budget. It only sets the scale of the first prices, so an estimate will do.
    """
    types: Types | None = None
    """The distribution of buyers, if it is finite and known."""


class Policy(Protocol):
    """A seller. It is started as `Policy(setting, rng, **parameters)`.

    It sees only purchases, unless it also has one of these methods:

        recommend(kind) -> bundle       which of its best bundles a buyer of this type should take
        observe(utilities, budget)      called after `learn`, with the buyer's private data
        ration() -> bundle              the most that the next buyer may take; `learn` then gets the
                                        buyer's budget too, since she may not manage to spend it
    """

    def price(self) -> Floats:
        """A positive price for each good."""

    def learn(self, bundle: Floats) -> None:
        """See the quantities that the buyer took."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""


def supply_of(setting: Setting) -> Floats:
    """The capacities per buyer, d."""
    capacities = as_floats("capacities", setting.capacities, (None,), "positive")
    return capacities / as_count("horizon", setting.horizon)


def opening_prices(setting: Setting, prices: ArrayLike | None = None) -> Floats:
    """Check `prices`, one or one for each good. By default every good's stock has equal value."""
    supply = supply_of(setting)
    if prices is None:
        return as_number("mean_budget", setting.mean_budget, "positive") / (len(supply) * supply)
    return as_each("prices", prices, len(supply), "positive")


def as_buyers(
    utilities: ArrayLike, budgets: ArrayLike, goods: int | None = None
) -> tuple[Floats, Floats]:
    """Check a table of buyers x goods, and their budgets."""
    utilities = as_floats("utilities", utilities, (None, goods), "non-negative")
    budgets = as_floats("budgets", budgets, (len(utilities),), "positive")
    if not (values_something := utilities.any(axis=1)).all():
        row = np.argmin(values_something)
        raise InputError(f"utilities[{row}] is all zero, but every buyer must value some good")
    return utilities, budgets


@labelled(types=TYPE_AXES)
def as_types(types: Types | None, goods: int | None = None) -> tuple[Floats, Floats, Floats]:
    """Check a distribution of buyers."""
    if types is None:
        raise InputError("this policy needs the distribution of buyers, but setting.types is None")
    utilities, budgets = as_buyers(types.utilities, types.budgets, goods)
    probabilities = as_distribution("probabilities", types.probabilities, budgets.shape, "positive")
    return utilities, budgets, probabilities


def require_shapes(utilities: Floats, budgets: Floats, capacities: Floats) -> None:
    """Refuse a market whose tables do not fit each other, before machine code reads them."""
    if np.ndim(budgets) != 1 or np.shape(utilities) != (len(budgets), *np.shape(capacities)):
        raise InputError("the market's utilities must match its budgets and its capacities")


@helper
def as_bundle(bundle: Floats, goods: int) -> Floats:
    """Check a purchase before a policy has learnt anything from it."""
    quantities = np.asarray(bundle, np.float64)
    if quantities.shape != (goods,):
        raise InputError("bundle must have one quantity for each good")
    if not is_within(quantities, 0.0, LARGEST_FLOAT):
        raise InputError("bundle must be finite and non-negative")
    return quantities


@helper
def require_kind(kind: int, kinds: int) -> None:
    if not 0 <= kind < kinds:
        raise InputError("kind must be the index of a row of the types")


@helper
def as_utilities(utilities: Floats, budget: float, goods: int) -> Floats:
    """Check one buyer's data before a policy has stored any of it."""
    values = np.asarray(utilities, np.float64)
    if values.shape != (goods,):
        raise InputError("utilities must have one entry for each good")
    if not is_within(values, 0.0, LARGEST_FLOAT):
        raise InputError("utilities must be finite and non-negative")
    if is_within(values, 0.0, 0.0):
        raise InputError("utilities are all zero, but every buyer must value some good")
    if not 0 < budget < math.inf:
        raise InputError("budget must be finite and positive")
    return values
