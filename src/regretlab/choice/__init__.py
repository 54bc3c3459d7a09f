"""Discrete choice prox-functions on the simplex (Müller, Nesterov and Shikhman).

A model is a law of random shocks on n alternatives. At utilities u, the alternative with the
largest u_i + shock_i is chosen. P(u) holds the choice probabilities, and the surplus E(u) is the
mean of that maximum. Its conjugate E* is beta-strongly convex on the simplex. Shifted to start at
0, the conjugate is a prox-function whose largest value is the diameter D.

In the consumption problem, a matrix A of qualities x goods says what a unit of money buys.
"""

from regretlab.choice.convexity import measure_convexity
from regretlab.choice.instances import Goods, Ladder, Sampled, Uniform
from regretlab.choice.models.base import Bounds, Model
from regretlab.choice.models.cross_moment import CrossMoment
from regretlab.choice.models.generating import GeneralizedExtremeValue
from regretlab.choice.models.independent import IndependentShocks, Probit
from regretlab.choice.models.nested import GeneralizedNestedLogit
from regretlab.choice.models.nestings import (
    differentiation_gev,
    multinomial_logit,
    nested_logit,
    ordered_gev,
    paired_combinatorial_logit,
)
from regretlab.choice.offline import Optimum, optimum
from regretlab.choice.policies import DualAveraging
from regretlab.choice.protocol import Policy, Setting
from regretlab.choice.simulate import trial
from regretlab.choice.solving import Consumption, Minimum, Score, consume, minimize
from regretlab.choice.spaces import MatrixSpace
from regretlab.core.exports import claims_on_demand

__all__ = [
    "Bounds",
    "Consumption",
    "CrossMoment",
    "DualAveraging",
    "GeneralizedExtremeValue",
    "GeneralizedNestedLogit",
    "Goods",
    "IndependentShocks",
    "Ladder",
    "MatrixSpace",
    "Minimum",
    "Model",
    "Optimum",
    "Policy",
    "Probit",
    "Sampled",
    "Score",
    "Setting",
    "Uniform",
    "consume",
    "differentiation_gev",
    "measure_convexity",
    "minimize",
    "multinomial_logit",
    "nested_logit",
    "optimum",
    "ordered_gev",
    "paired_combinatorial_logit",
    "trial",
]
__getattr__ = claims_on_demand(__name__)
