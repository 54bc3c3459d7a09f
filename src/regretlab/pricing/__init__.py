"""Differentially private contextual pricing (Tang, Ho and Liu, 2020)."""

from regretlab.pricing.counters import GammaTree
from regretlab.pricing.instances import Chaser, Sphere
from regretlab.pricing.laws import Logistic
from regretlab.pricing.policies import PrivateLeader
from regretlab.pricing.protocol import Policy, Setting
from regretlab.pricing.simulate import trial

__all__ = [
    "Chaser",
    "GammaTree",
    "Logistic",
    "Policy",
    "PrivateLeader",
    "Setting",
    "Sphere",
    "trial",
]
