"""Learners that follow the action with the best record, exactly or with noise."""

import math
from typing import Literal

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_number, as_option
from regretlab.games.policies.learner import Learner
from regretlab.games.protocol import Setting
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.draws import write_exponentials, write_uniforms
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import fill, leader_of, set_pure, set_softmax

_NOISES = ("exponential", "gumbel", "uniform")
_EXPONENTIAL, _GUMBEL, _UNIFORM = range(3)


@compiled
class FictitiousPlay(Learner):
    """Fictitious play: choose the action that has done best so far (Brown, 1951).

        S <- discount * S + u,   then play the first action with the largest S

    In zero-sum self-play the average strategies tend to an equilibrium (Robinson, 1951), but regret
    can be linear. A `discount` of 0 answers the last round alone. A positive `temperature`, in
    units of utility, smooths the rule to softmax(average utility / temperature).
    """

    def __init__(
        self, setting: Setting, rng: Generator, discount: float = 1.0, temperature: float = 0.0
    ) -> None:
        super().__init__(setting)
        self.discount = as_number("discount", discount, "non-negative", most=1)
        self.temperature = as_number("temperature", temperature, "non-negative")
        self.scores = np.zeros_like(self.probabilities)
        self.leader, self.rounds = 0, 0.0
        self.respond()

    def learn(self, utilities: Floats) -> None:
        utilities = self.checked(utilities)
        self.leader = follow_leader(self.scores, utilities, self.discount, self.leader)
        self.rounds = self.discount * self.rounds + 1
        self.respond()

    def reset(self) -> None:
        fill(self.scores, 0.0)
        self.leader, self.rounds = 0, 0.0
        self.respond()

    def respond(self) -> None:
        if self.temperature > 0:
            sharpness = 1 / (max(self.rounds, 1.0) * self.temperature)
            set_softmax(self.probabilities, sharpness, self.scores)
        else:
            set_pure(self.probabilities, self.leader)


@compiled
class PerturbedLeader(Learner):
    """Follow the perturbed leader (Kalai and Vempala, 2005).

    It plays the action with the largest S + Z / step, for totals S so far and fresh noise Z. With
    exponential noise, we derive that it expects at least exp(-step) (U - H_d / step), for the best
    action's total U and the harmonic number H_d. So the default step gives regret of order
    sqrt(T ln d). Gumbel noise samples from Hedge. Uniform noise is bounded, so it drops a dominated
    action for good.

    The `step` is for utilities scaled to [0, 1]. `noise` is "exponential", "gumbel" or "uniform".
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        step: float | None = None,
        noise: Literal["exponential", "gumbel", "uniform"] = "exponential",
    ) -> None:
        super().__init__(setting)
        if step is None:
            step = math.sqrt((1 + math.log(setting.actions)) / self.horizon)
        self.step = as_number("step", step, "non-negative") * self.scale
        self.noise = _NOISES.index(as_option("noise", noise, _NOISES))
        self.rng = rng
        self.scores, self.draws = np.zeros((2, len(self.probabilities)))
        self.reset()

    def learn(self, utilities: Floats) -> None:
        utilities = self.checked(utilities)
        _add_gains(self.scores, utilities, self.lowest, self.step)
        self.respond()

    def reset(self) -> None:
        fill(self.scores, 0.0)
        self.respond()

    def respond(self) -> None:
        if self.noise == _UNIFORM:
            write_uniforms(self.draws, self.rng)
        else:
            write_exponentials(self.draws, self.rng)
        set_pure(self.probabilities, _perturbed_leader(self.scores, self.draws, self.noise))


@entrywise
def _add_gains(scores: Floats, utilities: Floats, lowest: float, step: float) -> None:
    scores += step * (utilities - lowest)


@inlined
def _perturbed_leader(scores: Floats, draws: Floats, noise: int) -> int:
    leader, highest = 0, -math.inf
    for action in range(len(scores)):
        perturbed = scores[action] + (
            -math.log(draws[action]) if noise == _GUMBEL else draws[action]
        )
        if perturbed > highest:
            leader, highest = action, perturbed
    return leader


@inlined
def follow_leader(scores: Floats, utilities: Floats, discount: float, leader: int) -> int:
    """Add a round to the scores, and return the first action with the highest."""
    _add_round(scores, utilities, discount)
    return leader_of(scores, leader)


@entrywise
def _add_round(scores: Floats, utilities: Floats, discount: float) -> None:
    scores[:] = discount * scores + utilities
