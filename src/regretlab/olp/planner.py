"""The seller to deploy."""

from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats, require
from regretlab.core.errors import InputError
from regretlab.core.labels import in_order, labelled
from regretlab.jit.compiling import compiled
from regretlab.olp.protocol import Setting, as_orders
from regretlab.olp.rehearsal import DRAWS, empty_tallies, rehearse, tally
from regretlab.olp.seller import Seller, best_option
from regretlab.olp.sparse_orders import append, empty_orders, listed

Horizon: TypeAlias = int | tuple[int, int]

_FEWEST_KEPT, _MOST_KEPT = 2**12, 2**17
_FEWEST_FORECAST_ROWS = 32
_SETTLING_REHEARSALS = 16


@compiled
class Planner(Seller):
    """The default seller. It prices the stock that is left against the orders that it expects.

    It keeps its past orders to stand for those to come. After order t of H, with the stock b_t
    left, it makes four steps towards the prices of `ActionHistory`, each on 16 kept orders:

        p <- max(0, p + step (the mean use of their best options at p - b_t / (H - t)))

    Each resource has its own step, so that no decision depends on units.

    `horizon` replaces the setting's by a number, or by a range (L, H) if it is uncertain. In a
    range, an order that stands for time s has its reward multiplied by the chance that selling
    lasts until then, min(1, (H - s) / (H - max(L, t))). Past H it plans for another t - H orders.

    A `forecast` is a pair of rewards and usage, as `solve` takes them. Its rows are spread over the
    H orders, and those still ahead take the place of the past orders.

    It never oversells, and the time of an order does not grow with the horizon. The policy is ours,
    and its regret is measured and not proved.
    """

    takes_extra_orders = True

    @labelled(setting=("", "resources", ""), forecast=("orders", "orders resources"))
    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        horizon: Horizon | None = None,
        forecast: tuple[ArrayLike, ArrayLike] | None = None,
    ) -> None:
        super().__init__(setting)
        if horizon is not None:
            self.earliest, self.horizon = _as_range(horizon)
        else:
            self.earliest = self.horizon
        self.has_forecast = forecast is not None
        self.tallies = empty_tallies(len(self.stock))
        self.drawn = 0
        if forecast is None:
            room = min(max(self.horizon, _FEWEST_KEPT), _MOST_KEPT)
            self.orders, self.kept = empty_orders(room, self.options, len(self.stock)), 0
            return
        if not isinstance(forecast, tuple | list) or len(forecast) != 2:
            raise InputError("forecast must be a pair of rewards and usage")
        try:
            rewards, usage, _ = as_orders(*forecast, self.stock)
        except InputError as error:
            raise InputError(f"in the forecast, {error}") from None
        self.orders, self.kept = listed(rewards, usage), len(rewards)
        self._settle()

    def expect(self, horizon: Horizon) -> None:
        """Plan for this many orders in all, counting those so far: a number, or a range."""
        earliest, latest = _as_range(horizon)
        if latest < self.arrived:
            raise InputError(
                f"{self.arrived:,} orders have arrived, and the horizon counts them too, so it "
                f"cannot be {latest:,}"
            )
        self.earliest, self.horizon = earliest, latest
        self._settle()

    def restock(self, amounts: ArrayLike) -> None:
        """Add stock that was returned or bought. A negative amount writes stock off."""
        added = as_floats("amounts", in_order(self, amounts, "resources"), self.stock.shape)
        require("amounts", added, self.stock + added >= 0, "no more of a loss than the stock left")
        np.add(self.stock, added, out=self.stock)
        self._settle()

    def _decide(self, rewards: Floats, usage: Floats) -> int:
        if not self.has_forecast:
            self.kept = append(self.orders, self.kept, rewards, usage)
            tally(self.tallies, self.orders, self.kept - 1, self.kept, self.stock)
        return best_option(rewards, usage, self.prices, self.stock, True)

    def _learn(self) -> None:
        self._rehearse(self.kept)

    def _settle(self) -> None:
        """Bring the prices up to date at once, with long steps first."""
        # Other uses may fit the stock now.
        self.tallies[["count", "total", "logs"]] = 0
        tally(self.tallies, self.orders, 0, self.kept, self.stock)
        for level in range(self.kept.bit_length()):
            for _ in range(_SETTLING_REHEARSALS + len(self.stock)):
                self._rehearse(2**level)

    def _rehearse(self, longest_span: int) -> None:
        to_come = max(abs(self.horizon - self.arrived), 1)
        first = 0
        if self.has_forecast:
            passed = int(self.kept * (self.arrived / self.horizon))
            first = min(passed, max(self.kept - _FEWEST_FORECAST_ROWS, 0))
        # The share of the orders to come that may not come.
        doubtful = max(self.horizon - max(self.earliest, self.arrived), 0) / to_come
        rehearse(
            self.prices, self.tallies, self.stock, self.orders, first, self.kept, self.drawn,
            to_come, min(longest_span, to_come), doubtful, self.has_forecast,
        )  # fmt: skip
        self.drawn += DRAWS


def _as_range(horizon: Any) -> tuple[int, int]:
    ends = horizon if isinstance(horizon, tuple | list) or np.ndim(horizon) else (horizon, horizon)
    counts = [as_count("horizon", end) for end in ends]
    if len(counts) != 2 or counts[0] > counts[1]:
        raise InputError("horizon must be a number of orders, or the fewest and the most")
    return counts[0], counts[1]
