"""Multiplicative weights, plain and with a bias towards recent rounds.

G is the learner's total, and U_k that of the best sequence of actions with at most k changes, both
on utilities scaled to [0, 1]. With step = ln(1 + eps) and c = step / eps, the bounds hold on every
sequence. The talk gives their form, and the constants are ours.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats, as_number
from regretlab.games.policies.learner import Learner
from regretlab.games.protocol import Setting
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.exponential import LARGEST_EXPONENT, exp
from regretlab.jit.vectors import fill, largest, set_scaled

_HEAVIEST = 1e100
_LONGEST_STEP = 500


@compiled
class Hedge(Learner):
    """Multiplicative weights (Freund and Schapire, 1997).

        x proportional to prior * exp(step * S),   for each action's total S so far

    `prior` has a positive weight for each action, and the `step` is for utilities scaled to [0, 1].
    The default step, sqrt(8 ln(d) / T), keeps regret below sqrt(T ln(d) / 2).

    From a uniform prior and with the step ln(1 + eps), it earns at least (step / eps)
    U - ln(d) / eps, where U is the best action's total.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        step: float | None = None,
        prior: ArrayLike | None = None,
    ) -> None:
        super().__init__(setting)
        if step is None:
            step = math.sqrt(8 * math.log(setting.actions) / self.horizon)
        self.step = as_number("step", step, "non-negative") * self.scale
        self.log_prior, self.log_weights, self.weights = np.zeros((3, len(self.probabilities)))
        if prior is not None:
            self.log_prior[:] = np.log(as_floats("prior", prior, self.weights.shape, "positive"))
        self.reset()

    def learn(self, utilities: Floats) -> None:
        utilities = self.checked(utilities)
        total = _raise_weights(self.weights, self.log_weights, utilities, self.lowest, self.step)
        if total > _HEAVIEST:
            total = _rebase(self.weights, self.log_weights)
        set_scaled(self.probabilities, 1 / total, self.weights)

    def reset(self) -> None:
        set_scaled(self.log_weights, 1.0, self.log_prior)
        set_scaled(self.probabilities, 1 / _rebase(self.weights, self.log_weights), self.weights)


@compiled
class RestartedHedge:
    """Hedge that starts again every `window` rounds, W: the talk's simple way to forget.

    By default the window is tuned to k = `changes`, and Hedge's `step` to the window. Regret
    against the best sequence of actions with k changes is then of order T^(2/3) k^(1/3).

    With the step ln(1 + eps), it earns at least (step / eps) (U_k - k W) - ceil(T / W) ln(d) / eps,
    where U_k is that sequence's total.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        changes: int = 1,
        window: int | None = None,
        step: float | None = None,
    ) -> None:
        stay = as_count("horizon", setting.horizon) / as_count("changes", changes)
        if window is None:
            entropy = math.log(as_count("actions", setting.actions))
            window = max(1, math.ceil(stay ** (2 / 3) * entropy ** (1 / 3)))
        self.window = as_count("window", window)
        self.hedge = Hedge(setting._replace(horizon=self.window), rng, step)
        self.age = 0

    def strategy(self) -> Floats:
        return self.hedge.strategy()

    def learn(self, utilities: Floats) -> None:
        self.hedge.learn(utilities)
        self.age += 1
        if self.age == self.window:
            self.reset()

    def reset(self) -> None:
        self.hedge.reset()
        self.age = 0


@compiled
class FixedShare(Learner):
    """Hedge with a floor under each probability (Herbster and Warmuth, 1998).

        y proportional to x exp(step * u),   then x = (1 - share) y + share / d

    This is our reading of the talk's "recency bias". The `step` is for utilities scaled to [0, 1].
    By default it and the `share` are tuned to k = `changes`. Regret against the best sequence of
    actions with k changes is then of order sqrt(k T ln(d T / k)).

    If U_k is that sequence's total and the step is ln(1 + eps), it earns at least

        (step U_k - ln d - k ln(d / share) + (T - 1) ln(1 - share)) / eps
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        changes: int = 1,
        share: float | None = None,
        step: float | None = None,
    ) -> None:
        super().__init__(setting)
        changes = as_count("changes", changes)
        stays = max(self.horizon - 1 - changes, 1)
        if share is None:
            share = changes / (changes + stays)
        self.share = as_number("share", share, "positive", below=1)
        if step is None:
            penalty = (changes + 1) * math.log(setting.actions) - changes * math.log(share)
            step = math.sqrt(8 * (penalty - stays * math.log1p(-share)) / self.horizon)
        self.step = as_number("step", step, "non-negative", most=_LONGEST_STEP) * self.scale

    def learn(self, utilities: Floats) -> None:
        utilities = self.checked(utilities)
        total = _reweigh(self.probabilities, utilities, self.lowest, self.step)
        _mix(self.probabilities, (1 - self.share) / total, self.share / len(self.probabilities))

    def reset(self) -> None:
        fill(self.probabilities, 1 / len(self.probabilities))


@entrywise
def _raise_weights(
    weights: Floats, log_weights: Floats, utilities: Floats, lowest: float, step: float
) -> float:
    """Each weight is computed afresh from its logarithm, so one that underflowed can recover."""
    log_weights += step * np.maximum(utilities - lowest, 0)
    weights[:] = exp(np.minimum(log_weights, LARGEST_EXPONENT))
    return np.sum(weights)


@entrywise
def _lower_weights(weights: Floats, log_weights: Floats, highest: float) -> float:
    log_weights -= highest
    weights[:] = exp(log_weights)
    return np.sum(weights)


@inlined
def _rebase(weights: Floats, log_weights: Floats) -> float:
    """Make the largest weight 1, and return their sum."""
    return _lower_weights(weights, log_weights, largest(log_weights))


@entrywise
def _reweigh(probabilities: Floats, utilities: Floats, lowest: float, step: float) -> float:
    """The share keeps every probability above share / d, so no logarithms are needed."""
    probabilities *= exp(step * np.maximum(utilities - lowest, 0))
    return np.sum(probabilities)


@entrywise
def _mix(probabilities: Floats, kept: float, spread: float) -> None:
    probabilities[:] = kept * probabilities + spread
