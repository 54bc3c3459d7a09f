"""The markets that a search chooses from."""

from collections.abc import Sequence

import numpy as np

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.olp.finite_types import FiniteTypes
from regretlab.search.coordinates import Log, Option, Range, Signed
from regretlab.search.space import (
    Parameters,
    Space,
    chances_in_words,
    gathered,
    in_words,
    merged_types,
    several,
)


class TypeSpace(Space):
    """A search space of markets with independent orders of a few types.

    There are `types` types and `resources` resources. Rewards lie in `reward_range` and uses in
    `use_range`. The likeliest type is at most `chance_ratio` times as likely as any other.

    The search ranks the types by reward per total use, and picks how many of the best are served.
    Each resource's supply is (1 + offset / 2) times their mean use. An offset of 0 makes the
    program degenerate, which theorems on logarithmic regret exclude. By default offsets may be 0 or
    shrink with the horizon; an `offset_range`, such as [0.2, 0.4], confines them.
    """

    def __init__(
        self,
        horizon: int,
        types: int = 3,
        resources: int = 1,
        reward_range: Sequence[float] = (0.1, 1),
        use_range: Sequence[float] = (0.1, 1),
        chance_ratio: float = 5,
        offset_range: Sequence[float] | None = None,
    ) -> None:
        self.horizon, types = as_count("horizon", horizon), as_count("types", types, most=20)
        resources = as_count("resources", resources, most=20)
        uses, offset = Range(use_range), Range(offset_range) if offset_range else Signed(horizon)
        as_number("the least use", uses.low, "positive")
        as_number("the least offset", offset.low, least=-1)
        frequencies = Log((1 / as_number("chance_ratio", chance_ratio, least=1), 1))
        super().__init__(
            horizon,
            several("reward", types, Range(reward_range))
            | several("use", types * resources, uses)
            | several("frequency", types, frequencies)
            | {"served": Option(range(1, types + 1))}
            | several("offset", resources, offset),
        )

    def instance(self, parameters: Parameters) -> FiniteTypes:
        return FiniteTypes(self.horizon, *_market(parameters))

    def describe(self, parameters: Parameters) -> str:
        rewards, usage, chances, supply = _market(parameters)
        types, chances = merged_types(np.column_stack([rewards, usage]), chances)
        offsets = gathered(parameters, "offset")
        note = ", just what the best types use" if not offsets.any() else ""
        if offsets.any() and np.abs(offsets).max() < 0.1:
            note = f", off what the best types use by a share {in_words(offsets / 2)}"
        return (
            f"rewards {in_words(types[:, 0])}; uses {in_words(types[:, 1:])}; "
            f"{chances_in_words(chances)}; supply {in_words(supply)}{note}"
        )


def _market(parameters: Parameters) -> tuple[Floats, Floats, Floats, Floats]:
    rewards, frequencies = gathered(parameters, "reward"), gathered(parameters, "frequency")
    usage = gathered(parameters, "use").reshape(-1, len(rewards)).T
    chances = frequencies / frequencies.sum()
    served = np.argsort(-rewards / usage.sum(axis=1), kind="stable")[: parameters["served"]]
    supply = (chances[served, None] * usage[served]).sum(axis=0)
    return rewards, usage, chances, supply * (1 + gathered(parameters, "offset") / 2)
