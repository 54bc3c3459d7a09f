"""Blackwell approachability: steering an average vector payoff into a closed convex set."""

from regretlab.greedy.approachability.instances import Opponent, experts
from regretlab.greedy.approachability.policies import Approacher
from regretlab.greedy.approachability.protocol import Policy, Setting
from regretlab.greedy.approachability.simulate import trial
from regretlab.greedy.approachability.targets import Ball, Box, Hull, Target

__all__ = [
    "Approacher",
    "Ball",
    "Box",
    "Hull",
    "Opponent",
    "Policy",
    "Setting",
    "Target",
    "experts",
    "trial",
]
