"""Deliberate mistakes, which the claims' checks must catch."""

import math

from numpy.random import Generator

from regretlab.choice.policies import DualAveraging
from regretlab.choice.protocol import Setting
from regretlab.jit.compiling import compiled


def uphill(setting: Setting, rng: Generator) -> DualAveraging:
    """p = P(+S / sqrt(k))"""
    policy = DualAveraging(setting, rng, temperature=1)
    policy.temperature = -1.0
    return policy


def idle(setting: Setting, rng: Generator) -> DualAveraging:
    """p = P(0), since its clock never starts. Its bounds are those of the talk's method."""
    policy = DualAveraging(setting, rng, temperature=1)
    policy.clock = -math.inf
    return policy


@compiled
class Averaged(DualAveraging):
    """p = P(-S / k). The prox-function never fades, so the gap stalls."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting, rng, temperature=1)

    def step(self) -> float:
        return -1 / self.clock
