"""Online Fisher markets (Jalota and Ye, as presented in Ye's talk of 2023).

A seller has capacities c of m goods for n buyers, so the supply per buyer is d = c / n. It posts
prices p to each buyer in turn. A buyer with budget w and utilities u takes the bundle x that gives
most utility for the money. Buyers of type k, if there are types, come with probability q_k.
"""

from regretlab.core.exports import claims_on_demand
from regretlab.fisher.instances import TYPES, FiniteTypes, Recorded, Sampled, Uniform
from regretlab.fisher.offline import Equilibrium, equilibrium
from regretlab.fisher.paced import Paced
from regretlab.fisher.policies import (
    AdaptiveEquilibrium,
    ExpectedEquilibrium,
    RevealedPreference,
    SampleResolve,
    StaticPrices,
)
from regretlab.fisher.protocol import Policy, Setting, Types
from regretlab.fisher.simulate import History, Score, sell, trial
from regretlab.fisher.spaces import TypeSpace
from regretlab.fisher.whole_units import whole_unit_allocation

__all__ = [
    "TYPES",
    "AdaptiveEquilibrium",
    "Equilibrium",
    "ExpectedEquilibrium",
    "FiniteTypes",
    "History",
    "Paced",
    "Policy",
    "Recorded",
    "RevealedPreference",
    "SampleResolve",
    "Sampled",
    "Score",
    "Setting",
    "StaticPrices",
    "TypeSpace",
    "Types",
    "Uniform",
    "equilibrium",
    "sell",
    "trial",
    "whole_unit_allocation",
]
__getattr__ = claims_on_demand(__name__)
