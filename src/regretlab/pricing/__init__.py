"""Differentially private contextual pricing (Tang, Ho and Liu, 2020)."""

from regretlab.core.exports import claims_on_demand
from regretlab.pricing.auditing import Neighbours, audit_trial
from regretlab.pricing.context_table import ContextTable
from regretlab.pricing.counters import (
    Counter,
    Honaker,
    PerGradient,
    SquareRoot,
    StreamingSquareRoot,
    Tree,
)
from regretlab.pricing.instances import Chaser, Sampled, Sphere, Uneven
from regretlab.pricing.laws import (
    Exponential,
    Laplace,
    Law,
    Logistic,
    Normal,
    TruncatedLaplace,
    Uniform,
)
from regretlab.pricing.noise import Release, gaussian_epsilon, gaussian_mu
from regretlab.pricing.policies.baselines import EpochLikelihood, OnlineNewton
from regretlab.pricing.policies.descent import GradientDescent
from regretlab.pricing.policies.filtering import PrivateFilter, WaryFilter
from regretlab.pricing.policies.leaders import CurvedLeader, PrivateLeader, RegularisedLeader
from regretlab.pricing.pricer import Pricer
from regretlab.pricing.protocol import Policy, Setting
from regretlab.pricing.simulate import History, Score, sell, trial
from regretlab.pricing.spaces import ContextSpace

__all__ = [
    "Chaser",
    "ContextSpace",
    "ContextTable",
    "Counter",
    "CurvedLeader",
    "EpochLikelihood",
    "Exponential",
    "GradientDescent",
    "History",
    "Honaker",
    "Laplace",
    "Law",
    "Logistic",
    "Neighbours",
    "Normal",
    "OnlineNewton",
    "PerGradient",
    "Policy",
    "Pricer",
    "PrivateFilter",
    "PrivateLeader",
    "RegularisedLeader",
    "Release",
    "Sampled",
    "Score",
    "Setting",
    "Sphere",
    "SquareRoot",
    "StreamingSquareRoot",
    "Tree",
    "TruncatedLaplace",
    "Uneven",
    "Uniform",
    "WaryFilter",
    "audit_trial",
    "gaussian_epsilon",
    "gaussian_mu",
    "sell",
    "trial",
]
__getattr__ = claims_on_demand(__name__)
