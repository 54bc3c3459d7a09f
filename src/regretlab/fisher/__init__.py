"""Online Fisher markets (Jalota and Ye, as presented in Ye's talk of 2023)."""

from regretlab.fisher.instances import TYPES, FiniteTypes, Recorded, Uniform
from regretlab.fisher.offline import Equilibrium, equilibrium
from regretlab.fisher.policies import (
    AdaptiveEquilibrium,
    ExpectedEquilibrium,
    RevealedPreference,
    SampleResolve,
    StaticPrices,
)
from regretlab.fisher.protocol import Policy, Setting, Types
from regretlab.fisher.simulate import History, Score, sell, slope_trial, trial
from regretlab.fisher.theory import ExactTwoType, best_static_trial, log_coefficient
from regretlab.fisher.whole_units import whole_unit_allocation, whole_unit_trial

__all__ = [
    "TYPES",
    "AdaptiveEquilibrium",
    "Equilibrium",
    "ExactTwoType",
    "ExpectedEquilibrium",
    "FiniteTypes",
    "History",
    "Policy",
    "Recorded",
    "RevealedPreference",
    "SampleResolve",
    "Score",
    "Setting",
    "StaticPrices",
    "Types",
    "Uniform",
    "best_static_trial",
    "equilibrium",
    "log_coefficient",
    "sell",
    "slope_trial",
    "trial",
    "whole_unit_allocation",
    "whole_unit_trial",
]
