"""Online linear programming and its applications, as reviewed in Ye's talk of 2023."""

from regretlab.olp import bandits
from regretlab.olp.instances import (
    AllTied,
    BuyAndSell,
    Coupons,
    Couriers,
    Hypercube,
    Packing,
    PackingList,
    Recorded,
    Secretary,
    ThreeValue,
)
from regretlab.olp.offline import Solution, solve
from regretlab.olp.policies import StaticPrices, Subgradient
from regretlab.olp.protocol import Policy, Setting
from regretlab.olp.resolving import ActionHistory, DynamicLearning, Geometric, PrimalRounding
from regretlab.olp.simulate import History, Score, sell, trial
from regretlab.olp.solver.program import REFUSE
from regretlab.olp.theory import best_online_trial, best_online_value, mean_hindsight_value

__all__ = [
    "REFUSE",
    "ActionHistory",
    "AllTied",
    "BuyAndSell",
    "Coupons",
    "Couriers",
    "DynamicLearning",
    "Geometric",
    "History",
    "Hypercube",
    "Packing",
    "PackingList",
    "Policy",
    "PrimalRounding",
    "Recorded",
    "Score",
    "Secretary",
    "Setting",
    "Solution",
    "StaticPrices",
    "Subgradient",
    "ThreeValue",
    "bandits",
    "best_online_trial",
    "best_online_value",
    "mean_hindsight_value",
    "sell",
    "solve",
    "trial",
]
