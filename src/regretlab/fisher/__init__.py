"""Online Fisher markets (Jalota and Ye, as presented in Ye's talk of 2023)."""

from regretlab.fisher.instances import FiniteTypes, Uniform
from regretlab.fisher.offline import Equilibrium, equilibrium
from regretlab.fisher.policies import (
    AdaptiveEquilibrium,
    RevealedPreference,
    SampleResolve,
    StaticPrices,
)
from regretlab.fisher.protocol import Policy, Setting, Types
from regretlab.fisher.simulate import trial

__all__ = [
    "AdaptiveEquilibrium",
    "Equilibrium",
    "FiniteTypes",
    "Policy",
    "RevealedPreference",
    "SampleResolve",
    "Setting",
    "StaticPrices",
    "Types",
    "Uniform",
    "equilibrium",
    "trial",
]
