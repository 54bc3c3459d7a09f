"""Online linear programming and its applications, as reviewed in Ye's talk of 2023.

A seller has a stock b of m resources for n orders, so the supply per order is d = b / n. Each
option of an order has a reward r and a usage a of the resources. The seller takes one option or
refuses the order, at once and for good. Most sellers take it if r exceeds a.p, for prices p.
"""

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
