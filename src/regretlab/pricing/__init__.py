"""Differentially private contextual pricing (Tang, Ho and Liu, 2020).

In each of T rounds, a good arrives with a context x of d features. Its buyer values it at the mean
valuation u = x . theta, for unknown true weights theta, plus noise from a known law. The seller
posts a price and sees only whether it sold.

- f and F are the noise's density and distribution function, and S = 1 - F.
- J(u) is the price that earns most at the mean valuation u.
- B bounds the norm of the weights, and Proj projects on the ball of that radius.
- g_t is the gradient of round t's negative log-likelihood, and G_t the noisy sum of those so far.
- Delta is the most that one buyer's decision can move a gradient.
- N_t is the noise in a counter's sum after t rounds.
"""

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
