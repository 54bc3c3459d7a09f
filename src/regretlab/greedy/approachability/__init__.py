"""Blackwell approachability: steering an average vector payoff into a closed convex set.

In each of T rounds the player mixes her actions by x, the opponent picks a reply y, and she gets a
payoff r(x, y) with d coordinates. She wants the average payoff near the target set S, in the
maximum norm. She can have that if and only if each mix of replies has an x that puts r in S.
"""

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
