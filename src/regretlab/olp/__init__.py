"""Online linear programming and its applications, as reviewed in Ye's talk of 2023."""

from regretlab.core.exports import claims_on_demand
from regretlab.olp import bandits
from regretlab.olp.finite_types import FiniteTypes
from regretlab.olp.instances import (
    AllTied,
    BuyAndSell,
    Coupons,
    Couriers,
    Packing,
    Recorded,
    Sampled,
    Secretary,
)
from regretlab.olp.offline import Solution, solve
from regretlab.olp.planner import Planner
from regretlab.olp.policies import StaticPrices, Subgradient
from regretlab.olp.protocol import Policy, Setting
from regretlab.olp.resolving import ActionHistory, DynamicLearning, Geometric, PrimalRounding
from regretlab.olp.simulate import History, Score, sell, trial
from regretlab.olp.solver.program import REFUSE
from regretlab.olp.spaces import TypeSpace

__all__ = [
    "REFUSE",
    "ActionHistory",
    "AllTied",
    "BuyAndSell",
    "Coupons",
    "Couriers",
    "DynamicLearning",
    "FiniteTypes",
    "Geometric",
    "History",
    "Packing",
    "Planner",
    "Policy",
    "PrimalRounding",
    "Recorded",
    "Sampled",
    "Score",
    "Secretary",
    "Setting",
    "Solution",
    "StaticPrices",
    "Subgradient",
    "TypeSpace",
    "bandits",
    "sell",
    "solve",
    "trial",
]
__getattr__ = claims_on_demand(__name__)
