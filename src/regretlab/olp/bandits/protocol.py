"""What a player knows and does.

Each pull of an arm gives a random reward and a random cost in every resource, with unknown means.
Play ends at the horizon, or when some budget might not cover one more pull.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats
from regretlab.core.labels import labelled


class Setting(NamedTuple):
    """What a player knows in advance."""

    horizon: int
    """The most pulls, T. Time is a resource too, but has no entry in `budgets`."""
    arms: int
    budgets: ArrayLike
    """The amount of each resource for the whole horizon."""
    reward_bound: float = 1.0
    """Rewards lie between 0 and this."""
    cost_bounds: ArrayLike = 1.0
    """Costs lie between 0 and this: one number, or one for each resource."""


class Policy(Protocol):
    """A player. It is started as `Policy(setting, rng, **parameters)`.

    If it has `explored`, the number of pulls that it spent exploring, and `is_optimal`, a flag for
    each arm, `olp.claims.identification_trial` can report on them.
    """

    def pull(self) -> int:
        """The index of an arm."""

    def learn(self, arm: int, reward: float, costs: Floats) -> None:
        """See the `reward` and the `costs` of the pull of `arm`."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""


@labelled(rewards="arms", costs="arms resources", budgets="resources")
def as_arms(
    rewards: ArrayLike, costs: ArrayLike, budgets: ArrayLike, horizon: int
) -> tuple[Floats, Floats, Floats, int]:
    """Check the mean rewards, the mean costs as arms x resources, the budgets and the horizon."""
    rewards = as_floats("rewards", rewards, (None,), "non-negative")
    costs = as_floats("costs", costs, (len(rewards), None), "non-negative")
    budgets = as_floats("budgets", budgets, costs.shape[1:], "positive")
    return rewards, costs, budgets, as_count("horizon", horizon)
